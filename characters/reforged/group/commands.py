from typing import Any

from django.db.models import Q

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import EditForm, Number, Ref
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.reforged import game
from characters.reforged.loops.models import Loop
from characters.reforged.loops.rules import STARTING_RESONANCE, TRACK, max_veil
from characters.reforged.traces.commands import attach_to_loop

from .models import Group


@subscribe(CampaignFounded, game.KEY)
def form_the_group(ctx: Context, fact: CampaignFounded) -> None:
    veil = max_veil(STARTING_RESONANCE)
    loop = Loop.objects.create(
        holder=Group.objects.create(name="the Group", audience=EVERYONE),
        kind=Loop.Kind.GROUP,
        name="Resonance",
        dice=STARTING_RESONANCE,
        source_name="Veil",
        source_level=veil,
        source=veil,
    )
    attach_to_loop(loop, hook="The same bad dream", edge="We saw it together")


class VeilForm(EditForm):
    loop = Ref(Loop, Q(kind=Loop.Kind.GROUP))
    source = Number("Veil", 0, TRACK)


@command("Change Veil", VeilForm, game.gm)
def veil_edit(ctx: Context, *, loop: Loop, changes: dict[str, Any]) -> None:
    edit(ctx, loop, changes, name="Veil")
