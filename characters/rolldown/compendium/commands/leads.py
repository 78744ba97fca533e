"""A hook stays the GM's. What the players hear of it is a lead (SET-11)."""

from campaigns.core.context import Context
from campaigns.core.editing import put_away
from campaigns.core.forms import CommandForm, Line, Prose, Ref, about
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.rolldown import game
from characters.rolldown.compendium.facts import HookOffered
from characters.rolldown.compendium.models import Hook, Lead


class OfferForm(CommandForm):
    intro = "Players get these words, in the log and under Leads. The truth stays with you."
    submit = "Offer it"

    hook = Ref(Hook, required=False)
    name = Line("Lead", 60, "Lights on the flats")
    text = Prose("What they hear", 4000, required=False)

    def prepare(self) -> None:
        if hook := self.subject("hook"):
            self.initial.update(name=hook.name, text=hook.description)


@command("Offer a lead", OfferForm, game.gm)
def hook_offer(ctx: Context, *, hook: Hook | None, name: str, text: str) -> Lead:
    ctx.announce(HookOffered(name, text), EVERYONE)
    return Lead.objects.create(name=name, text=text)


@command("Close a lead", about(lead=Lead), game.gm)
def lead_close(ctx: Context, *, lead: Lead) -> None:
    put_away(ctx, lead)
