"""Pike talks the party past a toll."""

from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.social.models import Argument, Evidence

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
    claim = stage.do(gm, "debate_claim", speaker=clerk, **point)
    stage.do(gm, "evidence_mark", evidence=stage.find(Evidence, name="Charter"))
    check = stage.do(fay, "debate_refute", speaker=ours, claim=claim, faces=[6] * 4, **pool)
    stage.do(fay, "check_settle", check=check)
    stage.do(fay, "evidence_judge", evidence=stage.find(Evidence, name="Charter"), enters="on")

    stage.do(fay, "speaker_pass", speaker=ours)
    point = {"argument": stage.find(Argument), "target": 7, "minimum": 1}
    claim = stage.do(gm, "debate_claim", speaker=clerk, **point)
    stage.do(fay, "claim_concede", claim=claim)
    stage.do(fay, "evidence_present", speaker=ours, name="Eel", dice="2d4")
    claim = stage.do(gm, "debate_claim", speaker=clerk, text="Pay", target=7, minimum=1)
    stage.do(gm, "claim_concede", claim=claim)
