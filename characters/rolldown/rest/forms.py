"""What the forms of every rest share."""

from collections.abc import Iterable
from typing import Any

from django.db.models import F, Q

from campaigns.core.forms import Picks
from campaigns.core.refusal import Refused
from characters.rolldown.sheet.forms import SheetForm
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import Change, Source, changes

from .rules import recovery

WORN = Q(size__lt=F("maximum"))
BODY = Q(kind__in=recovery.BODY)
BONDS = Q(kind="relationship")
REPAIRABLE = Q(kind="item", consumable=False, size__gt=0) | Q(rechargeable=True)


def wear(pool: Pool) -> str:
    far = " (far away)" if pool.kind == "relationship" and not pool.present else ""
    now, best = pool.source.dice, pool.source.best
    return f"{pool} {now} of {best}{far}" if pool.size else f"{pool} {best}, exhausted{far}"


class Worn(Picks):
    """Sources that have something to recover."""

    def __init__(self, label: str, where: Q, required: bool = False, **kwargs: Any) -> None:
        super().__init__(
            Pool, WORN & where, label=label, describe=wear, required=required, **kwargs
        )


def sheet_of(actor: Actor) -> recovery.Sheet:
    return {source.key: source for source in actor.sources}


class RestForm(SheetForm):
    """Says what will be restored as it is filled in."""

    preview = "rolldown/forms/restored.html"

    def mended(self) -> Iterable[Source]:
        raise NotImplementedError

    def restored(self) -> tuple[list[Change], str]:
        """The changes, or the rule that stands in their way."""
        if self.errors or not self.owner:
            return [], next(self.problems(), "")
        try:
            return changes(self.owner.sources, self.mended()), ""
        except Refused as refusal:
            return [], str(refusal)
