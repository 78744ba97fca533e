from typing import Any

from characters.rolldown.compendium.models import DeathRule, Guidance, Hook, Place, Size
from characters.rolldown.compendium.tables import Need, Shipped, Take, entry, register
from characters.rolldown.gear.rules import QUALITIES

HAMLET, TOWN, CITY = Size.values
# Each is listed under both of its ends.
ROADS = [
    ("Lastquay", "Gannet Light", 1, "Plains"),
    ("Lastquay", "The Sump", 2, "Swamp"),
    ("Gannet Light", "The Pans", 1, "Desert"),
    ("Gannet Light", "The Wrackwood", 2, "Forest"),
    ("Gannet Light", "Hulk", 4, "Desert"),
    ("The Wrackwood", "The Combs", 2, "Hills"),
    ("The Combs", "Hulk", 2, "Hills"),
    ("The Sump", "Hulk", 5, "Swamp"),
    ("Hulk", "The Drop", 6, "Desert"),
]


def place(name: str, description: str, **more: Any) -> Shipped:
    routes = [
        {"to": far if name == near else near, "days": days, "terrain": terrain}
        for near, far, days, terrain in ROADS
        if name in (near, far)
    ]
    return entry(name, description, routes=routes, **more)


register(
    Place,
    icon="map",
    needs=[
        Need("SET-7", "Cities, regions and nations"),
        Need("SET-7", "Travel times", routes__archived=False),
        Need("SET-3", "Markets, from hamlet to city", market__isnull=False),
    ],
    takes=[Take("The party is here", "market_set", "place")],
    starter=[
        place("Aldrath", "A great naval power, as it will tell you.", kind="nation"),
        place(
            "Lastquay",
            "The capital's port. The harbour wall is now a cliff, with a stair down it and a toll "
            "on the stair. The harbourmaster still posts arrivals.",
            market=CITY,
        ),
        place(
            "Gannet Light",
            "A lighthouse on a sudden hill, with the last honest well. Sign the book going out, "
            "and cross your name off coming home.",
            market=HAMLET,
        ),
        place(
            "Hulk",
            "Two fleets sank each other here, and make a town of three thousand. Nothing is "
            "level, and which side's ship you live in still matters.",
            market=TOWN,
        ),
        place(
            "The Pans",
            "White, flat and four days wide. Travel by night, and do not walk toward the lakes.",
            kind="region",
            terrain="Desert",
        ),
        place(
            "The Wrackwood",
            "Kelp that dried standing up. It creaks, it shades, and things still drift in it.",
            kind="region",
            terrain="Forest",
        ),
        place(
            "The Combs",
            "Reefs, as hills: a pair of boots a week. Every hole had an eel, and most still do.",
            kind="region",
            terrain="Hills",
        ),
        place(
            "The Sump",
            "Where the rivers end up, having nowhere else to go. Water for the taking, and fever.",
            kind="region",
            terrain="Swamp",
        ),
        place(
            "The Drop",
            "The edge of the shelf: two miles down into haze. On still nights there is a sound.",
            kind="landmark",
            terrain="Mountains",
        ),
    ],
)

register(
    Hook,
    icon="anchor",
    needs=[
        Need("SET-11", "Adventure hooks", kind="adventure"),
        Need("SET-11", "Opening scenes", kind="opening"),
        Need("SET-11", "Why the party stays together", kind="bond"),
    ],
    takes=[Take("Offer it to the table", "hook_offer", "hook")],
    starter=[
        entry(
            "Wet boots",
            "You wake on the Pans, a day from any well, in an inch of salt water. By the time "
            "that you have shouted, it has gone. One of your packs has gone with it.",
            kind="opening",
            truth="High tide, to the minute. The pack lies two miles seaward, neatly unpacked.",
        ),
        entry(
            "The toll stair",
            "You are halfway down Lastquay's stair when the man ahead sits, hands you a ship's "
            "key, and dies. The people behind you saw.",
            kind="opening",
            truth="It opens the pay chest of the Constance. He drowned, and his clothes are dry.",
        ),
        entry(
            "Equal shares",
            "Each of you owns a share in one salvage claim, and it is void unless all of you "
            "stand on the deck together by midsummer.",
            kind="bond",
            truth="The clerk sold the same claim to a second crew.",
        ),
        entry(
            "One page of the book",
            "Everyone on one page of the book at Gannet Light is still out there. Each of you "
            "loved one of them.",
            kind="bond",
            truth="They are alive, below the Drop, and building a quay.",
        ),
        entry(
            "The light that moved",
            "Three caravans have followed Gannet Light at night and arrived somewhere else. The "
            "keeper offers 60 in coin to have her name cleared.",
            truth="An anglerfish the size of a chapel has learned the pattern of the lamp.",
        ),
        entry(
            "Caulking",
            "Someone is buying every barrel of pitch in Hulk, at any price, and wants guards.",
            truth="The mayor believes the tide tables. She can float one ship, for two hundred.",
        ),
        entry(
            "A sweet well",
            "A Panfolk child is selling fresh water at half the Crown's price, and will not say "
            "where from. The Crown would like it found. So would her mother.",
            truth="It melts from an iceberg buried in salt. Something is thawing out of it.",
        ),
        entry(
            "Overdue",
            "The harbourmaster has posted the Marigold as arriving on Thursday. She sailed the "
            "night before the Ebb, and has never been found.",
            truth="She is coming, under sail, ten fathoms above the ground. Her crew know nothing.",
        ),
    ],
)

register(
    DeathRule,
    icon="skull",
    needs=[Need("SET-11", "Death, resurrection and replacement")],
    takes=[Take("Record a death", "death_record", lambda each: {})],
    card="rolldown/compendium/cards/death_rule.html",
    starter=[
        entry(
            "What the salt keeps",
            "Nothing rots on the seabed. Carry your dead to a drowned saint's chapel with enough "
            "water to cover them, and they may sit up. They will always be a little damp.",
            legacy=50,
            raising_price=300,
            arrival="Nobody is left to walk alone. The next stranger you meet is owed a drink "
            "and a place in the line.",
        )
    ],
)

register(
    Guidance,
    icon="scroll-text",
    needs=[
        Need("SET-4", "Who may cast, and what people think", optional=True, subject="magic"),
        Need("SET-4", "Spell components and their cost", optional=True, subject="components"),
        Need("SET-4", "Gods, their favour and how it differs", optional=True, subject="gods"),
        Need("SET-9", "Scaling a threat", subject="threats"),
        Need("SET-9", "Inventing someone quickly", subject="people"),
        Need("SET-11", "What characters do here", subject="adventures"),
        Need("SET-11", "How fast they grow", subject="progression"),
    ],
    book=[
        entry(
            "Equipment quality",
            "An item's dice, when it is in full repair. Gear never improves: replace it.\n\n"
            + "\n".join(f"{dice}: {quality}" for dice, quality in QUALITIES.items()),
            subject="equipment",
        )
    ],
    starter=[
        entry(
            "The Ebb",
            "Forty years ago the sea went out one morning and did not come back. Aldrath's "
            "harbours look down on a thousand miles of seabed, and on every ship that ever sank."
            "\n\nYou are among those who walk out: for salvage, for water, or after someone who "
            "went first. The trip is the danger, and what lived in the sea has learned to do "
            "without it.\n\nThis spring, the old tide tables started being right again.",
            subject="adventures",
        ),
        entry(
            "What the water left",
            "Anyone can learn magic, and most would prefer that you learned it elsewhere. Saltwork "
            "is a trade, licensed in Lastquay. Tidecalling is blamed for the Ebb by half of the "
            "coast, and begged to undo it by the rest.",
            subject="magic",
        ),
        entry(
            "Salt and seawater",
            "A spell needs only a pinch of salt, which is free. A vial of the old sea, at 60 in "
            "coin, adds its dice to a casting until it is used up.",
            subject="components",
        ),
        entry(
            "The drowned saints",
            "Marl of the Nets finds things, Osk the Bailer puts off the worst, and Little Anne "
            "brings people home, in some condition. A saint is a relationship: add its dice to a "
            "Divine casting, with Presence. Favour lasts while you bury the drowned and refuse "
            "nobody a drink.",
            subject="gods",
        ),
        entry(
            "Deeper is worse",
            "Within a day of a lighthouse, set one small enemy against each character. Beyond "
            "Hulk, double them or give them a leader with full stats. Below the Drop, use one "
            "thing that they should run from. Any fight is harder on the last day's water.",
            subject="threats",
            secret=True,
        ),
        entry(
            "A stranger in a minute",
            "Name them for part of a ship: Tiller, Strake, Mizzen, Orlop, Fid. Decide how many "
            "days' water they have, and whether they want the sea back. Give them 2d6 at their "
            "trade and 1d4 at the rest.",
            subject="people",
            secret=True,
        ),
        entry(
            "How far you will get",
            "At 2 to 4 XP a night, a new crew can manage Gannet Light and the Wrackwood. Ten "
            "nights in, Hulk knows your names. Give it twenty-five before you try the Drop.",
            subject="progression",
        ),
    ],
)
