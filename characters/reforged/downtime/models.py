from django.db import models
from django.db.models import Q

from campaigns.core.models import Seat, Tracked
from campaigns.core.visibility import EVERYONE
from characters.party.models import Character
from characters.reforged.acts.models import Act
from characters.reforged.loops.models import Asset
from characters.reforged.marks.models import Mark
from characters.reforged.traces.models import Trace

from . import rules


class Round(Tracked):
    """Everyone's Moves, and then the City's. A Downtime is the rounds that follow one Act."""

    class State(models.TextChoices):
        MOVING = "moving"
        ROLLING = "rolling"  # The Ledger roll is owed, or waits for review.
        QUIET = "quiet"  # Everyone passed, so only the next Act is left.
        STRUCK = "struck"  # The City has forced a reactive Act, which waits for its Goal.
        OVER = "over"

    UNANSWERED = (State.MOVING, State.ROLLING)  # Moves can still be made, and rejected.

    # Empty for a roll before the first Act, which has no Moves.
    act = models.ForeignKey(Act, models.CASCADE, null=True, related_name="+")
    number = models.PositiveSmallIntegerField(default=1)
    state = models.CharField(max_length=10, choices=State, default=State.MOVING)
    last_gathered = models.PositiveSmallIntegerField(default=0)  # By the round before.
    deadline = models.DateTimeField(null=True, blank=True)
    overdue = models.BooleanField(default=False)  # The deadline passed with nothing running.

    seen_by = EVERYONE
    topic = "downtime"

    class Meta(Tracked.Meta):
        constraints = [
            models.UniqueConstraint(
                fields=["room"], condition=~Q(state="over"), name="one_round_at_once"
            ),
            models.UniqueConstraint(fields=["act", "number"], name="rounds_numbered_once"),
        ]

    def __str__(self) -> str:
        return f"round {self.number} of Downtime"

    @property
    def standing(self) -> list["Move"]:
        return [move for move in self.moves.all() if not move.archived]

    @property
    def judged(self) -> list["Move"]:
        return [move for move in self.standing if move.kind in Move.JUDGED]

    @property
    def rolls(self) -> bool:
        """D22: the first round always does, and a later one if anyone has moved."""
        return self.number == 1 or any(move.kind != Move.Kind.PASS for move in self.standing)

    def left_to(self, character: Character) -> int:
        made = [move.kind for move in self.standing if move.character_id == character.pk]
        if self.act_id is None or Move.Kind.PASS in made:
            return 0
        return max(0, rules.moves_in(self.number) - len(made))

    def become(self, state: State) -> None:
        self.state, self.deadline, self.overdue = state, None, False
        self.save()


MOVING = Q(state=Round.State.MOVING)


def current_round(seat: Seat) -> Round | None:
    rounds = Round.visible_to(seat).exclude(state=Round.State.OVER).select_related("act")
    moves = Move.visible_to(seat).select_related("character")
    return rounds.prefetch_related(models.Prefetch("moves", moves)).first()


class Move(Tracked):
    """It applies at once. Rejecting it takes back what it made, and archives it."""

    class Kind(models.TextChoices):
        RESET = "reset"
        GATHER = "gather"
        RESOLVE = "resolve"
        SPEND = "spend"
        OTHER = "other"
        PASS = "pass"

    JUDGED = (Kind.GATHER, Kind.RESOLVE, Kind.OTHER)  # These rest on the GM's judgement.

    round = models.ForeignKey(Round, models.CASCADE, related_name="moves")
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    summary = models.TextField()
    asset = models.ForeignKey(Asset, models.CASCADE, null=True, related_name="+")
    trace = models.ForeignKey(Trace, models.CASCADE, null=True, related_name="+")
    debt = models.ForeignKey(Mark, models.CASCADE, null=True, related_name="resolutions")

    seen_by = "character__audience"
    topic = "downtime"

    class Meta(Tracked.Meta):
        verbose_name = "Move"

    def __str__(self) -> str:
        return f"{self.character} {self.summary}"

    def may_be_reverted(self, seat: Seat, fields: set[str]) -> bool:
        """D23: once the City has answered, a Move stands."""
        is_answered = self.round.state in (Round.State.STRUCK, Round.State.OVER)
        return seat.is_gm if is_answered else super().may_be_reverted(seat, fields)
