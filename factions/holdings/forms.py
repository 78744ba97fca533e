from typing import Any

from django.db.models import Q

from campaigns.core.forms import Chips, CommandForm, Line, Number, Pick
from characters.rolldown.sheet.models import SIZES, Pool
from characters.rolldown.sheet.rules import MOST_DICE
from factions.roster.forms import Switch

from .models import Holding
from .rules import Sort


def with_dice(holding: Holding) -> str:
    return f"{holding} {holding.pool.source.dice}"


class ResourceFields(CommandForm):
    name = Line("Name", 60, "Harbour pilots", half=True)
    sort = Chips(
        label="Kind", choices=[(s.value, s.title()) for s in Sort], coerce=Sort, initial="personnel"
    )
    housed_in = Pick(
        Holding,
        Q(stronghold=True),
        label="If a facility, it is inside",
        empty_label="No stronghold",
        initial="",
        help_text="It cannot be used while that stronghold is exhausted.",
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("sort") != Sort.FACILITY and (data.get("stronghold") or data.get("housed_in")):
            self.add_error("sort", "Only a facility can be a stronghold, or be inside one.")
        elif data.get("stronghold") and data.get("housed_in"):
            self.add_error("housed_in", "A stronghold stands by itself.")
        return data


class StrongholdFields(CommandForm):
    stronghold = Switch("It is a stronghold")
    location = Line("Where it is", 80, "On the headland", required=False)


class PoolFields(CommandForm):
    """For an edit form about a part that has a `pool`."""

    count = Number("Number of dice", 1, MOST_DICE)
    size = Chips(label="Die now", choices=SIZES, coerce=int)
    maximum = Chips(label="Die at its best", choices=SIZES[1:], coerce=int)

    NAMES = ("name", "count", "size", "maximum")

    def start_from(self, pool: Pool) -> None:
        self.initial.update({name: getattr(pool, name) for name in self.NAMES})

    @classmethod
    def taken_from(cls, changes: dict[str, Any]) -> dict[str, Any]:
        return {name: changes.pop(name) for name in cls.NAMES if name in changes}
