"""Pike crosses a swamp alone, and nearly drowns in it."""

from characters.rolldown.checks.models import Check
from characters.rolldown.hazards.models import Exposure, Hazard
from characters.rolldown.sheet.models import Actor
from characters.rolldown.travel.models import Terrain
from tests.characters.rolldown.test_travel import seed_for

GAME = "rolldown"
FEATURES = ["characters.rolldown.travel", "characters.rolldown.hazards"]


def play(stage):
    gm, fay, pike = stage.gm, stage.players[2], stage.find(Actor, record__name="Pike")
    for check in Check.objects.filter(actor=pike, archived=False).exclude(state="settled"):
        stage.do(gm, "check_withdraw", check=check)
    way = {"destination": "Sedge's hut", "distance": 3, "terrain": Terrain.named(gm, "Swamp")}
    terms = {
        "pace": "slow",
        "site": "hostile",
        "sheets": "nobody",
        "faces": [seed_for(True, False)],
    }
    journey = stage.do(gm, "journey_begin", actors=[pike], **way, **terms)
    stage.do(gm, "journey_pace", journey=journey, pace="normal")
    stage.do(gm, "journey_travel", journey=journey)
    stage.do(gm, "journey_meet", journey=journey, what="A toll boat, adrift")
    traveller = journey.travellers.get()
    for command, faces in (("water_purify", [2]), ("forage_begin", [8, 8])):
        call = stage.do(fay, command, traveller=traveller)
        stage.do(fay, "check_answer", check=call, faces=faces)
        stage.do(fay, "check_settle", check=call)
    stage.do(gm, "journey_travel", journey=journey)
    stage.do(gm, "water_judge", journey=journey, actors=[])
    stage.do(fay, "finds_share", traveller=traveller, water=True)
    stage.amend("journey_edit", "journey", journey, site="secure")
    stage.do(gm, "journey_pace", journey=journey, pace="forced")
    stage.do(gm, "journey_travel", journey=journey)
    stage.do(gm, "journey_hurry", journey=journey)
    stage.do(gm, "journey_end", journey=journey)

    stage.do(gm, "hazard_expose", hazard=Hazard.named(gm, "Suffocating"), actors=[pike])
    drowning = stage.find(Exposure, name="Suffocating")
    stage.amend("exposure_edit", "exposure", drowning, size=12)
    stage.do(gm, "hazards_run", period="round")
    stage.do(gm, "exposure_judge", exposure=drowning, fate="holds")
    stage.do(gm, "exposure_relieve", exposure=drowning)
    stage.do(gm, "exposure_cure", exposure=drowning)
