"""The five Moves, and passing (DOWN-2 to DOWN-6)."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import save_checked
from campaigns.core.forms import CommandForm, Line, Pick, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from campaigns.core.words import counted
from characters.party.commands import require_control
from characters.party.models import Character
from characters.reforged import game
from characters.reforged.group.models import group_loop
from characters.reforged.loops.models import Asset, Loop
from characters.reforged.loops.rules import GATHERED_POINTS
from characters.reforged.marks.models import Mark
from characters.reforged.traces.commands import leave_trace
from characters.reforged.traces.models import Trace

from . import rounds, rules
from .models import Move, Round, current_round
from .shop import Shop

POOL, TRACE = "pool", "trace"
LONGEST_POOL_NAME = 40


@contextmanager
def _moving(ctx: Context, character: Character) -> Iterator[Round]:
    """Around a Move: check that there is one to spend, and close the round after the last."""
    require_control(ctx.seat, character)
    round = current_round(ctx.seat)
    if round is None or round.act is None:
        raise Refused("Moves are made in Downtime, which begins when an Act ends.")
    if round.state not in Round.UNANSWERED:
        raise Refused("This Downtime is over. The next Act comes first.")
    with ctx.overridable(EVERYONE):
        if not round.left_to(character):
            each = counted(rules.moves_in(round.number), "Move")
            raise Refused(f"{character} has no Move left: round {round.number} allows {each} each.")
    yield round
    rounds.close_if_done(ctx)


class MoveForm(CommandForm):
    character = Ref(Character)


@command("Reset a Source", about(loop=Ref(Loop, ~Q(kind=Loop.Kind.GROUP))), game.playing)
def move_reset(ctx: Context, *, loop: Loop) -> Move:
    character = Character.visible_to(ctx.seat).filter(pk=loop.holder_id).first()
    if character is None:
        raise Refused(f"{loop.holder} has retired, and makes no Moves.")
    with _moving(ctx, character) as round:
        return rounds.record(ctx, round, character, Move.Kind.RESET, rounds.refill(ctx, loop))


class GatherForm(MoveForm):
    intro = "Anyone in the Group can use it, until the next Act ends. The GM has the last word."
    template_name = "downtime/gather.html"
    submit = ""
    points = GATHERED_POINTS

    name = Line("What do you find, learn or borrow?", 80, "The night porter's keys")
    shape = forms.ChoiceField(choices=[(POOL, POOL), (TRACE, TRACE)], label="Gather it as")

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("shape") == POOL and len(data.get("name", "")) > LONGEST_POOL_NAME:
            self.add_error("name", f"A pool's name has {LONGEST_POOL_NAME} characters at most.")


@command("Gather info and assets", GatherForm, game.playing)
def move_gather(ctx: Context, *, character: Character, name: str, shape: str) -> Move:
    with _moving(ctx, character) as round:
        if shape == POOL:
            pool = Asset.objects.create(name=name, points=GATHERED_POINTS, left=GATHERED_POINTS)
            summary = f"gathers a {pool.points}-point pool: {name}"
            return rounds.record(ctx, round, character, Move.Kind.GATHER, summary, asset=pool)
        scene = f"Gathered by {character} in the Downtime after {round.act}."
        group = group_loop(ctx.seat).holder
        trace = leave_trace(ctx, group, name, positive=True, scene=scene)
        summary = f"gathers a Trace: {trace}"
        return rounds.record(ctx, round, character, Move.Kind.GATHER, summary, trace=trace)


def _debt_named(debt: Mark, by: Character | None = None) -> str:
    whose = "their own" if debt.character == by else f"{debt.character}'s"
    whose = "the Group's" if debt.passed_to_group else whose
    return f"{whose} debt for “{debt.action.intent or debt.action.loop}”"


def _debt_offered(debt: Mark) -> str:
    named = _debt_named(debt)
    return f"{named[0].upper()}{named[1:]}, Severity {debt.severity}"


class ResolveForm(MoveForm):
    intro = "One Move clears anyone's debt, however severe. A way that has risk needs an Act."
    submit = "Resolve the debt"

    debt = Pick(Mark, Q(is_debt=True), label="Which debt?", describe=_debt_offered)
    how = Line("How do you make it right?", 200, "I return what I took, with an apology")

    def prepare(self) -> None:
        debts = self.choices("debt")
        own = debts.filter(character=self.subject("character")).first()
        self.initial.setdefault("debt", own or debts.first())


@command("Resolve a debt", ResolveForm, game.playing)
def move_resolve(ctx: Context, *, character: Character, debt: Mark, how: str) -> Move:
    with _moving(ctx, character) as round:
        debt.archive()
        summary = f"resolves {_debt_named(debt, character)}: {how}"
        return rounds.record(ctx, round, character, Move.Kind.RESOLVE, summary, debt=debt)


class SpendForm(MoveForm):
    template_name = "downtime/spend.html"
    submit = ""

    phrase = Line("New wording", 80, "What it has become", required=False)

    @cached_property
    def shop(self) -> Shop | None:
        character = self.subject("character")
        return Shop(self.seat, character) if character else None

    def prepare(self) -> None:
        codes = self.shop.offers if self.shop else ()
        self.fields["purchase"] = forms.ChoiceField(
            label="What to buy", choices=[(code, code) for code in codes]
        )

    def arguments(self) -> dict[str, Any]:
        return {**self.cleaned_data, "shop": self.shop}


@command("Spend Scars", SpendForm, game.playing)
def move_spend(
    ctx: Context, *, character: Character, shop: Shop, purchase: str, phrase: str
) -> Move:
    offer, sheet = shop.offers[purchase], shop.sheet
    with _moving(ctx, character) as round:
        if isinstance(offer.row, Trace) and phrase in ("", offer.row.phrase):
            raise Refused(f"Type the new wording first, and then choose the {offer.row.role}.")
        with ctx.overridable(EVERYONE):
            offer.purchase.check(sheet.scars, shop.resonance)
        change = offer.apply(phrase)
        save_checked(offer.row)
        paid = min(sheet.scars, offer.purchase.price)
        sheet.scars -= paid
        sheet.save()
        summary = f"spends {counted(paid, 'Scar')}. {change}"
        return rounds.record(ctx, round, character, Move.Kind.SPEND, summary)


class OtherForm(MoveForm):
    intro = (
        "Anything without risk: a visit, a repair, a long walk. If it has risk, it needs an Act."
    )
    submit = "Make the Move"

    activity = Line("What do you do?", 200, "I sit with my sister, and almost tell her")


@command("Do something else", OtherForm, game.playing)
def move_other(ctx: Context, *, character: Character, activity: str) -> Move:
    with _moving(ctx, character) as round:
        summary = f"spends the time: “{activity}”"
        return rounds.record(ctx, round, character, Move.Kind.OTHER, summary)


@command("Pass", MoveForm, game.playing)
def move_pass(ctx: Context, *, character: Character) -> Move:
    """D22: gives up the rest of the round. Moves never carry over (D14)."""
    with _moving(ctx, character) as round:
        return rounds.record_pass(ctx, round, character)
