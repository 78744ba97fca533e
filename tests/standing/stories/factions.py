"""The party asks the fen folk for help, comes to lead them, and sees a rival fall."""

from characters.rolldown.sheet.models import Actor
from factions.aid.models import Favour
from factions.founding.models import FactionTemplate
from factions.quests.models import Quest
from factions.roster.models import Faction

GAME = "rolldown"
FEATURES = [
    "factions.aid",
    "factions.arcs",
    "factions.fate",
    "factions.founding",
    "factions.gazetteer",
    "factions.holdings",
    "factions.leaders",
    "factions.loans",
    "factions.quests",
    "factions.roster",
    "factions.ties",
]


def play(stage):
    gm, (_, _, fay), secret = stage.gm, stage.players, stage.secret
    moot = stage.find(Faction, name="The Eelcatchers' Moot")
    pike = stage.find(Actor, record__name="Pike")
    stage.do(fay, "quest_take", quest=stage.find(Quest))
    asked = stage.do(fay, "aid_request", faction=moot, actor=pike, wish="Two punts", favour=7)
    stage.do(fay, "check_roll", actor=pike, call=asked, stat=pike.pools.first(), real="1 group")
    stage.do(fay, "check_settle", check=asked)
    crews = moot.holdings.first()
    stage.do(gm, "aid_answer", favour=stage.find(Favour), holding=crews, answer="Bail them out")
    stage.do(gm, "loan_roll", loan=crews.loan, faces=(3, 4))
    stage.do(gm, "loan_close", loan=crews.loan)

    cult = stage.do(
        gm,
        "faction_found",
        template=FactionTemplate.named(gm, "The Open Door"),
        name=secret("The Lantern Bearers"),
        leader=secret("Sister Wick"),
        rival=moot,
    )
    stage.do(gm, "faction_xp_award", faction=moot, amount=20, reason="A long memory")
    for holding in cult.holdings.all():
        stage.do(gm, "resource_step", holding=holding, by=-6)
    assert stage.find(Faction, pk=cult.pk).state == "inactive"
