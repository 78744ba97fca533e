from typing import Any

from characters.rolldown.compendium.models import Ancestry, Archetype, ArcPattern, Background, Start
from characters.rolldown.compendium.tables import Need, Shipped, Take, entry, register

BUILDER = "rolldown_character_add"


def ancestry(name: str, description: str, steps: dict[str, int], **more: Any) -> Shipped:
    adjustments = [{"stat": stat, "steps": by} for stat, by in steps.items()]
    return entry(name, description, adjustments=adjustments, **more)


def background(name: str, description: str, *kit: str, **more: Any) -> Shipped:
    return entry(name, description, belongings=[{"item": item} for item in kit], **more)


def arc(name: str, *steps: str) -> Shipped:
    return entry(
        name, **dict(zip(("opening", "middle", "climax", "resolution"), steps, strict=True))
    )


def ready_made(name: str, skills: dict[str, str], items: dict[str, str], **more: Any) -> Shipped:
    lines = [
        {"kind": kind, "name": line, "dice": dice}
        for kind, rows in (("skill", skills), ("item", items))
        for line, dice in rows.items()
    ]
    return entry(name, lines=lines, **more)


register(
    Ancestry,
    icon="dna",
    needs=[Need("SET-5", "Ancestries")],
    takes=[Take("Make a character", BUILDER, "ancestry")],
    starter=[
        ancestry(
            "Quayborn",
            "From the old harbour towns, where every house faces a view that has gone.",
            {"Presence": 1},
            trait="Has a cousin in every port, and owes most of them a letter.",
        ),
        ancestry(
            "Panfolk",
            "Their grandparents walked out after the water, and did not see why they should stop.",
            {"Grit": 1},
            trait="Can smell fresh water a mile off, and tell whether it is owned.",
            language="Pan",
        ),
        ancestry(
            "Lightkin",
            "Raised up a lighthouse, four hundred steps from the nearest neighbour.",
            {"Wits": 1},
            trait="Sleeps in snatches, and wakes knowing the hour.",
            language="Flags",
        ),
        ancestry(
            "Stranded",
            "They lived down there, and were as surprised as anyone. The gills close up in time.",
            {"Might": 1},
            trait="Sees in near darkness, and always knows which way the sea went.",
            language="Sounding",
        ),
    ],
)

register(
    Background,
    icon="luggage",
    needs=[
        Need("SET-5", "Backgrounds, with their gear and ties"),
        Need("SET-3", "Starting wealth by background", money__isnull=False),
    ],
    takes=[Take("Make a character", BUILDER, "background")],
    starter=[
        background(
            "Wrecker",
            "You walk out, you find a ship, and you carry back what you can.",
            "Pry bar",
            "Rope and grapnel",
            money=20,
            contact="A partner who kept the chart",
            faction="The Velvet Guild",
        ),
        background(
            "Marine",
            "You swore to defend Aldrath at sea. Nobody has changed the wording.",
            "Boarding axe",
            "Sailcloth jack",
            money=15,
            contact="My old sergeant",
            faction="The Kingdom of Aldrath",
        ),
        background(
            "Caravan guard",
            "Six days beside a water cart, watching everyone, the driver included.",
            "Gaff",
            "Smoked goggles",
            money=20,
            contact="A carter who owes me her life",
            faction="The Iron Hawks",
        ),
        background(
            "Keeper's apprentice",
            "You trimmed the lamp for travellers, and wrote down those who did not come back.",
            "Storm lantern",
            "Keeper's tea",
            money=20,
            contact="The keeper of Gannet Light",
        ),
        background(
            "Shipowner's heir",
            "Your family has eleven ships, and can tell you exactly where each one is.",
            "Admiralty chart",
            money=45,
            contact="The family's creditor",
        ),
        background(
            "Pilgrim",
            "You are going to find the sea and ask it why.",
            "Dew still",
            "Sail tent",
            "Tide table",
            money=8,
            contact="A saint who answers sometimes",
        ),
    ],
)

register(
    Start,
    icon="footprints",
    needs=[Need("SET-6", "Starting XP, wealth, relationships and first arc")],
    card="rolldown/compendium/cards/start.html",
    book=[entry("Standard start", "The rulebook's XP, and a pack that lasts a few days.")],
)

register(
    ArcPattern,
    icon="route",
    needs=[Need("SET-11", "Suggested first arcs")],
    takes=[Take("Begin this arc", "arc_begin", lambda each: {"title": each.name})],
    book=[
        arc(
            "Revenge",
            "Put a name to the one who wronged me",
            "Run them to ground",
            "Accuse them where everyone can hear",
            "See them beaten or disgraced",
        ),
        arc(
            "Redemption",
            "Own up to someone I hurt",
            "Repay what can be repaid",
            "Stand and take what is coming to me",
            "Be let back in",
        ),
        arc(
            "Mastery",
            "Seek out a master, or the book they left",
            "Earn my place as a pupil",
            "Get through the hardest lesson",
            "Use it when everything depends on it",
        ),
        arc(
            "Mystery",
            "Notice what does not add up",
            "Get hold of one solid lead",
            "Learn what really happened",
            "Live with knowing",
        ),
        arc(
            "Leadership",
            "End up in charge",
            "Bring my people through a crisis",
            "Face down a rival for command",
            "Win their trust for good",
        ),
    ],
)

# All but the wizard spend exactly the rulebook's 30 XP.
register(
    Archetype,
    icon="user-round-check",
    needs=[Need("SET-6", "Ready-made characters", optional=True)],
    takes=[Take("Play this character", BUILDER, lambda each: {"ready": each.name})],
    book=[
        ready_made(
            "Soldier",
            {"Swordplay": "2d6"},
            {"Arming sword": "2d6", "Dented shield": "1d6"},
            character="Hale Corrigan",
            concept="A sergeant whose regiment marched off without her",
            might="2d6",
            grit="1d6",
            contact="Colonel Ashby",
            contact_dice="2d6",
            arc="Leadership",
        ),
        ready_made(
            "Scout",
            {"Archery": "2d4", "Tracking": "2d4"},
            {"Yew bow": "2d6", "Snares": "2d4"},
            character="Wren Tolliver",
            concept="A poacher who knows every path but the one home",
            finesse="1d6",
            wits="2d6",
            contact="My brother Col",
            arc="Revenge",
        ),
        ready_made(
            "Scholar",
            {"Old lore": "2d4", "Navigation": "1d4", "Alchemy": "1d4"},
            {"Commonplace book": "2d6", "Reading lamp": "1d6"},
            character="Isaude Venn",
            concept="A librarian in pursuit of one overdue book",
            intellect="2d8",
            contact="Provost Aldous",
            arc="Mystery",
        ),
        ready_made(
            "Rogue",
            {"Sneaking": "2d4", "Locks": "1d4", "Lying": "1d4"},
            {"Lockpicks": "2d6", "Boot knife": "2d4"},
            character="Nim Farthing",
            concept="A burglar who is trying to put things back",
            finesse="2d6",
            presence="1d6",
            contact="The widow I robbed",
            arc="Redemption",
        ),
        ready_made(
            "Healer",
            {"Medicine": "2d6"},
            {"Surgeon's roll": "2d6", "Walking staff": "1d6"},
            character="Tobit Marsh",
            concept="A horse doctor who is widening his practice",
            wits="1d6",
            grit="1d6",
            presence="1d6",
            contact="Old Mother Rue",
            contact_dice="2d6",
            arc="Mastery",
        ),
        ready_made(
            "Wizard",
            {},
            {},
            description="The rulebook's sample stats, fully rested. They cost 78 XP, so this one "
            "is for a GM to bring in, or for a campaign that starts high.",
            secret=True,
            character="Orrin Quill",
            concept="A formidable mind, carried about with some difficulty",
            might="2d4",
            finesse="2d6",
            intellect="3d8",
            wits="3d8",
            presence="2d6",
        ),
    ],
)
