from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.context import Context
from campaigns.core.editing import put_away
from campaigns.core.forms import Chips, CommandForm, Ref, about
from campaigns.core.models import Role, Seat
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import GM
from characters.rolldown import game
from characters.rolldown.crafting.rules import TIERS
from characters.rolldown.house.models import FactionRest, house_rules
from characters.rolldown.sheet.models import Pool
from factions.briefing import review
from factions.holdings.models import Holding
from factions.roster.commands import require_lead
from factions.roster.models import STANDING, Faction
from factions.turns import applying  # noqa: F401  (It registers the turn and its effects.)
from factions.turns.rules.state import Action, Mode

from .facts import ConductSet, OrderGiven, OrderWithdrawn, RedLineDrawn
from .forms import OrderForm, RedLineForm
from .models import MODES, Conduct, Order, RedLine

MOST_ORDERS = 10


@command("Give an order", OrderForm, game.playing)
def order_give(
    ctx: Context,
    *,
    faction: Faction,
    action: str,
    holding: Holding | None = None,
    pool: Iterable[Pool] = (),
    **details: Any,
) -> Order:
    """FAC-4, FAC-6."""
    require_lead(ctx.seat, faction)
    if Order.visible_to(ctx.seat).filter(faction=faction, spent=False).count() >= MOST_ORDERS:
        raise Refused(f"{faction} has {MOST_ORDERS} orders waiting. Withdraw one first.")
    if action == Action.REST and house_rules(ctx.seat).faction_rest == FactionRest.FREE:
        raise Refused("At this table every turn ends with a free rest, so it needs no order.")
    order = Order(faction=faction, action=action, pool=[each.key for each in pool], **details)
    order.resource = holding.pool if holding else None
    order.shared = not ctx.seat.is_gm or _gives_nothing_away(order, holding)
    if order.tier:
        segments = TIERS[order.tier].segments
        order.clock = Clock.objects.create(
            name=order.name, segments=segments, purpose="faction-work"
        )
        order.standing = False
    order.save()
    ctx.announce(OrderGiven(faction.name, str(order), order.standing), order.readers)
    _follow(ctx)
    return order


def _gives_nothing_away(order: Order, holding: Holding | None) -> bool:
    """Whether the players who lead the faction already know of everything that the GM named."""
    players = Seat.objects.filter(room=order.faction.room_id, role=Role.PLAYER)
    leaders = [seat for seat in players if order.faction.answers_to(seat)]
    named = [row for row in (order.other, holding) if row]
    return bool(leaders) and all(
        type(row).visible_to(seat).filter(pk=row.pk).exists() for seat in leaders for row in named
    )


@command("Withdraw an order", about(order=Ref(Order, Q(spent=False))), game.playing)
def order_withdraw(ctx: Context, *, order: Order) -> None:
    order.archive()
    if order.clock:
        order.clock.archive()
    ctx.announce(OrderWithdrawn(order.faction.name, str(order)), order.readers)
    _follow(ctx)


def _follow(ctx: Context) -> None:
    """A waiting draft follows the GM at once. After a player, it says that it is overtaken."""
    if ctx.seat.is_gm:
        review.rework_all(ctx)


class ConductForm(CommandForm):
    faction = Ref(Faction, STANDING)
    mode = Chips(
        label="Its turns",
        choices=MODES,
        help_text="An automatic turn is accepted as soon as it is drafted, unless it crosses a red "
        "line or is tangled with one that you are reviewing. A paused faction only defends itself.",
    )
    reveals = forms.BooleanField(label="When automatic, reveal its portents too", required=False)

    def prepare(self) -> None:
        if faction := self.subject("faction"):
            conduct = Conduct.visible_to(self.seat).filter(faction=faction).first() or Conduct()
            self.intro = str(faction)
            self.initial.update(mode=conduct.mode, reveals=conduct.reveals)


@command("How a faction takes its turns", ConductForm, game.gm)
def conduct_set(ctx: Context, *, faction: Faction, mode: Mode, reveals: bool) -> None:
    conduct = Conduct.objects.filter(faction=faction).first() or Conduct(faction=faction)
    conduct.mode, conduct.reveals = mode, reveals
    conduct.save()
    ctx.announce(ConductSet(faction.name, MODES[mode], reveals and mode == Mode.AUTOMATIC), GM)
    _follow(ctx)


@command("Draw a red line", RedLineForm, game.gm)
def red_line_draw(ctx: Context, *, holding: Holding | None, **named: Any) -> None:
    for field, value in {**named, "resource": holding and holding.pool}.items():
        if value and not RedLine.visible_to(ctx.seat).filter(**{field: value}).exists():
            ctx.announce(RedLineDrawn(str(RedLine.objects.create(**{field: value}))), GM)
    _follow(ctx)


@command("Rub out a red line", about(line=RedLine), game.gm)
def red_line_erase(ctx: Context, *, line: RedLine) -> None:
    put_away(ctx, line)
    _follow(ctx)
