"""Evidence: presenting it, ruling on it, and cancelling one piece against another."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import Q

from campaigns.core.context import Context
from campaigns.core.editing import edit, put_away
from campaigns.core.forms import CommandForm, EditForm, Line, Pick, Picks, Ref, about
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.rolldown import game
from characters.rolldown.sheet.rules import Change, told, written
from characters.rolldown.social import course, rules
from characters.rolldown.social.facts import DebateMoved, EvidenceWeighed
from characters.rolldown.social.forms import Weight
from characters.rolldown.social.models import CURRENT, Evidence, Position, Speaker

State = Evidence.State


class PresentForm(CommandForm):
    intro = (
        "It takes the turn, and needs no roll. It then helps your side's rolls and hinders theirs."
    )
    submit = "Present it"

    speaker = Ref(Speaker, CURRENT)
    name = Line("The evidence", 60, "The ship's log", half=True)
    dice = Weight()


@command("Present evidence", PresentForm, game.playing)
def evidence_present(ctx: Context, *, speaker: Speaker, name: str, dice: str) -> Evidence:
    """R20."""
    course.require_floor(ctx, speaker)
    evidence = course.offer(speaker, name, dice, State.IN_PLAY)
    course.admit(ctx, evidence)
    course.yield_floor(ctx, speaker)
    return evidence


class JudgeForm(CommandForm):
    evidence = Ref(Evidence, CURRENT & Q(state=State.DISPUTED))
    enters = forms.BooleanField(required=False)


@command("Rule on evidence", JudgeForm, game.playing)
def evidence_judge(ctx: Context, *, evidence: Evidence, enters: bool) -> None:
    """SOC-7: whoever won the exchange says whether the loser's evidence enters."""
    if not evidence.answers_to(ctx.seat):
        raise Refused(f"That is for {evidence.judge or 'the GM'} to say.")
    if enters:
        course.admit(ctx, evidence)
    else:
        evidence.archive()
        ctx.announce(EvidenceWeighed(evidence.name, evidence.dice, entered=False), EVERYONE)


class MarkForm(CommandForm):
    evidence = Ref(Evidence, CURRENT)
    relevant = forms.BooleanField(required=False)


@command("Mark evidence", MarkForm, game.gm)
def evidence_mark(ctx: Context, *, evidence: Evidence, relevant: bool) -> None:
    """R21."""
    edit(ctx, evidence, {"relevant": relevant})


class EvidenceForm(EditForm):
    removal = "evidence_remove"

    evidence = Ref(Evidence, CURRENT)
    name = Line("The evidence", 60, half=True)
    dice = Weight()
    position = Pick(
        Position, CURRENT, label="Favours", help_text="A buff for that side, a debuff for the rest."
    )


@command("Change evidence", EvidenceForm, game.gm)
def evidence_edit(ctx: Context, *, evidence: Evidence, changes: dict[str, Any]) -> None:
    edit(ctx, evidence, changes)


@command("Strike evidence", about(evidence=Ref(Evidence, CURRENT)), game.gm)
def evidence_remove(ctx: Context, *, evidence: Evidence) -> None:
    put_away(ctx, evidence)


def _left(pieces: list[Evidence]) -> list[Change]:
    left = rules.cancelled(*(piece.weight for piece in pieces))
    return [
        Change(piece.name, piece.dice, written(*dice) if dice else "")
        for piece, dice in zip(pieces, left, strict=True)
    ]


def _told(changes: Iterable[Change]) -> str:
    return told(Change(each.name, each.before, each.after or "gone") for each in changes)


class ResolveForm(CommandForm):
    intro = "If the table agrees, two pieces that conflict wear each other down until one is gone."
    submit = "Cancel them out"
    preview = "rolldown/social/resolved.html"

    pieces = Picks(
        Evidence,
        CURRENT & Q(state=State.IN_PLAY),
        label="Which two?",
        describe=lambda piece: f"{piece} {piece.dice}",
    )

    def prepare(self) -> None:
        newest = {piece.position_id: piece for piece in self.choices("pieces")}
        self.initial["pieces"] = list(newest.values())[:2]

    def clean_pieces(self) -> list[Evidence]:
        if len(pieces := list(self.cleaned_data["pieces"])) != 2:
            raise forms.ValidationError("Choose two pieces. Resolve a larger group pair by pair.")
        return pieces

    def outcome(self) -> str:
        return "" if self.errors else _told(_left(self.cleaned_data["pieces"]))


@command("Resolve evidence", ResolveForm, game.gm)
def evidence_resolve(ctx: Context, *, pieces: list[Evidence]) -> None:
    """SOC-8."""
    changes = _left(pieces)
    for piece, change in zip(pieces, changes, strict=True):
        piece.dice, piece.archived = change.after or piece.dice, not change.after
        piece.save()
    ctx.announce(DebateMoved(f"resolved evidence: {_told(changes)}"), EVERYONE)
