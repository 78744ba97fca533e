"""The GM has made the starter setting their own, offered a lead and lost a character.

The scene is set up directly, so that one search of the screens finds every command.
"""

from campaigns.core.context import acting
from characters.rolldown.compendium.commands import curating, deaths, leads, taking
from characters.rolldown.compendium.models import Hook, Item, Place
from characters.rolldown.sheet.models import Actor

GAME = "rolldown"
FEATURES = ["characters.rolldown.compendium"]


def play(stage):
    gm = stage.gm
    hook = Hook.named(gm, "Caulking")
    stage.secret(hook.truth)
    *living, dead = Actor.party(gm)
    with acting(gm, "story") as ctx:
        Item.objects.create(name=stage.secret("Key to the vault"), dice="1d8", secret=True)
        curating.entry_put_away(ctx, entry=Item.named(gm, "Sling"))
        taking.market_set(ctx, place=Place.named(gm, "Lastquay"))
        leads.hook_offer(ctx, hook=hook, name=hook.name, text=hook.description)
        deaths.death_record(ctx, actor=dead)
        living[0].money = 400
        living[0].save()
