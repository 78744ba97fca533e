"""The fen folk lend to the party, and a cult falls.

It is arranged so that everything is on offer at once, which takes one search and not a dozen.
"""

from campaigns.core.context import acting
from characters.rolldown.sheet.models import Actor
from factions.aid.models import Favour
from factions.arcs.progress import award_xp
from factions.founding.building import establish
from factions.founding.rules import Blueprint, Bond, Chief, Means
from factions.holdings.rules import Sort
from factions.holdings.upkeep import hold, step_resource
from factions.loans.lending import open_loan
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
    secret = stage.secret
    moot = stage.find(Faction, name="The Eelcatchers' Moot")
    pike = stage.find(Actor, record__name="Pike")
    cult = Blueprint(
        secret("The Lantern Bearers"),
        leaders=(Chief(secret("Sister Wick")),),
        resources=(Means(secret("Corpse candles"), "asset", "1d4"),),
        ties=(Bond(moot.name, "war", "1d4", rival=True),),
    )
    with acting(stage.gm, "story") as ctx:
        award_xp(ctx, moot, 20, "A long memory")
        Favour.objects.create(faction=moot, actor=pike, wish="Two punts")
        open_loan(ctx, hold(moot, "Spare punt", Sort.ASSET, (1, 6)), pike)
        open_loan(ctx, hold(moot, "Guides", Sort.PERSONNEL, (2, 4)), pike, detached=True)
        step_resource(ctx, establish(ctx, cult).holdings.get(), -1)
    stage.do(stage.players[0], "quest_take", quest=moot.quests.get())
