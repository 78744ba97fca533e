from typing import Any

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.facts import Fact
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Number, Ref, about
from campaigns.core.models import Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.party.commands import CharacterForm, bring_in, require_control
from characters.party.models import Character
from characters.rolldown import game

from .forms import Dice
from .models import SIZES, Actor, Pool
from .rules import MOST_DICE, STATS, Kind

STARTING_SLOTS = (Kind.SKILL, Kind.ITEM, Kind.RELATIONSHIP)


class PoolAdded(Fact):
    topics = ("pools",)
    icon = "plus"

    actor: str
    name: str
    dice: str

    def sentence(self) -> str:
        return f"gave {self.actor} {self.name} {self.dice}"


def give(actor: Actor, kind: Kind, name: str, dice: tuple[int, int], **nature: bool) -> Pool:
    count, size = dice
    return actor.pools.create(kind=kind, name=name, count=count, size=size, maximum=size, **nature)


class RolldownCharacterForm(CharacterForm):
    headings = {"might": "Stats", "skill": "To begin with (you can add more later)"}

    might = Dice("Might", "2d6")
    finesse = Dice("Finesse", "2d6")
    grit = Dice("Grit", "2d6")
    intellect = Dice("Intellect", "2d6")
    wits = Dice("Wits", "2d6")
    presence = Dice("Presence", "2d6")
    skill = Line("A skill", 60, "Tracking", half=True, required=False)
    skill_dice = Dice("Skill dice", "2d6")
    item = Line("An item", 60, "Boar spear", half=True, required=False)
    item_dice = Dice("Item dice", "1d6")
    relationship = Line("A relationship", 60, "My old captain", half=True, required=False)
    relationship_dice = Dice("Relationship dice", "1d4")


@command("New character", RolldownCharacterForm, game.playing)
def rolldown_character_add(
    ctx: Context, *, name: str, concept: str, player: Seat | None = None, **sheet: Any
) -> Actor:
    character = bring_in(ctx, name, concept, player)
    actor = Actor.objects.create(record=character, audience=character.audience)
    for stat in STATS:
        give(actor, Kind.STAT, stat, sheet[stat.lower()])
    for kind in STARTING_SLOTS:
        if sheet[kind]:
            give(actor, kind, sheet[kind], sheet[f"{kind}_dice"])
    return actor


class PoolAddForm(CommandForm):
    submit = "Add"

    actor = Ref(Actor)
    kind = Chips()
    name = Line("Name", 60, "Lantern", half=True)
    dice = Dice("Dice", "1d6")

    def prepare(self) -> None:
        actor = self.subject("actor")
        personal = actor and actor.record.kind == Character._meta.label_lower
        kinds = (*STARTING_SLOTS, Kind.BUFF) if personal else (Kind.RESOURCE,)
        choices = [(kind.value, kind.title()) for kind in kinds]
        self.fields["kind"] = Chips(choices=choices, coerce=Kind, initial=kinds[0])


@command("Add dice", PoolAddForm, game.playing)
def pool_add(ctx: Context, *, actor: Actor, kind: Kind, name: str, dice: tuple[int, int]) -> None:
    require_control(ctx.seat, actor.record)
    pool = give(actor, kind, name, dice)
    ctx.announce(PoolAdded(str(actor), name, pool.source.dice), actor.audience)


class PoolEditForm(EditForm):
    removal = "pool_remove"

    pool = Ref(Pool)
    name = Line("Name", 60, half=True)
    count = Number("Number of dice", 1, MOST_DICE)
    size = Chips(label="Die now", choices=SIZES, coerce=int)
    maximum = Chips(label="Die at its best", choices=SIZES[1:], coerce=int)


@command("Change dice", PoolEditForm, game.playing)
def pool_edit(ctx: Context, *, pool: Pool, changes: dict[str, Any]) -> None:
    require_control(ctx.seat, pool.actor.record)
    edit(ctx, pool, changes, name=f"{pool.actor}'s {pool}")


@command("Put dice away", about(pool=Pool), game.playing)
def pool_remove(ctx: Context, *, pool: Pool) -> None:
    require_control(ctx.seat, pool.actor.record)
    if pool.kind == Kind.STAT:
        raise Refused("Every character keeps all six stats.")
    put_away(ctx, pool)
