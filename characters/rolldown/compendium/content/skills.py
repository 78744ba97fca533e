from typing import Any

from characters.rolldown.advancement.commands.purchases import NEW_SKILL
from characters.rolldown.compendium.models import Language, Skill
from characters.rolldown.compendium.tables import Need, Shipped, Take, entry, register


def skill(name: str, stats: str, description: str, **more: Any) -> Shipped:
    stat, _, other = stats.partition(" ")
    return entry(name, description, stat=stat, other_stat=other, **more)


def school(name: str, stats: str, description: str, among: str) -> Shipped:
    return skill(
        name, stats, f"{description} From the list for settings with {among}.", casting=True
    )


ONE, FOUR, MANY = "one casting skill", "a few traditions", "many schools"

register(
    Skill,
    icon="graduation-cap",
    needs=[
        Need("SET-1", "Skills, and the stats that they pair with", casting=False),
        Need("SET-4", "Casting skills", optional=True, casting=True),
    ],
    takes=[Take("Learn", "xp_spend", lambda each: {"choice": NEW_SKILL, "skill": each.name})],
    book=[
        school("Magic", "Intellect Wits", "Any spell at all.", ONE),
        school("Arcane", "Intellect", "Spells got by study.", FOUR),
        school("Divine", "Presence", "Spells on loan from a god.", FOUR),
        school("Primal", "Wits", "Spells of weather, root and beast.", FOUR),
        school("Psionic", "Wits Presence", "What a mind can do unaided.", FOUR),
        school("Evocation", "Intellect", "Spells that burn and break.", MANY),
        school("Abjuration", "Intellect Presence", "Spells that keep harm out.", MANY),
        school("Illusion", "Wits Presence", "Spells that lie.", MANY),
        school("Necromancy", "Intellect Grit", "Spells for the dead, and from them.", MANY),
    ],
    starter=[
        skill("Swordplay", "Might Finesse", "Cutlass, sabre or anything else with one sharp side."),
        skill("Polearms", "Might", "Gaffs, harpoons and oars: keeping trouble at pole's length."),
        skill("Archery", "Finesse Wits", "Bows and slings. On the flats you can see it coming."),
        skill("Brawling", "Might Grit", "Fists, knees and furniture."),
        skill("Dodging", "Finesse Wits", "Being elsewhere by the time that it lands."),
        skill("Climbing", "Might Finesse", "Reefs, rigging and the wrong side of a hull."),
        skill("Endurance", "Grit", "One more mile, and then the one after."),
        skill("Sneaking", "Finesse Wits", "Crossing broken shell without a sound."),
        skill("Locks", "Finesse Intellect", "Strongboxes, most of them rusted shut on top of it."),
        skill("Lookout", "Wits", "Telling a mirage from a rider, in good time."),
        skill("Tracking", "Wits", "Salt keeps a footprint for a year. The art is dating it."),
        skill("Survival", "Wits Grit", "Seeps, dew and which of the crabs can be eaten."),
        skill(
            "Navigation", "Intellect Wits", "Reading a sea chart upside down, as a map of hills."
        ),
        skill("Riding", "Finesse Presence", "Horses, mules and whatever else will stand for it."),
        skill("Piloting", "Finesse Wits", "Wagons and land yachts, and stopping them."),
        skill("Salvage", "Wits Intellect", "Knowing which beam is holding the wreck up."),
        skill("Blacksmithing", "Might Intellect", "Making tools out of anchors."),
        skill("Leatherworking", "Finesse", "Hide, sharkskin and sailcloth, cut and stitched."),
        skill("Alchemy", "Intellect", "Stills, salves and what else can be got out of brine."),
        skill("Medicine", "Intellect Wits", "Stitches, splints and the right amount of water."),
        skill("Old lore", "Intellect", "What sank where, and what it was carrying."),
        skill("Haggling", "Presence Wits", "Walking away slowly enough to be called back."),
        skill("Persuasion", "Presence Intellect", "Bringing people round, with the truth."),
        skill("Lying", "Presence Wits", "Bringing people round."),
        skill("Command", "Presence Grit", "Being obeyed by the tired and the thirsty."),
        skill(
            "Tidecalling",
            "Presence Wits",
            "Reminding a place that it was once under water. Nobody starts out good at it.",
            casting=True,
            limit="2d6",
        ),
        skill(
            "Saltwork",
            "Intellect Grit",
            "Lines, circles and cures, drawn in what the sea left.",
            casting=True,
        ),
    ],
)

register(
    Language,
    icon="languages",
    needs=[Need("SET-7", "Languages, and who speaks them")],
    takes=[Take("Add to a sheet", "language_learn", "language")],
    starter=[
        entry(
            "Quay",
            "The common speech. Half of its sayings are about boats, and the young use them wrong.",
            speakers="Everyone",
        ),
        entry(
            "Flags",
            "The navy's signals, kept up with shirts and mirrors.",
            speakers="Lightkeepers and caravan scouts",
            effect="Talk to anyone in sight, however far.",
        ),
        entry(
            "Pan",
            "Spoken with the lips nearly shut, to save water.",
            speakers="Panfolk, and those who trade with them",
            effect="Panfolk will tell you where a well is.",
        ),
        entry(
            "Sounding",
            "Long, low and made for water. In air it carries about a yard.",
            speakers="The Stranded, and some things that were never people",
            effect="Read what is carved below the Drop.",
        ),
    ],
)
