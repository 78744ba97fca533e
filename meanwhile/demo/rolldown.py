"""The Drowned Road: the world has moved once, and the second night is under way."""

from campaigns.clocks.models import Clock
from campaigns.core.models import User
from characters.rolldown import game
from characters.rolldown.checks.models import Difficulty
from characters.rolldown.sheet.models import Actor, Pool
from characters.rolldown.sheet.rules import STATS
from factions.briefing.models import Portent

from .stage import Stage

CAST = {
    "Dev": (
        "Maren Holt",
        "A surveyor who mapped the road before it sank",
        "1d6 2d6 2d6 2d8 3d6 1d6",
        {"skill": ("Surveying", "2d8"), "item": ("Sounding pole", "2d6")},
        ("My missing apprentice", "2d4"),
    ),
    "Eli": (
        "Brother Osk",
        "A bell-ringer with no bell and strong arms",
        "3d8 1d6 2d8 1d6 1d6 2d6",
        {"skill": ("Hauling", "1d10"), "item": ("Bell rope", "2d6")},
        ("The drowned abbey", "1d6"),
    ),
    "Fay": (
        "Pike",
        "An eel-catcher who has never paid a toll",
        "1d6 3d6 2d6 1d6 2d8 2d6",
        {"skill": ("Boating", "2d8"), "item": ("Patched punt", "1d8")},
        ("Grandmother Sedge", "2d6"),
    ),
}


def build(host: User) -> Stage:
    stage = Stage.found(
        host,
        game.KEY,
        "The Drowned Road",
        "For the first time in sixty years the fen is draining, and the old king's road is coming "
        "up out of the mud. Everyone wants what lies at the far end. You have a head start.",
    )
    _cast(stage)
    _factions(stage)
    _first_night(stage)
    _second_night(stage)
    return stage


def _cast(stage: Stage) -> None:
    for player, (name, concept, stats, slots, relationship) in CAST.items():
        sheet = dict(zip(map(str.lower, STATS), stats.split(), strict=True))
        for slot, (source, dice) in {**slots, "relationship": relationship}.items():
            sheet |= {slot: source, f"{slot}_dice": dice}
        stage.do(stage.seat(player), "rolldown_character_add", name=name, concept=concept, **sheet)


def _factions(stage: Stage) -> None:
    gm, secret = stage.gm, stage.secret
    company = stage.do(
        gm,
        "faction_add",
        name=secret("The Honourable Drainage Company"),
        leader=secret("Director Quill"),
        arc=secret("Sell the fen before it floods again"),
        step=secret("Hide the cracks in the great sluice"),
        portent="The great sluice is freshly painted. Nobody may go near enough to admire it.",
        people="Diggers",
        people_dice="3d6",
        means="Shareholders' gold",
        means_dice="2d8",
        sway="Royal charter",
        sway_dice="1d8",
    )
    stage.do(
        gm,
        "faction_step_add",
        arc=company.actor.arcs.get(),
        step=secret("Auction the land to settlers"),
        portent="Families are arriving with handcarts, and deeds to fields that are still wet.",
    )
    choir = stage.do(
        gm,
        "faction_add",
        name=secret("The Choir Below"),
        leader=secret("The Abbess Under Water"),
        arc=secret("Call the water home"),
        step=secret("Raise the abbey's sunken bell"),
        portent="At dusk a bell tolls, far out on the fen, where there is no tower.",
        people="Drowned monks",
        people_dice="3d8",
        means="Reliquaries",
        means_dice="1d10",
        sway="Old superstitions",
        sway_dice="2d4",
    )
    stage.do(
        gm,
        "faction_step_add",
        arc=choir.actor.arcs.get(),
        step=secret("Lure a living ringer to the tower"),
        portent="Wet footprints circle the camp, and stop beside Brother Osk's blanket.",
    )
    stage.do(gm, "clock_add", name=secret("The sluice gives way"), segments=12, shown="secret")


def _first_night(stage: Stage) -> None:
    gm = stage.gm
    stage.do(gm, "night_start", here=stage.players)
    stage.do(gm, "clock_add", name="Reach the ninth milestone", segments=8, shown="public")
    stage.do(gm, "clock_add", name="Daylight", segments=4, shown="public")
    check = stage.do(
        stage.players[0],
        "check_roll",
        faces=(6, 4, 2, 8, 5, 1, 3),
        actor=stage.find(Actor, record__name="Maren Holt"),
        intent="Find the line of the road under the mud",
        stat=stage.find(Pool, name="Wits", actor__record__name="Maren Holt"),
        skill=stage.find(Pool, name="Surveying"),
        item=stage.find(Pool, name="Sounding pole"),
        clock=stage.find(Clock, name="Reach the ninth milestone"),
    )
    stage.do(stage.players[0], "check_settle", check=check)
    stage.do(gm, "draft_accept", draft=stage.end_night())
    stage.do(gm, "portent_reveal", portent=Portent.visible_to(gm).first())


def _second_night(stage: Stage) -> None:
    gm, (dev, eli, fay) = stage.gm, stage.players
    stage.do(gm, "night_start", here=[dev, eli])
    stage.do(gm, "chat_say", text="The causeway ends at a gatehouse, sunk to its arrow slits.")
    stage.do(dev, "chat_say", text="That wasn't on my survey. I'd have remembered the gargoyles.")
    stage.do(gm, "chat_say", text="You know this door. You used to lock it.", to=eli)
    stage.do(fay, "dice_roll", text="2d6 + 3 eels for supper", faces=(4, 5))
    stage.amend("difficulty_set", "difficulty", stage.find(Difficulty), target=9)
    stage.do(
        eli,
        "check_roll",
        faces=(7, 5, 8, 10, 4, 1),
        actor=stage.find(Actor, record__name="Brother Osk"),
        intent="Haul the portcullis up out of the silt",
        stat=stage.find(Pool, name="Might", actor__record__name="Brother Osk"),
        skill=stage.find(Pool, name="Hauling"),
        item=stage.find(Pool, name="Bell rope"),
    )
