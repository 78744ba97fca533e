"""The GM makes the starter setting their own, the party shops, and someone dies."""

from characters.party.models import Character
from characters.rolldown.compendium.models import Hook, Item, Language, Market, Place
from characters.rolldown.sheet.models import Actor

GAME = "rolldown"
FEATURES = ["characters.rolldown.compendium"]


def play(stage):
    gm, player = stage.gm, stage.players[0]
    hero = Actor.party(gm).get(record__in=Character.played_by(player))
    other = Actor.party(gm).exclude(pk=hero.pk).first()

    secret = stage.secret("Key to the drowned vault")
    rows = f"Name,Dice,Price,Kept from players\n{secret},1d8,5,yes"
    stage.do(gm, "compendium_import", table="items", rows=rows)
    stage.do(gm, "entry_secrecy_set", table="items", entry=Item.named(gm, "Gaff"), secret="on")
    sling = Item.named(gm, "Sling")
    stage.do(gm, "entry_put_away", table="items", entry=sling)
    stage.do(gm, "entry_restore", table="items", entry=sling)

    stage.do(gm, "market_set", place=Place.named(gm, "Lastquay"))
    stage.do(gm, "item_give", actor=hero, item=sling, count=1)
    stage.do(player, "item_buy", actor=hero, item=Item.named(gm, "Improvised tools"), count=1)
    stage.do(gm, "market_leave", market=stage.find(Market))
    stage.do(player, "language_learn", actor=hero, language=Language.named(gm, "Flags"))

    hook = Hook.named(gm, "Caulking")
    stage.secret(hook.truth)
    lead = stage.do(gm, "hook_offer", hook=hook, name=hook.name, text=hook.description)
    stage.do(gm, "lead_close", lead=lead)

    stage.amend("supplies_edit", "actor", other, money=400)
    death = stage.do(gm, "death_record", actor=hero)
    stage.do(gm, "death_raise", death=death, price=0)
    stage.do(gm, "death_close", death=stage.do(gm, "death_record", actor=other))
