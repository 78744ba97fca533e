"""Copying an entry onto a sheet, so that editing it later rewrites nothing."""

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import put_away
from campaigns.core.forms import Number, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.compendium import rules
from characters.rolldown.compendium.facts import EntryTaken, MarketEntered
from characters.rolldown.compendium.models import Item, Language, Market, Place
from characters.rolldown.compendium.models.goods import MOST_COIN
from characters.rolldown.gear.commands import pay
from characters.rolldown.sheet.commands import give
from characters.rolldown.sheet.forms import Member, SheetForm
from characters.rolldown.sheet.models import Actor
from characters.rolldown.sheet.rules import Kind, read_dice


def pack(actor: Actor, item: Item, count: int = 1) -> None:
    """Its dice go on the sheet, and its food and water in the pack."""
    for _ in range(count if item.dice else 0):
        give(actor, Kind.ITEM, item.name, read_dice(item.dice), consumable=item.is_consumable)
    actor.rations += item.rations * count
    actor.water += item.water * count
    actor.save()


def require_in_stock(ctx: Context, actor: Actor, item: Item) -> None:
    if market := Market.visible_to(ctx.seat).first():
        with ctx.overridable(actor.audience):
            rules.require_on_sale(item.name, item.sold_in, market.place, market.size)


def _counted(item: Item, count: int) -> str:
    name = f"{item} {item.dice}".strip()
    return name if count == 1 else f"{count} × {name}"


class GiveForm(SheetForm):
    submit = "Add it to the sheet"

    item = Ref(Item, ~Q(kind=Item.Kind.SERVICE))
    count = Number("How many?", 1, 20, initial=1)

    def prepare(self) -> None:
        if self.owner and (item := self.subject("item")):
            self.intro = f"{self.owner} gets {_counted(item, 1)}, and pays nothing."


class BuyForm(GiveForm):
    submit = "Buy"

    item = Ref(Item, Q(price__isnull=False))
    price = Number("Price of each", 0, MOST_COIN, required=False)

    def prepare(self) -> None:
        if self.owner and (item := self.subject("item")):
            self.initial["price"] = item.price
            self.intro = (
                f"{_counted(item, 1)} costs {item.price} in coin, "
                f"and {self.owner} has {self.owner.money}."
            )
        if not self.seat.is_gm:
            del self.fields["price"]


@command("Buy", BuyForm, game.playing)
def item_buy(
    ctx: Context, *, actor: Actor, item: Item, count: int, price: int | None = None
) -> None:
    """SET-2, SET-3."""
    require_control(ctx.seat, actor.record)
    require_in_stock(ctx, actor, item)
    paid = pay(ctx, actor, count * ((item.price or 0) if price is None else price))
    pack(actor, item, count)
    ctx.announce(EntryTaken(str(actor), "bought", _counted(item, count), paid), actor.audience)


@command("Give an item", GiveForm, game.gm)
def item_give(ctx: Context, *, actor: Actor, item: Item, count: int) -> None:
    pack(actor, item, count)
    ctx.announce(EntryTaken(str(actor), "got", _counted(item, count)), actor.audience)


@command("Say where the party is", about(place=Place), game.gm)
def market_set(ctx: Context, *, place: Place) -> None:
    market = Market.visible_to(ctx.seat).first() or Market()
    if (market.place, market.size) == (place.name, place.market):
        raise Refused(f"The party is in {place} already.")
    market.place, market.size = place.name, place.market
    market.save()
    ctx.announce(MarketEntered(place.name), EVERYONE)


@command("Put everything on sale", about(market=Market), game.gm)
def market_leave(ctx: Context, *, market: Market) -> None:
    put_away(ctx, market)


@command("Learn a language", about(actor=Member(), language=Language), game.playing)
def language_learn(ctx: Context, *, actor: Actor, language: Language) -> None:
    """SET-7. It costs no XP: whether a character could have learned it is up to the table."""
    require_control(ctx.seat, actor.record)
    if actor.traits.filter(archived=False, text__startswith=f"Knows {language}.").exists():
        raise Refused(f"{actor} knows {language} already.")
    actor.traits.create(text=language.trait)
    ctx.announce(EntryTaken(str(actor), "knows", language.name), actor.audience)
