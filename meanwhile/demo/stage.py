"""Building a sample campaign by playing it, through the same commands as anyone else."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

from campaigns.core import jobs
from campaigns.core.context import acting
from campaigns.core.models import Role, Room, Seat, Tracked, User
from campaigns.core.runner import COMMANDS, run
from campaigns.schedule.models import GameNight
from factions.briefing.models import Draft

T = TypeVar("T", bound=Tracked)


class LoadedDice(Random):
    """Shows the faces that a scene was written for, and then rolls on as usual."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__(0)
        self.faces = list(faces)

    def randint(self, a: int, b: int) -> int:
        return self.faces.pop(0) if self.faces else super().randint(a, b)


@dataclass
class Stage:
    gm: Seat
    players: list[Seat] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)

    @classmethod
    def found(cls, host: User, game: str, name: str, pitch: str) -> "Stage":
        room = Room.objects.create(game=game)
        data = {"user": host.pk, "gm_name": "GM", "name": name, "time_zone": "UTC"}
        run("campaign_found", Seat.world(room), data)
        stage = cls(Seat.objects.get(room=room))
        with acting(stage.gm, "demo"):
            campaign = stage.gm.room.campaign
            campaign.pitch, campaign.is_sample = pitch, True
            campaign.save()
        return stage

    def seat(self, name: str) -> Seat:
        """A player's seat that waits for its link to be opened."""
        with acting(self.gm, "demo"):
            self.players.append(Seat.objects.create(name=name, role=Role.PLAYER))
        return self.players[-1]

    def secret(self, phrase: str) -> str:
        """Note a phrase that only the GM may ever receive."""
        self.secrets.append(phrase)
        return phrase

    def do(self, seat: Seat, command: str, /, **data: Any) -> Any:
        """Run a command. Its dice show `faces`, if given."""
        rng = LoadedDice(data.pop("faces", ()))

        def sent(value: Any) -> Any:
            return [*map(sent, value)] if isinstance(value, list) else getattr(value, "key", value)

        values = {name: sent(value) for name, value in data.items()}
        return run(command, seat, values, rng=rng).result

    def find(self, model: type[T], **lookup: Any) -> T:
        return model.visible_to(self.gm).get(**lookup)

    def end_night(self) -> Draft:
        """End the night and, without waiting for a worker, let the world take its turn."""
        self.do(self.gm, "night_end", night=self.find(GameNight, ended_at=None))
        job = jobs.due().get(room=self.gm.room)
        jobs.perform(job.pk)
        return self.find(Draft, reviewed=False)

    def amend(self, command: str, subject: str, row: Tracked, **changes: Any) -> None:
        """Send an edit form as a browser would: as it was opened, but for `changes`."""
        form = COMMANDS[command].form(seat=self.gm, initial={subject: row.key})
        opened = {each.name: each.value() for each in form}
        hidden = {each.html_initial_name: each.value() for each in form}
        self.do(self.gm, command, **{**opened, **hidden, **changes})
