from bs4 import BeautifulSoup

from characters.reforged.actions.models import Stakes
from characters.reforged.loops.models import Loop
from characters.reforged.traces.models import Trace
from tests.table import client_for

WORDS = {
    "": "Agent",
    "_hook": "A photo",
    "_edge": "Sharpshooter",
    "_source": "Harm",
    "_reset": "Bed",
}
OTHER_WORDS = {"": "Glitch", "_hook": "Cold", "_edge": "Slow", "_source": "Warmth", "_reset": "Tea"}
THE_SHOT = (4, 1, 3, 6)  # Pool, Risk, Risk, Trace.
ONE_SHORT = (4, 4, 4, 1)


def make_character(table, seat, name="Drake"):
    """Sleeper 4 dice, Awakened 2, and both Sources at 3."""
    words = {f"sleeper{part}": word for part, word in WORDS.items()}
    words |= {f"awakened{part}": word for part, word in OTHER_WORDS.items()}
    return table.do(seat, "reforged_character_add", name=name, split=1, **words)


def sleeper(character):
    return Loop.objects.get(holder=character, kind="sleeper")


def group(table):
    return table.find(Loop, kind="group")


def chase_the_wraith(table):
    """Sam's Drake, in an Act, at Risk 2 and Cost 2."""
    table.drake = make_character(table, table.sam)
    table.do(table.gm, "act_begin", goal="Catch the Wraith")
    table.amend("stakes_set", "stakes", table.find(Stakes), risk=2)
    return table


def shoot(table, faces=THE_SHOT, trace="Sharpshooter", seat=None, **more):
    data = {"character": table.drake, "loop": sleeper(table.drake), "faces": faces} | more
    if trace:
        data["trace"] = Trace.objects.filter(room=table.room, phrase=trace).first()
    return table.do(seat or table.sam, "action_roll", **data)


def preview(table, seat, command, **data):
    sent = {name: getattr(value, "key", value) for name, value in data.items()}
    page = client_for(seat.user).post(table.url("preview", command), sent).text
    return " ".join(BeautifulSoup(page, "html.parser").get_text(" ").split())
