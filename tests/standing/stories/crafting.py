"""Osk forges a bell, botches it, and mends a rope."""

from characters.rolldown.checks.models import Check
from characters.rolldown.compendium.models import Item
from characters.rolldown.sheet.models import Actor, Pool

GAME = "rolldown"
FEATURES = ["characters.rolldown.crafting"]


def play(stage):
    gm, eli, osk = stage.gm, stage.players[1], stage.find(Actor, record__name="Brother Osk")
    for check in Check.objects.filter(actor=osk, archived=False).exclude(state="settled"):
        stage.do(gm, "check_withdraw", check=check)
    hauling, rope = (stage.find(Pool, actor=osk, name=name) for name in ("Hauling", "Bell rope"))
    scrap, tools = (Item.named(gm, name) for name in ("Scrap materials", "Basic toolkit"))
    terms = {"work": "make", "dice": "2d10", "stat": "Wits", "skill": hauling, "magical": True}
    bell = stage.do(eli, "project_begin", actor=osk, name="Hand bell", materials=scrap, **terms)
    stage.do(gm, "project_approve", project=bell, conditions="Water from the abbey font")
    stage.amend("project_edit", "project", bell, target=30)
    call = stage.do(gm, "project_work", project=bell)
    stage.do(eli, "check_answer", check=call, faces=[1] * 9)
    stage.do(eli, "check_settle", check=call, setback="mishap")
    stage.do(gm, "project_mishap", project=bell, what="The mould bursts")
    stage.do(eli, "project_supply", project=bell, tools=tools, materials=scrap)
    stage.do(eli, "project_abandon", project=bell)
    stage.amend("pool_edit", "pool", rope, size=0)
    stage.do(eli, "item_repair", actor=osk, item=rope, stat="Might", skill=hauling)
