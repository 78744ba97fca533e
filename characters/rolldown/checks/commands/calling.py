"""Calling for a check: by the GM, or by any chapter that has a purpose for one."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, cast

from django import forms
from django.db.models import Q

from campaigns.clocks.models import Clock
from campaigns.core.context import Context
from campaigns.core.forms import Chips, CommandForm, Line, Picks, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from characters.rolldown import game
from characters.rolldown.checks.facts import CheckCalled, CheckWithdrawn
from characters.rolldown.checks.forms import ContestedDice, clock_field, minimum_field, target_field
from characters.rolldown.checks.models import OPEN, Check, Difficulty
from characters.rolldown.checks.opposition import engage
from characters.rolldown.checks.purposes import PURPOSES
from characters.rolldown.sheet.forms import with_dice
from characters.rolldown.sheet.models import IN_PARTY, Actor, Pool
from characters.rolldown.sheet.rules import STATS, Kind, unconscious


def call_for(
    ctx: Context,
    actors: Iterable[Actor],
    *,
    target: int,
    minimum: int = 0,
    intent: str = "",
    purpose: str = "",
    subject: str = "",
    details: dict[str, Any] | None = None,
    pool: Iterable[str] = (),
    stat: str = "",
    contested: str = "",
    opposed_by: Pool | None = None,
    clock: Clock | None = None,
    veiled: bool = False,
    answers: Check | None = None,
) -> list[Check]:
    """Put a check in front of each actor's player. They all roll in their own time.

    The `purpose` gets each check as it is settled, with the `subject` (a key) and `details` that
    it gave here. The roll screen starts from the keys in `pool`, or else from the `stat` named.
    """
    if purpose not in PURPOSES:
        raise LookupError(f"No purpose is called {purpose}.")
    checks, names = [], defaultdict(list)
    for actor in actors:
        check = actor.checks.create(
            called=True,
            target=target,
            minimum=minimum,
            intent=intent,
            purpose=purpose,
            subject=subject,
            details=details or {},
            pool=list(pool),
            stat=stat,
            contested=contested,
            opposed_by=opposed_by,
            clock=clock,
            veiled=veiled,
            answers=answers,
        )
        checks.append(check)
        names[check.readers].append(str(actor))
    terms = (0, 0) if veiled else (target, minimum)
    for audience, named in names.items():
        ctx.announce(CheckCalled(named, intent, *terms), audience)
    return checks


class CallForm(CommandForm):
    submit = "Call for the roll"

    actors = Picks(
        Actor,
        IN_PARTY,
        label="From",
        required=False,
        help_text="Choose nobody to call on everyone who is here and conscious.",
    )
    intent = Line("What for?", 200, "Keep your footing", required=False)
    target = target_field()
    minimum = minimum_field()
    stat = Chips(
        label="Suggest a stat",
        choices=[("", "Any"), *zip(STATS, STATS, strict=True)],
        initial="",
        required=False,
    )
    clock = clock_field()
    contested = ContestedDice()
    opposed_by = Ref(
        Pool,
        Q(size__gt=0, actor__record__archived=False) & ~Q(kind=Kind.DEBUFF),
        describe=lambda pool: f"{pool.actor}: {with_dice(pool)}",
        widget=forms.Select,
        empty_label="Nobody",
        required=False,
        help_text="Its dice are contested, and step down on their own 1s.",
    )

    def prepare(self) -> None:
        opposing = self.choices("opposed_by").select_related("actor__record")
        cast(Ref, self.fields["opposed_by"]).queryset = opposing.order_by("actor", "pk")
        scene = Difficulty.visible_to(self.seat).get()
        self.initial.update(target=scene.target, minimum=scene.minimum, contested=scene.contested)


@command("Call for a roll", CallForm, game.gm)
def check_call(ctx: Context, *, actors: Iterable[Actor], **terms: Any) -> list[Check]:
    able = (actor for actor in Actor.in_play(ctx.seat) if not unconscious(actor.sources))
    if not (called := list(actors) or list(able)):
        raise Refused("Nobody is here to roll. Choose a character by name.")
    return call_for(ctx, called, **terms)


@command("Call off a check", about(check=Ref(Check, OPEN)), game.gm)
def check_withdraw(ctx: Context, *, check: Check) -> None:
    check.archive()
    ctx.announce(CheckWithdrawn(check.key, str(check.actor)), check.readers)
    for defence in check.defences.filter(OPEN, archived=False):
        check_withdraw(ctx, check=defence)
    if check.answers and not check.answers.archived:
        engage(ctx, check.answers)
