from campaigns.core.facts import Fact
from campaigns.core.words import listed
from characters.rolldown.sheet.rules import Change, told


class VehicleFact(Fact):
    topics = ("vehicles", "pools", "fights")
    icon = "caravan"


class VehicleAdded(VehicleFact):
    name: str

    def sentence(self) -> str:
        return f"brought {self.name} to the table"


class VehicleBought(VehicleFact):
    icon = "coins"

    buyer: str
    name: str
    paid: int

    def sentence(self) -> str:
        return f"spent {self.paid} of {self.buyer}'s coin: {self.name}"


class RiderBoarded(VehicleFact):
    name: str
    vehicle: str
    piloting: bool

    def sentence(self) -> str:
        return f"put {self.name} {'in control of' if self.piloting else 'aboard'} {self.vehicle}"


class RiderLeft(VehicleFact):
    name: str
    vehicle: str

    def sentence(self) -> str:
        return f"took {self.name} off {self.vehicle}"


class VehicleSwayed(VehicleFact):
    icon = "gauge"

    names: list[str]
    dice: str
    helpful: bool

    def sentence(self) -> str:
        what = "piloting momentum" if self.helpful else "divided attention"
        return f"gave {listed(self.names)} {self.dice} of {what}, for one roll"


class MishapRuled(VehicleFact):
    icon = "triangle-alert"

    pilot: str
    vehicle: str
    what: str

    def sentence(self) -> str:
        return f"ruled on {self.pilot}'s mishap with {self.vehicle}: {self.what}"


class MountRested(VehicleFact):
    icon = "sunrise"

    name: str
    changes: list[Change]

    def sentence(self) -> str:
        return f"rested {self.name}: {told(self.changes)}"
