"""The Drowned Road's three travellers: who they are, and how they grow."""

from characters.rolldown.sheet.rules import STATS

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


def cast(stage: Stage) -> None:
    for player, (name, concept, stats, slots, relationship) in CAST.items():
        sheet = dict(zip(map(str.lower, STATS), stats.split(), strict=True))
        for slot, (source, dice) in {**slots, "relationship": relationship}.items():
            sheet |= {slot: source, f"{slot}_dice": dice}
        stage.do(stage.seat(player), "rolldown_character_add", name=name, concept=concept, **sheet)


def grow_and_rest(stage: Stage) -> None:
    """Call it during a game night, while no roll is waiting."""
