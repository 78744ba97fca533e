"""A speaker's turn: a character's roll, or a claim of the GM's and the answer to it."""

from typing import Any

from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import CommandForm, EditForm, Line, Number, Pick, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.rolldown import game
from characters.rolldown.checks.commands.rolling import check_roll
from characters.rolldown.checks.forms import CheckForm, target_field
from characters.rolldown.checks.models import Check
from characters.rolldown.sheet.models import Actor
from characters.rolldown.social import course
from characters.rolldown.social.facts import DebateMoved
from characters.rolldown.social.forms import Exhibit
from characters.rolldown.social.models import (
    CURRENT,
    MOST_STRENGTH,
    Argument,
    Claim,
    Evidence,
    Position,
    Speaker,
    move_of,
)

ROLLS = CURRENT & Q(actor__isnull=False)
VOICED = CURRENT & Q(actor=None)


def _said(speaker: Speaker, argument: Argument | None, text: str) -> str:
    if argument is None:
        return text
    aim = f"{move_of(speaker, argument).title()} {argument}"
    return (f"{aim}: {text}" if text else aim)[:200]


class Point(CommandForm):
    """A new argument needs words. Bolstering or weakening one can do without."""

    argument = Ref(Argument, CURRENT, required=False)
    text = Line("The argument", 200, "The fever is already inside the walls")

    def prepare(self) -> None:
        if self.subject("argument"):  # First, since a field that has been read is cached.
            self.fields["text"] = Line("What is said?", 200, required=False)
        super().prepare()


class SpeechForm(Exhibit, CheckForm):
    """The roll screen, for a speaker, with room for one new piece of evidence."""

    asks_intent = False
    preface_template = "rolldown/social/speech.html"

    speaker = Ref(Speaker, ROLLS)

    def prepare(self) -> None:
        super().prepare()
        self.narrow("speaker", Q(actor=self.roller))
        self.narrow("call", Q(pk=None))

    def speech(self, speaker: Speaker, details: dict[str, str], **terms: Any) -> Check:
        details |= self.exhibit()
        return Check(actor=speaker.actor, subject=speaker.key, details=details, **terms)

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"speaker": self.cleaned_data["speaker"]}


class ArgueForm(Point, SpeechForm):
    preface = ("text",)

    def declared(self, actor: Actor) -> Check | None:
        if (speaker := self.subject("speaker")) is None:
            return None
        argument, text = self.subject("argument"), self.so_far("text")
        return self.speech(
            speaker,
            {"argument": argument.key if argument else "", "text": text},
            purpose=course.ARGUE,
            intent=_said(speaker, argument, text),
            target=speaker.debate.target,
            minimum=speaker.debate.minimum,
        )


@command("Make your point", ArgueForm, game.playing, undoable=False)
def debate_argue(ctx: Context, *, speaker: Speaker, **roll: Any) -> Check:
    """SOC-5, SOC-6."""
    course.require_floor(ctx, speaker)
    return check_roll(ctx, **roll)


class ClaimForm(Point, Exhibit):
    intro = (
        "The characters may refute it as it is made. Each group that they fall short is a point."
    )
    submit = "Say it"
    field_order = ["text", "target", "minimum"]

    speaker = Ref(Speaker, VOICED)
    target = target_field()
    minimum = Number("Greatest strength", 1, 20, initial=2, help_text="Groups needed to refute it.")

    def prepare(self) -> None:
        super().prepare()
        if speaker := self.subject("speaker"):
            self.initial["target"] = speaker.debate.target
            if argument := self.subject("argument"):
                self.intro = f"{_said(speaker, argument, '')}. {self.intro}"


@command("Make their point", ClaimForm, game.gm)
def debate_claim(
    ctx: Context, *, speaker: Speaker, evidence: str, dice: str, **point: Any
) -> Claim:
    """SOC-7."""
    course.require_floor(ctx, speaker)
    claim = speaker.debate.claims.create(speaker=speaker, **point)
    if evidence:
        course.offer(speaker, evidence, dice, Evidence.State.OFFERED)
    said = _said(speaker, claim.argument, claim.text)
    ctx.announce(DebateMoved(f"spoke for {speaker}: {said}"), EVERYONE)
    return claim


class RefuteForm(SpeechForm):
    claim = Ref(Claim, CURRENT)

    def declared(self, actor: Actor) -> Check | None:
        speaker, claim = self.subject("speaker"), self.subject("claim")
        if not (speaker and claim):
            return None
        return self.speech(
            speaker,
            {"claim": claim.key},
            purpose=course.REFUTE,
            intent=f"Refute {claim}" + (f": {claim.text}" if claim.text else "")[:100],
            target=claim.target,
            minimum=claim.minimum,
        )

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"claim": self.cleaned_data["claim"]}


@command("Refute it", RefuteForm, game.playing, undoable=False)
def debate_refute(ctx: Context, *, speaker: Speaker, claim: Claim, **roll: Any) -> Check:
    """SOC-7. A defence does not use the defender's own turn."""
    course.require_no_roll(ctx)
    if speaker.position_id == claim.speaker.position_id:
        raise Refused(f"{speaker} is on {claim.speaker}'s side.")
    return check_roll(ctx, **roll)


@command("Let a point stand", about(claim=Ref(Claim, CURRENT)), game.playing)
def claim_concede(ctx: Context, *, claim: Claim) -> None:
    if not (ctx.seat.is_gm or any(each.answers_to(ctx.seat) for each in claim.debate.lineup())):
        raise Refused("Only a speaker, or the GM, can let a point stand.")
    course.require_no_roll(ctx)
    course.answer(ctx, claim, claim.minimum)


@command("Say nothing", about(speaker=Ref(Speaker, CURRENT)), game.playing)
def speaker_pass(ctx: Context, *, speaker: Speaker) -> None:
    course.require_floor(ctx, speaker)
    ctx.announce(DebateMoved(f"passed for {speaker}"), EVERYONE)
    course.yield_floor(ctx, speaker)


class ArgumentForm(EditForm):
    removal = "argument_remove"

    argument = Ref(Argument, CURRENT)
    text = Line("The argument", 200)
    strength = Number("Strength", 0, MOST_STRENGTH)
    position = Pick(Position, CURRENT, label="Supports")


@command("Change an argument", ArgumentForm, game.gm)
def argument_edit(ctx: Context, *, argument: Argument, changes: dict[str, Any]) -> None:
    edit(ctx, argument, changes)


@command("Strike an argument", about(argument=Ref(Argument, CURRENT)), game.gm)
def argument_remove(ctx: Context, *, argument: Argument) -> None:
    put_away(ctx, argument)
