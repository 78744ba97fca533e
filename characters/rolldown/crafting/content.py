from characters.rolldown.compendium.tables import Need, Take, entry, register

from .models import Recipe

register(
    Recipe,
    icon="anvil",
    needs=[Need("SET-2", "Things to craft", optional=True)],
    takes=[Take("Craft", "project_begin", "recipe")],
    book=[
        entry(
            "Leather armour repair",
            "An evening or two with an awl puts worn armour back to its best.",
            work="repair",
            dice="2d4",
            skill="Leatherworking",
            materials="Common materials",
            tools="Basic toolkit",
        ),
        entry(
            "Longsword",
            "A plain blade from good steel. Allow two or three nights at the forge.",
            dice="1d6",
            stat="Might",
            skill="Blacksmithing",
            materials="Quality materials",
            tools="Professional workshop",
        ),
        entry(
            "Chainmail",
            "Drawing the wire takes Might, and closing the rings takes Finesse.",
            dice="2d6",
            stat="Might",
            skill="Blacksmithing",
            materials="Superior materials",
            tools="Professional workshop",
        ),
        entry(
            "Flaming sword",
            "Star iron with a fire shut inside it. The flame is an effect, and adds no dice.",
            dice="2d8",
            effect="The blade burns, so its damage counts as fire",
            stat="Intellect",
            skill="Artifice",
            materials="Exotic materials",
            tools="Legendary forge",
            magical=True,
        ),
    ],
    starter=[
        entry(
            "Salt salve",
            "For cracked feet and worse. It keeps for a year and smells for two.",
            work="batch",
            dice="2d4",
            stat="Intellect",
            skill="Alchemy",
            materials="Common materials",
            tools="Basic toolkit",
        ),
        entry(
            "Copper sheathing",
            "Hull plate, cut small and riveted to a shield or a coat.",
            work="modify",
            product="Copper-sheathed shield",
            effect="Neither fire nor shipworm can harm it",
            dice="1d6",
            stat="Might",
            skill="Blacksmithing",
            tools="Basic toolkit",
        ),
    ],
)
