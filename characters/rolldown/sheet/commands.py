from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Number, Pick, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import require_control
from characters.rolldown import game

from . import rules
from .facts import DamageTaken, PoolAdded, TraitAdded
from .forms import Dice, SheetForm, effect_field, with_dice
from .models import SIZES, Actor, Pool, Trait
from .rules import MOST_DICE, Kind

PASSING = (Kind.BUFF, Kind.DEBUFF)
# Players come by these with XP, arcs and rests. The GM can simply hand them out.
EARNED = (Kind.SKILL, Kind.RELATIONSHIP)
# What can be given to those who are not characters, by their record's kind, if not resources.
HELD: dict[str, tuple[Kind, ...]] = {}


def give(actor: Actor, kind: Kind, name: str, dice: tuple[int, int], **nature: Any) -> Pool:
    count, size = dice
    return actor.pools.create(kind=kind, name=name, count=count, size=size, maximum=size, **nature)


def relate(
    ctx: Context, actor: Actor, name: str, dice: tuple[int, int] = (1, 4), *, present: bool = False
) -> Pool:
    """R35: a new relationship starts at 1d4, if there is room for it."""
    with ctx.overridable(actor.audience):
        rules.require_room_for_relationship(actor.sources)
    return give(actor, Kind.RELATIONSHIP, name, dice, present=present)


class PoolAddForm(CommandForm):
    submit = "Add"

    actor = Ref(Actor)
    kind = Chips()
    name = Line("Name", 60, "Blessed", half=True)
    dice = Dice("Dice", "1d6")
    rechargeable = forms.BooleanField(
        label="A buff that recharges",
        required=False,
        help_text="It stays on the sheet when exhausted, and can be repaired in camp.",
    )

    def prepare(self) -> None:
        actor = self.subject("actor")
        kinds: tuple[Kind, ...] = (*PASSING, *EARNED) if self.seat.is_gm else PASSING
        if actor and not actor.is_character:
            kinds = HELD.get(actor.record.kind, (Kind.RESOURCE,))
            del self.fields["rechargeable"]
        choices = [(kind.value, kind.title()) for kind in kinds]
        self.fields["kind"] = Chips(choices=choices, coerce=Kind, initial=kinds[0])


@command("Add dice", PoolAddForm, game.playing)
def pool_add(
    ctx: Context,
    *,
    actor: Actor,
    kind: Kind,
    name: str,
    dice: tuple[int, int],
    rechargeable: bool = False,
) -> Pool:
    require_control(ctx.seat, actor.record)
    if kind == Kind.RELATIONSHIP:
        pool = relate(ctx, actor, name, dice)
    else:
        pool = give(actor, kind, name, dice, rechargeable=rechargeable and kind == Kind.BUFF)
    ctx.announce(PoolAdded(str(actor), name, pool.source.dice), actor.audience)
    return pool


class PoolEditForm(EditForm):
    removal = "pool_remove"

    pool = Ref(Pool)
    name = Line("Name", 60, half=True)
    count = Number("Number of dice", 1, MOST_DICE)
    size = Chips(label="Die now", choices=SIZES, coerce=int)
    maximum = Chips(label="Die at its best", choices=SIZES[1:], coerce=int)
    uses = Number("Successful uses", 0, 9999, help_text="Take off any with nothing at stake.")
    effect = effect_field()
    present = forms.BooleanField(label="Travels with the party", required=False)
    consumable = forms.BooleanField(label="Consumable: gone when exhausted", required=False)
    rechargeable = forms.BooleanField(label="Recharges in camp", required=False)

    def prepare(self) -> None:
        pool, gm = self.subject("pool"), self.seat.is_gm
        kind = pool and pool.kind
        shown = {
            "name": kind != Kind.STAT,  # The rules know stats by name.
            "count": gm or kind in PASSING,
            "maximum": gm or kind in PASSING,
            "uses": gm and kind == Kind.SKILL,
            "present": kind == Kind.RELATIONSHIP,
            "effect": kind == Kind.ITEM,
            "consumable": kind == Kind.ITEM,
            "rechargeable": kind == Kind.BUFF,
        }
        for name in (name for name, wanted in shown.items() if not wanted):
            del self.fields[name]
        if kind == Kind.STAT:
            self.removal = ""
        if pool:
            self.intro = f"{pool.actor}'s {pool}, {pool.source.best} at its best."


@command("Change dice", PoolEditForm, game.playing)
def pool_edit(ctx: Context, *, pool: Pool, changes: dict[str, Any]) -> None:
    require_control(ctx.seat, pool.actor.record)
    edit(ctx, pool, changes, name=f"{pool.actor}'s {pool}")
    if pool.source.spent:
        put_away(ctx, pool)


@command("Put dice away", about(pool=Pool), game.playing)
def pool_remove(ctx: Context, *, pool: Pool) -> None:
    require_control(ctx.seat, pool.actor.record)
    if pool.kind == Kind.STAT:
        raise Refused("Every character keeps all six stats.")
    put_away(ctx, pool)


class DamageForm(SheetForm):
    intro = "Each step makes one stat's dice a size smaller. None spills over to another stat."
    submit = "Take the damage"

    stat = Pick(Pool, Q(kind=Kind.STAT, size__gt=0), describe=with_dice)
    steps = Chips(choices=[(n, n) for n in range(1, 7)], coerce=int, initial=1)


@command("Take damage", DamageForm, game.playing)
def damage_take(ctx: Context, *, actor: Actor, stat: Pool, steps: int) -> None:
    """STAT-2."""
    require_control(ctx.seat, actor.record)
    before = stat.source.dice
    stat.step(-steps)
    change = rules.Change(stat.name, before, stat.source.dice)
    ctx.announce(DamageTaken(str(actor), steps, change, actor.condition, actor.key), actor.audience)


class TraitFields(CommandForm):
    text = Line("Trait", 200, "Sleeps anywhere, and wakes at a whisper")
    extra_actions = Number("Extra actions in a round", 0, 5, initial=0)
    extra_rest_steps = Number("Extra steps in a short rest", 0, 5, initial=0)


class TraitForm(SheetForm, TraitFields):
    intro = "House rule: the book names traits without describing them, so write your own."
    submit = "Add the trait"


@command("New trait", TraitForm, game.gm)
def trait_add(ctx: Context, *, actor: Actor, **trait: Any) -> None:
    ctx.announce(TraitAdded(str(actor), actor.traits.create(**trait).text), actor.audience)


class TraitEditForm(EditForm, TraitFields):
    removal = "trait_remove"
    field_order = ["trait"]

    trait = Ref(Trait)


@command("Change a trait", TraitEditForm, game.gm)
def trait_edit(ctx: Context, *, trait: Trait, changes: dict[str, Any]) -> None:
    edit(ctx, trait, changes, name=f"a trait of {trait.actor}")


@command("Put a trait away", about(trait=Trait), game.gm)
def trait_remove(ctx: Context, *, trait: Trait) -> None:
    put_away(ctx, trait)
