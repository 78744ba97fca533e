"""Maren takes over a company and sends it against a secret society, which the GM shields."""

from campaigns.core.context import acting
from characters.rolldown.sheet.models import Actor
from factions.briefing.models import Portent
from factions.founding.building import establish
from factions.founding.shipped.samples import CITY_MILITIA, IRON_HAWKS
from factions.leaders.appointing import appoint
from factions.orders.models import RedLine
from factions.roster.models import Faction

GAME = "rolldown"
FEATURES = ["factions.orders", "factions.briefing.quests", "factions.briefing.portents"]


def play(stage):
    gm, dev = stage.gm, stage.players[0]
    choir = stage.find(Faction, name="The Choir Below")
    with acting(gm, "story") as ctx:
        hawks, militia = establish(ctx, IRON_HAWKS), establish(ctx, CITY_MILITIA)
        appoint(ctx, hawks, stage.find(Actor, record__name="Maren Holt"))
    order = stage.do(dev, "order_give", faction=hawks, action="recruit")
    stage.do(dev, "order_withdraw", order=order)
    stage.do(dev, "order_give", faction=hawks, action="craft", name="Punts", tier="common")
    stage.do(gm, "order_give", faction=hawks, action="attack", other=choir, standing=True)
    stage.do(gm, "conduct_set", faction=militia, mode="paused")
    stage.do(gm, "red_line_draw", words=stage.secret("the foundling hospital"))
    stage.do(gm, "red_line_erase", line=stage.find(RedLine))
    stage.do(gm, "red_line_draw", faction=choir)

    draft = stage.end_night()
    stage.do(gm, "item_quest", item=draft.rows[0], name="Guard the yard", verdict="accepted")
    stage.do(gm, "draft_accept", draft=draft)
    stage.amend("portent_edit", "portent", Portent.visible_to(gm).last(), text="Gulls everywhere.")
    stage.do(gm, "portents_reveal", draft=draft)
