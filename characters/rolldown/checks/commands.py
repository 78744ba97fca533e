from typing import Any

import msgspec
from django.db.models import Q

from campaigns.clocks.commands import FREE, advance
from campaigns.clocks.models import Clock
from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Pick, Picks, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import Kind

from . import rules
from .facts import CheckRolled, CheckSettled
from .models import Check, Difficulty

OPEN = ~Q(state=Check.State.SETTLED)


@subscribe(CampaignFounded, game.KEY)
def set_default_difficulty(ctx: Context, fact: CampaignFounded) -> None:
    Difficulty.objects.create()


class DifficultyForm(EditForm):
    intro = "Every check uses these until you change them."

    difficulty = Ref(Difficulty)
    target = Number(
        "Target", 2, 20, help_text=", ".join(f"{n} {s.lower()}" for n, s in rules.TARGETS.items())
    )
    minimum = Number("Minimum", 0, 20, help_text="Groups to make before any count as progress.")


@command("Set the difficulty", DifficultyForm, game.gm)
def difficulty_set(ctx: Context, *, difficulty: Difficulty, changes: dict[str, Any]) -> None:
    edit(ctx, difficulty, changes)


def _with_dice(pool: Pool) -> str:
    return f"{pool} {pool.source.dice}"


def _slot(kind: Kind) -> Pick:
    return Pick(Pool, Q(kind=kind), empty_label="None", initial="", describe=_with_dice)


class CheckForm(CommandForm):
    submit = "Roll"

    actor = Ref(Actor)
    intent = Line("What do you do?", 200, "Ford the river with the mule", required=False)
    stat = _slot(Kind.STAT)
    skill = _slot(Kind.SKILL)
    item = _slot(Kind.ITEM)
    relationship = _slot(Kind.RELATIONSHIP)
    buffs = Picks(Pool, Q(kind=Kind.BUFF), describe=_with_dice, required=False)
    clock = Pick(
        Clock, FREE & Q(audience=EVERYONE), label="Work on a clock", empty_label="None", initial=""
    )

    def prepare(self) -> None:
        """Offer what the actor can roll, starting from the pool that they rolled last."""
        actor = self.subject("actor")
        for name in (*rules.SLOTS, "buffs"):
            self.narrow(name, Q(actor=actor, size__gt=0))
        if last := actor and actor.checks.last():
            used = [throw.source for throw in last.result.throws]
        else:
            used = [pool.source for pool in self.choices("stat")[:1]]
        self.initial.update({source.kind.value: source.key for source in used})
        self.initial["buffs"] = [source.key for source in used]

    def arguments(self) -> dict[str, Any]:
        data = dict(self.cleaned_data)
        pools = [*(data.pop(slot) for slot in rules.SLOTS), *data.pop("buffs")]
        return {**data, "pools": [pool for pool in pools if pool]}


@command("Make a check", CheckForm, game.playing, undoable=False)
def check_roll(
    ctx: Context, *, actor: Actor, intent: str, pools: list[Pool], clock: Clock | None
) -> Check:
    require_control(ctx.seat, actor.record)
    if actor.checks.filter(OPEN).exists():
        raise Refused(f"Apply {actor}'s last roll first.")
    difficulty = Difficulty.visible_to(ctx.seat).get()
    check = Check(
        actor=actor,
        intent=intent,
        clock=clock,
        target=difficulty.target,
        minimum=difficulty.minimum,
        throws=msgspec.to_builtins(rules.throw([pool.source for pool in pools], ctx.rng)),
    )
    if not check.result.depleted and not (clock and check.result.margin):
        check.state = Check.State.SETTLED  # There is nothing to apply.
    check.save()
    ctx.announce(CheckRolled(str(actor), intent, check.result), actor.audience)
    return check


@command("Apply a roll", about(check=Ref(Check, OPEN)), game.playing)
def check_settle(ctx: Context, *, check: Check) -> None:
    require_control(ctx.seat, check.actor.record)
    depleted = []
    for pool in check.actor.pools.filter(key__in=[source.key for source in check.result.depleted]):
        before = pool.source.dice
        pool.step(-1)
        depleted.append((pool.name, before, pool.source.dice))
    check.state = Check.State.SETTLED
    check.save()
    actor, result = check.actor, check.result
    used = [throw.source.key for throw in result.throws]
    botched = bool(result.depleted) and not result.groups
    fact = CheckSettled(check.key, actor.key, used, str(actor), result.succeeded, botched, depleted)
    ctx.announce(fact, check.readers)
    if check.clock and not check.clock.archived:
        advance(ctx, check.clock, check.result.margin)  # DICE-4
