from campaigns.core.context import Context
from campaigns.core.models import Seat
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import bring_in
from characters.rolldown import game
from characters.rolldown.advancement import ledger
from characters.rolldown.advancement.commands.arcs import arc_begin
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind

from .forms import BuilderForm
from .rules import RELATIONSHIPS, Build

# House rule: the book leaves a starting kit to the setting.
PACK = {"money": 10, "rations": 3, "water": 3}


@command("New character", BuilderForm, game.playing)
def rolldown_character_add(
    ctx: Context,
    *,
    name: str,
    concept: str,
    player: Seat | None,
    solo: bool,
    build: Build,
    items: list[tuple[str, tuple[int, int]]],
    arc: dict[str, str],
) -> Actor:
    with ctx.overridable(EVERYONE):
        build.require_legal()
    character = bring_in(ctx, name, concept, player)
    actor = Actor.objects.create(record=character, audience=character.audience, **PACK)
    for choice in build.choices:
        fellow = choice.start == RELATIONSHIPS[0] and not solo
        give(actor, choice.kind, choice.name, choice.dice, present=fellow)
    for item, dice in items:
        give(actor, Kind.ITEM, item, dice)
    ledger.enter(ctx, actor, build.budget, "Starting XP")
    if spent := min(build.spent, build.budget):
        ledger.enter(ctx, actor, -spent, "The starting sheet")
    if arc:
        arc_begin(ctx, actor=actor, **arc)
    return actor
