"""The pilot's major action, and the GM's ruling when it goes wrong."""

from typing import Any

from django import forms

from campaigns.core.context import Context
from campaigns.core.forms import Chips, CommandForm, Line, Number, Ref
from campaigns.core.refusal import Refused
from campaigns.core.runner import command
from campaigns.core.visibility import EVERYONE
from characters.party.commands import require_control
from characters.rolldown import game
from characters.rolldown.checks.commands.calling import call_for
from characters.rolldown.checks.commands.rolling import check_roll
from characters.rolldown.checks.models import Check
from characters.rolldown.combat import fights, harm
from characters.rolldown.combat.forms import AimedForm
from characters.rolldown.sheet.models import Actor
from characters.rolldown.vehicles import piloting, rules
from characters.rolldown.vehicles.facts import MishapRuled
from characters.rolldown.vehicles.models import Mishap, Vehicle
from characters.rolldown.vehicles.rules import Move

DANGERS = [(0, "None"), (1, "+1"), (2, "+2"), (3, "+3")]


class DriveForm(AimedForm):
    preface = ("victim", "size", "category", "danger")

    vehicle = Ref(Vehicle)
    move = forms.TypedChoiceField(
        choices=[(each.value, each.value) for each in Move], coerce=Move, widget=forms.HiddenInput
    )
    size = Chips(
        label="Beside them, you are",
        choices=[(each, each.capitalize()) for each in rules.SIZES],
        initial="larger",
    )
    danger = Chips(
        label="Danger, added to the minimum",
        choices=DANGERS,
        coerce=int,
        initial=0,
        help_text="1 for bad conditions, and 1 or 2 for an extreme manoeuvre.",
    )

    def prepare(self) -> None:
        move = self.so_far("move") or Move.MANOEUVRE
        self.initial["move"] = move
        if move == Move.MANOEUVRE:
            del self.fields["victim"]
        if move in (Move.MANOEUVRE, Move.RAM):
            del self.fields["category"]
        if move != Move.RAM:
            del self.fields["size"]
        super().prepare()

    def declared(self, actor: Actor) -> Check | None:
        vehicle, move = self.subject("vehicle"), self.initial["move"]
        victim = self.subject("victim") if "victim" in self.fields else None
        if vehicle is None or (victim is None and move != Move.MANOEUVRE):
            return None
        if not self.seat.viewer.sees(vehicle.actor.audience):
            return None  # Its handling and its dice are the GM's secret.
        details = {n: self.so_far(n) for n in ("size", "category") if n in self.fields}
        danger = self.so_far("danger") or 0
        return piloting.declared(
            self.seat, actor, vehicle, move, victim and victim.actor, danger, **details
        )

    def arguments(self) -> dict[str, Any]:
        return super().arguments() | {"vehicle": self.cleaned_data["vehicle"]}


@command("Pilot", DriveForm, game.playing, undoable=False)
def vehicle_drive(ctx: Context, *, check: Check | None, vehicle: Vehicle, **dice: Any) -> Check:
    """VEH-2, VEH-4, VEH-5, VEH-6, VEH-7."""
    if check is None or vehicle.pilot != check.actor or check.purpose != piloting.PILOTING:
        raise Refused(f"Take control of {vehicle} first.")
    require_control(ctx.seat, check.actor.record)
    with ctx.overridable(EVERYONE):
        _require_roadworthy(vehicle)
    fights.spend_major(ctx, check.actor)
    return check_roll(ctx, check=check, **dice)


def _require_roadworthy(vehicle: Vehicle) -> None:
    """VEH-9."""
    if vehicle.is_disabled:
        raise Refused(f"{vehicle} is {vehicle.condition}, with three stats exhausted.")
    if any(each.name == "Finesse" and each.exhausted for each in vehicle.actor.sources):
        raise Refused(f"{vehicle} cannot move while its Finesse is exhausted.")


class MishapForm(CommandForm):
    submit = "So it goes"

    mishap = Ref(Mishap)
    what = Line("What happens?", 200, "It skids, and ends up facing the wrong way", required=False)
    to_vehicle = Number("Steps to the vehicle", 0, 10, initial=0, required=False)
    to_pilot = Number("Steps to the pilot", 0, 10, initial=0, required=False)
    control = forms.BooleanField(label="Roll again, to avoid a crash or a fall", required=False)

    def prepare(self) -> None:
        if (mishap := self.subject("mishap")) and mishap.botched:
            self.intro = "A botch harms the vehicle, the pilot or both, and may cost them control."
            self.initial["to_vehicle"] = 1
        else:
            self.intro = "The manoeuvre fails. Whether a skid or a stumble follows is up to you."


@command("A mishap", MishapForm, game.gm)
def mishap_rule(
    ctx: Context,
    *,
    mishap: Mishap,
    what: str,
    to_vehicle: int | None,
    to_pilot: int | None,
    control: bool,
) -> None:
    """VEH-2."""
    vehicle, pilot = mishap.vehicle, mishap.pilot
    mishap.archive()
    said = what or ("it goes badly" if to_vehicle or to_pilot or control else "no harm done")
    ctx.announce(MishapRuled(str(pilot), str(vehicle), said), EVERYONE)
    for victim, steps in ((vehicle.actor, to_vehicle), (pilot, to_pilot)):
        if steps:
            harm.deal(ctx, victim, steps, chooser=pilot)
    if control:
        check = piloting.declared(ctx.seat, pilot, vehicle)
        terms = ("target", "minimum", "purpose", "subject", "details")
        intent = f"Keep control of {vehicle}"
        call_for(ctx, [pilot], intent=intent, **{name: getattr(check, name) for name in terms})
