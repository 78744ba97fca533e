"""The starter setting's creatures. Loot and notes are for the GM."""

from typing import Any

from characters.rolldown.compendium.tables import Shipped, entry
from characters.rolldown.sheet.rules import STATS


def mook(
    name: str,
    description: str,
    initiative: str,
    to_hit: tuple[int, int],
    wounds: int,
    attacks: dict[str, tuple[int, int]],
    **more: Any,
) -> Shipped:
    """`to_hit` and each attack are a target and a minimum."""
    rows = [{"name": each, "target": t, "minimum": m} for each, (t, m) in attacks.items()]
    numbers = {"initiative": initiative, "target": to_hit[0], "minimum": to_hit[1]}
    return entry(name, description, wounds=wounds, attacks=rows, **numbers, **more)


def statted(
    name: str,
    description: str,
    stats: str,
    skills: dict[str, str],
    items: dict[str, str],
    attacks: dict[str, str],
    **more: Any,
) -> Shipped:
    """`stats` has the dice of all six, in order. Each attack says what it harms."""
    kinds = {"stat": dict(zip(STATS, stats.split(), strict=True)), "skill": skills, "item": items}
    sources = [
        {"kind": kind, "name": source, "dice": dice}
        for kind, named in kinds.items()
        for source, dice in named.items()
    ]
    rows = [{"name": each, "category": category} for each, category in attacks.items()]
    return entry(name, description, simplified=False, sources=sources, attacks=rows, **more)


STARTER = [
    mook(
        "Goblin",
        "They were living in the bilges when the sea left, and consider the wrecks theirs.",
        "3d6",
        (7, 0),
        2,
        {"Boathook": (7, 1)},
        loot="3 coin and someone else's spoon",
        notes="Runs once half of its friends are down.",
    ),
    mook(
        "Goblin bosun",
        "The one with the hat and the whistle.",
        "3d8",
        (7, 1),
        3,
        {"Cutlass": (7, 2), "Thrown bottle": (5, 2)},
        threat="serious",
        loot="12 coin and a silver whistle",
        notes="Will trade anything but the hat.",
    ),
    mook(
        "Water thief",
        "Follows a party for days, and comes at night with an awl and a bucket.",
        "3d6",
        (7, 0),
        1,
        {"Awl": (7, 1)},
        role="outlaw",
        loot="Two days' water",
        notes="Wants the skins, not a fight. Has people to bring them to.",
    ),
    mook(
        "Claim jumper",
        "A wrecker who lets others do the finding.",
        "2d8",
        (7, 1),
        2,
        {"Pry bar": (7, 2), "Crossbow": (9, 1)},
        role="outlaw",
        loot="8 coin and a forged claim",
        notes="Offers to split the haul when it goes badly.",
    ),
    mook(
        "Dust crab",
        "As wide as a door, and buried to the eyes in the path.",
        "2d4",
        (9, 0),
        2,
        {"Claw": (7, 1)},
        role="beast",
        loot="Three days' rations, if cooked soon",
        notes="Goes for ankles, and does not chase.",
    ),
    mook(
        "Gull mob",
        "Forty years without fish has made them practical.",
        "4d6",
        (5, 1),
        2,
        {"Beaks": (5, 2)},
        role="beast",
        notes="Scatters from fire. Thrown food buys a round.",
    ),
    mook(
        "Walking eel",
        "It crosses the Sump on its fins, about as fast as you do.",
        "3d8",
        (7, 1),
        2,
        {"Bite": (7, 2)},
        role="beast",
        threat="serious",
        loot="A skin worth 10 coin",
        notes="Holds on, and backs towards the nearest mud.",
    ),
    mook(
        "Salt-cured sailor",
        "Drowned long ago, dried since, and still on watch.",
        "2d4",
        (5, 1),
        3,
        {"Belaying pin": (7, 1)},
        loot="A gold earring worth 6 coin",
        notes="Stands down if relieved in the proper form.",
    ),
    mook(
        "Kelp strangler",
        "Not all of the Wrackwood is dead.",
        "2d6",
        (7, 1),
        4,
        {"Fronds": (9, 1), "Squeeze": (7, 3)},
        threat="serious",
        loot="20 coin, among the roots and the boots",
        notes="Squeezes whoever the fronds last hit.",
    ),
    mook(
        "False light",
        "An anglerfish the size of a barn, whose lamp passes for a lighthouse.",
        "2d6",
        (9, 1),
        6,
        {"Jaws": (9, 3), "Lure": (7, 2)},
        threat="deadly",
        loot="The lamp, which burns for a year",
        notes="The lure is resisted with Wits or Presence.",
    ),
    mook(
        "Harbour guard",
        "Guards a harbour that is now a cliff, and collects the mooring fees.",
        "2d6",
        (7, 1),
        2,
        {"Halberd": (7, 2)},
        role="npc",
        loot="4 coin and a receipt book",
        notes="Would rather fine you. Whistles up two more.",
    ),
    mook(
        "Water merchant",
        "Sells by the cup, and remembers every cup.",
        "2d4",
        (5, 0),
        1,
        {"Ladle": (5, 1)},
        role="npc",
        loot="40 coin and a ledger of debts",
        notes="Knows who has gone out, and with how much.",
    ),
    statted(
        "Captain Orsolya Venn",
        "Holds Hulk's best wreck, and means to be aboard when the sea returns.",
        "2d8 3d8 2d8 2d6 2d8 3d6",
        {"Fencing": "2d8", "Parry": "2d6", "Command": "2d8"},
        {"Sabre": "2d6", "Buff leather coat": "1d8"},
        {"Sabre": "physical", "Disarm": "equipment"},
        role="npc",
        threat="deadly",
        loot="Her sabre (2d6), and a tide table with next month marked",
        notes="Needs a crew more than she needs corpses. Gives quarter, and expects it.",
    ),
    statted(
        "Reef ogre",
        "Sat still so long in the Combs that the coral took.",
        "3d10 1d6 3d8 1d4 1d6 2d4",
        {"Brawling": "2d6"},
        {"Anchor club": "2d8", "Coral hide": "2d6"},
        {"Anchor": "physical, armour"},
        threat="deadly",
        loot="A pearl worth 60 coin, behind one ear",
        notes="Slow to start. Can be talked back to sleep.",
    ),
    statted(
        "Drowned cantor",
        "Sings the office of a saint that the sea took with it.",
        "1d6 2d6 2d6 2d8 2d8 3d8",
        {"Martial hymns": "2d8", "Warding defence": "2d6"},
        {"Bell staff": "1d8"},
        {"Dirge": "mental", "Water in the lungs": "Grit"},
        threat="serious",
        loot="A psalter, still wet",
        notes="Stops to listen if anyone sings the response.",
    ),
]

# What a Summoning Circle calls. The book gives the wounds and the attacks, and the rest is ours.
CALLED = "Whatever answered. Copy this, and give it a shape that suits the caster."
SUMMONS = [
    mook("Minor summons", CALLED, "2d6", (7, 0), 2, {"Claws": (7, 1)}),
    mook("Moderate summons", CALLED, "2d8", (7, 1), 4, {"Claws": (7, 2), "Spit": (9, 1)}),
    mook(
        "Major summons",
        CALLED,
        "3d8",
        (9, 1),
        6,
        {"Claws": (9, 2), "Its special power": (11, 2)},
        threat="serious",
    ),
    statted(
        "Elite summons",
        CALLED,
        "3d8 2d8 3d8 2d6 2d6 2d6",
        {"Brawling": "2d8"},
        {"Claws": "2d6"},
        {"Claws": "physical"},
        threat="serious",
    ),
    statted(
        "Legendary summons",
        CALLED,
        "4d10 3d10 4d10 3d8 3d8 3d10",
        {"Brawling": "3d10"},
        {"Claws": "3d8", "Hide": "2d8"},
        {"Claws": "physical, armour"},
        threat="deadly",
    ),
]
