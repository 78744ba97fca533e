"""Turning a result into a quest: the world leaves it to the players (FAC-6, FAC-14)."""

from django import forms
from django.db.models import Q

from campaigns.core import permissions
from campaigns.core.context import Context
from campaigns.core.forms import Chips, CommandForm, Line, Pick, Prose, Ref
from campaigns.core.runner import command
from campaigns.core.visibility import GM
from factions.quests.offering import offer_quest
from factions.roster.models import STANDING, Faction
from factions.turns.models import Scheme

from . import review
from .facts import ItemRuled
from .models import HELD, PENDING, DraftItem
from .rules import Verdict


def _step_of(item: DraftItem) -> Scheme | None:
    return Scheme.objects.filter(room=item.room_id, step__key=item.about, step__done=False).first()


class QuestForm(CommandForm):
    intro = "The players read its name and its brief at once, so keep your secrets out of both."
    submit = "Offer the quest"

    item = Ref(DraftItem, PENDING | HELD | Q(verdict=Verdict.ACCEPTED))
    name = Line("Name", 80, "Get there first")
    brief = Prose("What the players hear", 500, required=False)
    verdict = Chips(
        label="The result itself",
        choices=[
            (Verdict.VETOED.value, "Has not happened: play decides"),
            (Verdict.ACCEPTED.value, "Happens, and they face what follows"),
        ],
        coerce=Verdict,
        initial=Verdict.VETOED.value,
    )
    patron = Pick(
        Faction, STANDING, label="On behalf of", empty_label="Nobody", widget=forms.Select
    )

    def prepare(self) -> None:
        if row := self.subject("item"):
            step = _step_of(row)
            if not step:  # A step's own portent tells of it as done, and its words may be secret.
                self.initial["brief"] = row.item.portent
            else:
                self.intro += " The step waits for them until the quest is won or lost."
            if not row.is_open:
                del self.fields["verdict"]


@command("Turn a result into a quest", QuestForm, permissions.gm)
def item_quest(
    ctx: Context,
    *,
    item: DraftItem,
    name: str,
    brief: str,
    patron: Faction | None,
    verdict: Verdict | None = None,
) -> None:
    if verdict:
        review.require_current(item.draft)
    ctx.announce(ItemRuled("made a quest of", str(item)), GM)
    if verdict == Verdict.ACCEPTED:
        review.accept_with_its_past(ctx, item)
    elif verdict:
        review.decide(ctx, item.draft, [item], verdict)
    offer_quest(ctx, name, brief, patron=patron, scheme=_step_of(item), item=item)
    review.rework_all(ctx)
