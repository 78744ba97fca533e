"""Saying which stat a spell heals."""

from campaigns.core.context import Context, subscribe
from campaigns.core.forms import Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.magic.facts import SpellTookHold
from characters.rolldown.magic.models import Healing
from characters.rolldown.magic.rules.spells import healed
from characters.rolldown.scenes.facts import SceneChanged
from characters.rolldown.sheet.models import Pool


@command("Assign healing", about(healing=Healing, stat=Ref(Pool, required=False)), game.playing)
def healing_assign(ctx: Context, *, healing: Healing, stat: Pool | None) -> None:
    """MAG-2. With no `stat`, it all goes where it is most needed."""
    require_control(ctx.seat, healing.actor.record)
    if stat and stat.source not in healing.choices:
        raise Refused(f"{stat} is not one of {healing.actor}'s worn stats.")
    _heal(ctx, healing, stat)


@subscribe(SceneChanged)
def heal_the_undecided(ctx: Context, fact: SceneChanged) -> None:
    """It cannot be saved for a later wound."""
    for healing in Healing.visible_to(ctx.seat):
        _heal(ctx, healing, None)


def _heal(ctx: Context, healing: Healing, stat: Pool | None) -> None:
    actor = healing.actor
    steps = 1 if stat and healing.splits else healing.steps
    sheet = [stat.source] if stat else actor.sources
    changes = actor.restore(healed(sheet, steps, splits=healing.splits))
    healing.steps -= steps
    healing.archived = not (healing.steps and healing.choices)
    healing.save()
    told = list(map(str, changes)) or ["no stat needs healing"]
    ctx.announce(SpellTookHold(str(actor), told), healing.readers)
