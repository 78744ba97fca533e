"""Pike talks the party past a toll."""

from campaigns.core.context import acting
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.social.course import offer
from characters.rolldown.social.models import Evidence

GAME = "rolldown"
FEATURES = ["characters.rolldown.social"]


def play(stage):
    gm, fay = stage.gm, stage.players[2]
    pike = stage.find(Actor, record__name="Pike")
    pool = {"actor": pike, "stat": stage.find(Pool, actor=pike, name="Wits")}
    terms = {"question": "The toll", "ours": "Free", "theirs": "Paid", "voices": "The clerk"}
    debate = stage.do(gm, "debate_begin", actors=[pike], rounds=3, reach=4, disposition=0, **terms)
    ours, clerk = debate.lineup()

    check = stage.do(
        fay, "debate_argue", speaker=ours, text="No road", evidence="Map", faces=[6] * 4, **pool
    )
    stage.do(fay, "check_settle", check=check)
    point = {"text": "Rules", "evidence": "Charter", "dice": "1d4", "target": 7, "minimum": 1}
    with acting(gm, "test"):
        offer(clerk, "Signpost", "2d4", Evidence.State.IN_PLAY)
        offer(ours, "Eel", "2d4", Evidence.State.DISPUTED)
    stage.do(gm, "debate_claim", speaker=clerk, **point)
