"""A staked match of Dark Signs, from the open table to the rematch."""

from campaigns.clocks.models import Clock
from darksigns.stakes.models import Stake
from tests.darksigns.matches import Sitting

GAME = "reforged"
FEATURES = ["darksigns"]


def play(stage):
    gm, (host, guest, *_) = stage.gm, stage.players
    spare = Sitting.start(stage, host, seats=4, invite=True)
    spare.do(host, "keeper_declare", keeper=True)
    spare.do(host, "chair_leave")
    spare.do(host, "chair_take")
    spare.do(host, "match_call_off")

    sitting = Sitting.start(stage, host, invite=True)
    sitting.join(guest)
    clock = stage.secret("The ferryman learns their names")
    stage.do(gm, "clock_add", name=clock, segments=4, shown="secret")
    terms = {"match": sitting.match, "result": "win", "words": "Someone is listening"}
    stage.do(gm, "stake_withdraw", stake=stage.do(gm, "stake_set", **terms))
    effect = {"effect": "clock_tick", "clock": stage.find(Clock, name=clock), "by": 1}
    stakes = [stage.do(gm, "stake_set", **terms, **effect), stage.do(gm, "stake_set", **terms)]
    sitting.do(host, "match_deal", terms=" ".join(stake.key for stake in stakes))

    sitting.do(guest, "chair_hand_over", chair=sitting.match.chair_of(guest.user_id))
    sitting.do(guest, "chair_take_back")
    sitting.finish()
    first, second = Stake.visible_to(gm)
    stage.do(gm, "stake_apply", stake=first)
    stage.do(gm, "stake_waive", stake=second)
    sitting.do(guest, "match_again")
