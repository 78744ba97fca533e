"""A request for aid is a purpose of the one check. The GM says what a granted one brings."""

from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.forms import Chips, CommandForm, Line, Number, Pick, Ref
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.schedule.models import GameNight
from characters.party.models import Character
from characters.rolldown import game
from characters.rolldown.checks.commands.calling import call_for
from characters.rolldown.checks.models import OPEN, Check
from characters.rolldown.checks.purposes import no_choice, purpose
from characters.rolldown.checks.rules import Hand, Throw
from characters.rolldown.sheet.models import IN_PARTY, Actor
from characters.rolldown.sheet.rules import Change, Kind
from factions.holdings.forms import with_dice
from factions.holdings.models import Holding
from factions.loans.commands import FREE_TO_LEND, LoanFields
from factions.loans.lending import open_loan
from factions.quests.models import Quest
from factions.roster.commands import introduce
from factions.roster.forms import Switch
from factions.roster.models import STANDING, Faction
from factions.ties.rules import Stance

from . import facts, rules
from .models import Favour
from .rules import PURPOSE, Reply


def situation(faction: Faction) -> dict[str, Any]:
    """The modifiers that follow from how the faction stands."""
    held = faction.holdings.filter(archived=False).select_related("pool")
    sources = [holding.pool.source for holding in held]
    wars = faction.ties.filter(archived=False, stance=Stance.WAR)
    wars = wars.exclude(Q(other__state=Faction.State.DISSOLVED) | Q(other__archived=True))
    won = faction.quests.filter(archived=False, state=Quest.State.WON)
    played = GameNight.objects.filter(room=faction.room_id, number__isnull=False)
    if earlier := played.order_by("-number")[rules.RECENT_NIGHTS :].first():
        won = won.filter(ended_at__gt=earlier.ended_at)
    return {
        "crisis": wars.exists() or any(source.exhausted for source in sources),
        "minimum": rules.stress(sources),
        "grateful": won.exists(),
    }


class RequestForm(CommandForm):
    submit = "Ask them"

    faction = Ref(Faction, STANDING)
    actor = Pick(Actor, IN_PARTY, label="Who asks?")
    wish = Line("What for?", 100, "A squad to help storm the fort")
    favour = Chips(
        label="The favour is",
        choices=[(target, f"{name} · {target}") for target, name in rules.FAVOURS.items()],
        coerce=int,
        initial=9,
        help_text="Small: news, or a way in. Moderate: a loan, or a few soldiers. Major: a risk.",
    )
    aligned = Switch("It serves their own goals: −2")
    crisis = Switch("They are at war or in crisis: +2")
    grateful = Switch("The party did a quest for them lately: 1d6")
    minimum = Number("Minimum, for their stress", 0, rules.MOST_STRESS)

    def prepare(self) -> None:
        self.narrow("actor", Q(record__in=Character.played_by(self.seat)))
        self.initial.setdefault("actor", self.choices("actor").first())
        if self.choices("actor").count() == 1:
            self.fields["actor"].widget = forms.HiddenInput()
        if faction := self.subject("faction"):
            self.intro = f"Roll Presence, Diplomacy and any relationship with {faction}."
        if not self.seat.is_gm:
            del self.fields["crisis"], self.fields["grateful"], self.fields["minimum"]
        elif faction:
            self.initial.update(situation(faction))

    def arguments(self) -> dict[str, Any]:
        return situation(self.cleaned_data["faction"]) | self.cleaned_data


@command("Ask a faction for aid", RequestForm, game.playing)
def aid_request(
    ctx: Context,
    *,
    faction: Faction,
    actor: Actor,
    wish: str,
    favour: int,
    aligned: bool,
    crisis: bool,
    grateful: bool,
    minimum: int,
) -> Check:
    if faction.state == Faction.State.INACTIVE:
        raise Refused(f"{faction} has nothing left to give.")
    if actor.checks.filter(OPEN, archived=False, purpose=PURPOSE).exists():
        raise Refused(f"{actor} has a request to roll already.")
    introduce(ctx, faction, actor.audience)
    terms = {
        f"a {rules.FAVOURS[favour].lower()} favour, {favour}": True,
        "they are hard pressed, +2": crisis,
        "it serves their goals, −2": aligned,
        "they remember a quest, 1d6": grateful,
    }
    said = [term for term, holds in terms.items() if holds]
    ctx.announce(facts.AidAsked(faction.name, str(actor), wish, said), actor.audience)
    (check,) = call_for(
        ctx,
        [actor],
        target=rules.target(favour, crisis=crisis, aligned=aligned),
        minimum=minimum,
        intent=f"Ask {faction}: {wish}",
        purpose=PURPOSE,
        subject=faction.key,
        details={"wish": wish, "grateful": grateful},
        pool=[source.key for source in rules.suggested(faction.name, actor.sources)],
    )
    return check


def _with_gratitude(check: Check, hand: Hand) -> Hand:
    return hand.joined(own=[Throw(rules.GRATITUDE)]) if check.details["grateful"] else hand


@purpose(
    PURPOSE,
    setbacks=no_choice,
    dress=_with_gratitude,
    foretell=lambda check: f"{rules.reply(check.result).words}.",
)
def aid_settled(ctx: Context, check: Check) -> None:
    faction = Faction.objects.get(room=ctx.room, key=check.subject)
    reply, actor = rules.reply(check.result), check.actor
    words = reply.words
    if reply in (Reply.AGREED, Reply.PARTLY):
        wish, partial = check.details["wish"], reply == Reply.PARTLY
        Favour.objects.create(faction=faction, actor=actor, wish=wish, partial=partial)
    elif reply == Reply.OFFENDED and (change := _sour(check, faction)):
        words += f": {change}"
    ctx.announce(
        facts.AidReplied(faction.name, str(actor), words), actor.audience, topics=["pools"]
    )


def _sour(check: Check, faction: Faction) -> Change | None:
    """A step from the relationship that names the faction, or else from the one rolled."""
    rolled = (t.source for t in check.result.hand.own if t.source.kind == Kind.RELATIONSHIP)
    bond = rules.bond_with(faction.name, check.actor.sources) or next(rolled, None)
    pool = bond and check.actor.pools.filter(key=bond.key, size__gt=0).first()
    if not pool:
        return None
    before = pool.source.dice
    pool.step(-1)
    return Change(pool.name, before, pool.source.dice)


class AnswerForm(LoanFields):
    submit = "Give their answer"
    field_order = ["answer", "holding"]

    favour = Ref(Favour)
    answer = Line("What they say", 300, "Bring them back by the new moon", required=False)
    holding = Pick(
        Holding,
        FREE_TO_LEND,
        label="They lend",
        describe=with_dice,
        empty_label="Nothing",
        initial="",
    )

    def prepare(self) -> None:
        favour = self.subject("favour")
        self.narrow("holding", Q(faction=favour and favour.faction))
        if favour:
            self.intro = f"{favour.actor} asked {favour.faction}: “{favour.wish}”."
        if favour and favour.partial:
            self.fields["answer"].label = "Their conditions, or what they hold back"
            self.fields["answer"].required = True


@command("Answer a request for aid", AnswerForm, game.gm)
def aid_answer(
    ctx: Context, *, favour: Favour, answer: str, holding: Holding | None, **how: Any
) -> None:
    favour.archive()
    ctx.announce(facts.AidGiven(str(favour.faction), str(favour.actor), answer), favour.readers)
    if holding:
        open_loan(ctx, holding, favour.actor, terms=answer, **how)
