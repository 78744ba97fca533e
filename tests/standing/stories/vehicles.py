"""A horse shies on the causeway."""

from campaigns.core.context import acting
from characters.rolldown.checks.models import ON_THE_TABLE, Check
from characters.rolldown.sheet.models import Actor
from characters.rolldown.vehicles.models import Mishap, VehicleType

from .combat import clear_the_table

GAME = "rolldown"
FEATURES = ["characters.rolldown.vehicles"]


def play(stage):
    gm, dev = stage.gm, stage.players[0]
    maren = stage.find(Actor, record__name="Maren Holt")
    clear_the_table(stage)
    with acting(gm, "story"):
        maren.money = 500
        maren.save()
    horse = stage.do(dev, "vehicle_buy", kind=VehicleType.named(gm, "Riding Horse"), actor=maren)
    wagon = stage.do(gm, "vehicle_add", kind=VehicleType.named(gm, "Wagon"), hidden=True)
    stage.amend("vehicle_edit", "vehicle", wagon, cargo=stage.secret("The abbey's bell"))

    stage.do(dev, "vehicle_board", vehicle=horse, actor=maren, piloting=True)
    ride = {"vehicle": horse, "move": "manoeuvre", "danger": 3, "faces": [2, 2, 2, 1, 2]}
    stage.do(dev, "vehicle_drive", actor=maren, stat=maren.pools.get(name="Wits"), **ride)
    stage.do(dev, "check_settle", check=Check.visible_to(dev).get(ON_THE_TABLE))
    stage.do(gm, "mishap_rule", mishap=stage.find(Mishap), what="It bolts")
    legs = horse.actor.pools.get(name="Finesse")
    stage.do(dev, "vehicle_mend", vehicle=horse, pool=legs, mender=maren)
