"""The GM's numbers: the scene's difficulty, and a ruling on one check. The dice always stay."""

from typing import Any

from django import forms

from campaigns.core.context import Context, subscribe
from campaigns.core.editing import edit
from campaigns.core.facts import CampaignFounded, Edited
from campaigns.core.forms import Chips, EditForm, Ref
from campaigns.core.runner import command
from campaigns.core.visibility import GM
from campaigns.core.words import listed
from characters.rolldown import game
from characters.rolldown.checks import rules
from characters.rolldown.checks.facts import CheckReread
from characters.rolldown.checks.forms import ContestedDice, clock_field, minimum_field, target_field
from characters.rolldown.checks.models import ON_THE_TABLE, OPEN, Check, Difficulty
from characters.rolldown.checks.opposition import engage
from characters.rolldown.scenes.facts import SceneChanged

TERMS = ("target", "minimum")
TOLL = "The choice is yours. By our house rule, it starts on the largest die."


@subscribe(CampaignFounded, game.KEY)
def set_default_difficulty(ctx: Context, fact: CampaignFounded) -> None:
    Difficulty.objects.create()


@subscribe(SceneChanged)
def leave_the_scene_behind(ctx: Context, fact: SceneChanged) -> None:
    """Its hazard ends with it, and so does momentum that has been rolled but not yet applied."""
    edit(ctx, Difficulty.visible_to(ctx.seat).get(), {"contested": ""})
    for check in Check.objects.filter(ON_THE_TABLE, room=ctx.room):
        check.scene_over = True
        check.save()


class DifficultyForm(EditForm):
    intro = "Every check uses these until you change them."

    difficulty = Ref(Difficulty)
    target = target_field()
    minimum = minimum_field()
    contested = ContestedDice()
    reread = forms.BooleanField(
        label="Also for the rolls on the table", initial=True, required=False
    )

    def prepare(self) -> None:
        # A spell, a goblin or a horse has terms of its own.
        self.waiting = Check.visible_to(self.seat).filter(ON_THE_TABLE, called=False, purpose="")
        if not self.waiting.exists():
            del self.fields["reread"]

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        arguments["changes"].pop("reread", None)
        return arguments | {"reread": list(self.waiting) if self.cleaned_data.get("reread") else []}


@command("Set the difficulty", DifficultyForm, game.gm)
def difficulty_set(
    ctx: Context, *, difficulty: Difficulty, changes: dict[str, Any], reread: list[Check]
) -> None:
    edit(ctx, difficulty, changes)
    for check in reread:
        for name in changes.keys() & TERMS:
            setattr(check, name, changes[name])
        _read_again(ctx, check, changes)


class RulingForm(EditForm):
    intro = "Fix the ruling, and keep the dice: they are read again."
    removal = "check_withdraw"
    removal_label = "Call it off"

    check = Ref(Check, OPEN)
    target = target_field()
    minimum = minimum_field()
    clock = clock_field()

    def prepare(self) -> None:
        check = self.subject("check")
        if check and check.answers_id:
            del self.fields["target"], self.fields["minimum"]  # They follow the attack's.
        if check and check.clock and check.clock not in self.choices("clock"):
            del self.fields["clock"]  # It belongs to the check's purpose, or has been hidden.
        if check and check.hand:
            used = [(each.source.key, each.source.name) for each in check.result.hand.own]
            for turn, key in enumerate(check.bill.toll):
                label = f"Uncovered die {turn + 1} costs a step of"
                self.fields[f"toll_{turn}"] = Chips(
                    label=label, choices=used, initial=key, help_text="" if turn else TOLL
                )

    def arguments(self) -> dict[str, Any]:
        arguments = super().arguments()
        tolls = [name for name in self.fields if name.startswith("toll_")]
        moved = [arguments["changes"].pop(name, None) for name in tolls]
        return arguments | {"toll": [self.cleaned_data[name] for name in tolls if any(moved)]}


@command("Rule on a check", RulingForm, game.gm)
def check_rule(ctx: Context, *, check: Check, changes: dict[str, Any], toll: list[str]) -> None:
    edit(ctx, check, changes, told=GM if check.veiled else None)
    if check.hand:
        _read_again(ctx, check, changes)
    if toll:
        check.toll = toll
        check.save()
        payers = listed(each.source.name for each in check.bill.wear if each.uncovered)
        change = f"uncovered dice cost {payers or 'nothing'}"
        ctx.announce(Edited(str(check), [change]), check.readers, topics=[check.topic])


def _read_again(ctx: Context, check: Check, changes: dict[str, Any]) -> None:
    if changes.keys() & TERMS:
        result = rules.read(check.result.hand, check.target, check.minimum)
        check.store(result, Check.State.ROLLED)
        for defence in check.defences.filter(OPEN, archived=False):
            defence.target = check.target
            defence.save()
            if defence.hand:
                defence.store(rules.read(defence.result.hand, check.target, 0), Check.State.ROLLED)
        engage(ctx, check)
        ctx.announce(CheckReread(str(check.actor), check.result.told), check.readers)
