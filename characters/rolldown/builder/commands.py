from campaigns.core.context import Context
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import bring_in
from characters.rolldown import game
from characters.rolldown.advancement import ledger
from characters.rolldown.advancement.commands.arcs import arc_begin
from characters.rolldown.compendium.commands.taking import pack
from characters.rolldown.compendium.models import Ancestry, Background, Death, Item, Language, Start
from characters.rolldown.compendium.rules import adjusted
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind

from .forms import BuilderForm
from .rules import RELATIONSHIPS, Build


@command("New character", BuilderForm, game.playing)
def rolldown_character_add(
    ctx: Context,
    *,
    name: str,
    concept: str,
    player: Seat | None,
    ancestry: Ancestry | None,
    background: Background | None,
    solo: bool,
    succeeds: Death | None,
    start: Start,
    build: Build,
    items: list[tuple[str, tuple[int, int]]],
    arc: dict[str, str],
) -> Actor:
    with ctx.overridable(EVERYONE):
        build.require_legal()
        if start.arc_required and not arc:
            raise Refused("In this campaign, a character begins with an arc. Fill one in.")
    character = bring_in(ctx, name, concept, player)
    supplies = {"money": start.money, "rations": start.rations, "water": start.water}
    actor = Actor.objects.create(record=character, audience=character.audience, **supplies)
    for choice in build.choices:
        fellow = choice.start == RELATIONSHIPS[0] and not solo
        give(actor, choice.kind, choice.name, choice.dice, present=fellow)
    for item, dice in items:
        give(actor, Kind.ITEM, item, dice)
    if ancestry:
        _descend_from(ctx, actor, ancestry)
    if background:
        _come_from(ctx, actor, background)
    _tie(actor, start.relationship)
    if succeeds:
        succeeds.archive()
    ledger.enter(ctx, actor, build.budget, "Starting XP")
    if spent := min(build.spent, build.budget):
        ledger.enter(ctx, actor, -spent, "The starting sheet")
    if arc:
        arc_begin(ctx, actor=actor, **arc)
    return actor


def _descend_from(ctx: Context, actor: Actor, ancestry: Ancestry) -> None:
    """SET-5. Adjustments come after buying, so they cost nothing and may pass a starting cap."""
    for adjustment in ancestry.adjustments.all():
        stat = actor.pools.get(kind=Kind.STAT, name=adjustment.stat)
        stat.size = stat.maximum = adjusted(stat.maximum, adjustment.steps)
        stat.save()
    actor.traits.create(
        text=f"{ancestry}. {ancestry.trait}".strip(),
        extra_actions=ancestry.extra_actions,
        extra_rest_steps=ancestry.extra_rest_steps,
    )
    if ancestry.language:
        language = Language.named(ctx.seat, ancestry.language) or Language(name=ancestry.language)
        actor.traits.create(text=language.trait)


def _come_from(ctx: Context, actor: Actor, background: Background) -> None:
    """SET-3, SET-5."""
    if background.money is not None:
        actor.money = background.money
        actor.save()
    world = Seat.world(ctx.room)  # The GM may hand out what is not on show.
    for belonging in background.belongings.all():
        listed = Item.named(world, belonging.item) or Item(name=belonging.item, dice="1d4")
        listed.dice = belonging.dice or listed.dice
        pack(actor, listed)
    actor.traits.create(text=f"Background: {background}")
    _tie(actor, background.faction)


def _tie(actor: Actor, name: str) -> None:
    """A relationship that the setting hands out, unless the player has chosen it already."""
    if name and not actor.pools.filter(kind=Kind.RELATIONSHIP, name__iexact=name).exists():
        give(actor, Kind.RELATIONSHIP, name, (1, 4))
