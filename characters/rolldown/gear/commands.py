from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit
from campaigns.core.forms import Chips, CommandForm, EditForm, Line, Number, Pick, Picks
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.words import listed
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.house.models import house_rules
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.forms import Member, SheetForm, with_dice
from characters.rolldown.sheet.models import IN_PARTY, Actor, Pool
from characters.rolldown.sheet.rules import Change, Kind

from . import rules
from .facts import GearPassed, ItemDamaged, ItemGained
from .forms import Days, Quality

ITEMS = Q(kind=Kind.ITEM)
MOST_MONEY = 9_999_999


def pay(ctx: Context, actor: Actor, price: int) -> int:
    """Returns what was paid: less than the price only if the GM overrides a light purse."""
    with ctx.overridable(actor.audience):
        rules.require_coin(actor.money, price)
    paid = min(price, actor.money)
    actor.money -= paid
    actor.save()
    return paid


class ItemForm(SheetForm):
    intro = "Gear never improves. Its quality sets its dice, and camp repairs its wear."
    submit = "Add the item"

    name = Line("Item", 60, "Storm lantern", half=True)
    dice = Quality()
    origin = Chips(label="Where from?", choices=rules.ORIGINS, initial="bought")
    price = Number("Price paid", 0, MOST_MONEY, initial=0)
    consumable = forms.BooleanField(label="Consumable: gone when exhausted", required=False)

    def prepare(self) -> None:
        if self.owner:
            self.fields["price"].help_text = f"The purse holds {self.owner.money}."


@command("New item", ItemForm, game.playing)
def item_add(
    ctx: Context,
    *,
    actor: Actor,
    name: str,
    dice: tuple[int, int],
    origin: str,
    price: int,
    consumable: bool,
) -> Pool:
    require_control(ctx.seat, actor.record)
    paid = pay(ctx, actor, price)
    item = give(actor, Kind.ITEM, name, dice, consumable=consumable)
    ctx.announce(ItemGained(str(actor), origin, name, item.source.dice, paid), actor.audience)
    return item


class ItemDamageForm(SheetForm):
    intro = "No repair brings these steps back, and an item that falls below d4 is destroyed."
    submit = "Damage it"

    item = Pick(Pool, ITEMS, describe=lambda item: f"{item} {item.source.best}")
    steps = Chips(choices=[(n, n) for n in range(1, 6)], coerce=int, initial=1)


@command("Damage gear for good", ItemDamageForm, game.playing)
def item_damage(ctx: Context, *, actor: Actor, item: Pool, steps: int) -> None:
    """GEAR-3."""
    require_control(ctx.seat, actor.record)
    before = item.source.best
    item.damage(steps)
    change = Change(item.name, before, "destroyed" if item.archived else item.source.best)
    ctx.announce(ItemDamaged(str(actor), change), actor.audience)


def _heed_scarcity(form: CommandForm) -> None:
    """H6."""
    if not house_rules(form.seat).scarcity:
        del form.fields["rations"], form.fields["water"]


class SuppliesForm(EditForm):
    actor = Member()
    rations = Days("Rations, in days", help_text="A long rest's meal takes one.")
    water = Days("Water, in days")
    money = Number("Coin", 0, MOST_MONEY)

    def prepare(self) -> None:
        _heed_scarcity(self)


@command("Money and supplies", SuppliesForm, game.playing)
def supplies_edit(ctx: Context, *, actor: Actor, changes: dict[str, Any]) -> None:
    require_control(ctx.seat, actor.record)
    edit(ctx, actor, changes, name=f"{actor}'s pack")


class PassForm(SheetForm):
    submit = "Hand it over"

    taker = Pick(Actor, IN_PARTY, label="To")
    items = Picks(Pool, ITEMS, describe=with_dice, required=False)
    rations = Days("Rations, in days", required=False)
    water = Days("Water, in days", required=False)
    money = Number("Coin", 0, MOST_MONEY, required=False)

    def prepare(self) -> None:
        super().prepare()
        if self.owner:
            self.narrow("taker", ~Q(pk=self.owner.pk))
            if len(takers := self.choices("taker")) == 1:
                self.initial["taker"] = takers[0]
            for name in ("rations", "water", "money"):
                self.fields[name].help_text = f"Of {getattr(self.owner, name):.10g}."
        _heed_scarcity(self)


@command("Hand something over", PassForm, game.playing)
def gear_pass(
    ctx: Context, *, actor: Actor, taker: Actor, items: list[Pool], **supplies: float | None
) -> None:
    require_control(ctx.seat, actor.record)
    passed = [item.name for item in items]
    for item in items:
        item.actor = taker
        item.save()
    for name, amount in supplies.items():
        if not amount:
            continue
        if amount > (held := getattr(actor, name)):
            raise Refused(f"{actor} has only {rules.measured(name, held)}.")
        setattr(actor, name, held - amount)
        setattr(taker, name, getattr(taker, name) + amount)
        passed.append(rules.measured(name, amount))
    if not passed:
        raise Refused("Choose an item, or an amount to hand over.")
    actor.save()
    taker.save()
    ctx.announce(GearPassed(str(actor), str(taker), listed(passed)), actor.audience)
