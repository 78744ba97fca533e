from characters.reforged.loops.models import Loop

WORDS = {
    "": "Agent",
    "_hook": "A photo",
    "_edge": "Sharpshooter",
    "_source": "Harm",
    "_reset": "Bed",
}
OTHER_WORDS = {"": "Glitch", "_hook": "Cold", "_edge": "Slow", "_source": "Warmth", "_reset": "Tea"}


def make_character(table, seat, name="Drake"):
    """Sleeper 4 dice, Awakened 2, and both Sources at 3."""
    words = {f"sleeper{part}": word for part, word in WORDS.items()}
    words |= {f"awakened{part}": word for part, word in OTHER_WORDS.items()}
    return table.do(seat, "reforged_character_add", name=name, split=1, **words)


def sleeper(character):
    return Loop.objects.get(holder=character, kind="sleeper")
