from functools import partial
from typing import Any

from characters.rolldown.compendium.models import Currency, Item, Size
from characters.rolldown.compendium.tables import Need, Shipped, Take, entry, register

HAMLET, TOWN, CITY = Size.values


def item(
    kind: str, name: str, dice: str, price: int | None, sold_in: int, text: str, **more: Any
) -> Shipped:
    return entry(name, text, kind=kind, dice=dice, price=price, sold_in=sold_in, **more)


weapon, armour, tool, gear, consumable, material, service = (
    partial(item, kind) for kind in Item.Kind.values
)

# The dice are the rulebook's (CRAFT-2, CRAFT-3). It names no prices, so those are ours.
TOOLS_AND_MATERIALS = [
    tool("Improvised tools", "1d4", 0, HAMLET, "Whatever was lying about."),
    tool("Basic toolkit", "2d4", 8, HAMLET, "Goes anywhere, and does most things badly."),
    tool(
        "Professional workshop", "2d6", 120, TOWN, "A room fitted out for one trade. It stays put."
    ),
    tool("Master's workshop", "2d8", 600, CITY, "Wants for nothing. It stays put."),
    tool("Legendary forge", "3d8", None, CITY, "Ancient or holy, and never anywhere convenient."),
    material("Scrap materials", "1d4", 1, HAMLET, "It was something else once."),
    material("Common materials", "2d4", 4, HAMLET, "What any trader has in."),
    material("Quality materials", "2d6", 12, TOWN, "From someone with a name to keep."),
    material("Superior materials", "2d8", 40, CITY, "Rare, and without a flaw."),
    material("Exotic materials", "2d10", 150, CITY, "Magical, or from very far away."),
    material("Legendary materials", "3d10", None, CITY, "Won by a quest or an arc."),
]

THE_EBB = [
    weapon("Belaying pin", "1d4", 1, HAMLET, "There are millions, and nothing left to belay."),
    weapon("Gutting knife", "2d4", 3, HAMLET, "Out of work for forty years, and keen."),
    weapon("Sling", "2d4", 2, HAMLET, "The whole seabed is ammunition."),
    weapon("Gaff", "1d6", 6, HAMLET, "A hook on a pole. Pulls down riders and rigging alike."),
    weapon("Boarding axe", "1d6", 10, HAMLET, "Opens hatches, and arguments."),
    weapon("Cutlass", "2d6", 25, TOWN, "Navy surplus. All of the navy is surplus."),
    weapon("Kelpwood bow", "2d6", 25, TOWN, "Black and springy. Smells of low tide in the wet."),
    weapon("Harpoon", "1d8", 35, TOWN, "Still used on much the same animals."),
    weapon("Whaler's crossbow", "2d8", 120, CITY, "Unbolted from a bow rail. Mind your thumbs."),
    weapon("The Admiral's sabre", "1d10", None, CITY, "Went down with him. Has never rusted."),
    armour("Sailcloth jack", "2d4", 6, HAMLET, "Eleven layers, quilted. Cool for what it is."),
    armour("Hatch-cover shield", "1d6", 8, HAMLET, "Comes with its own handle."),
    armour("Sharkskin coat", "2d6", 30, TOWN, "Smooth one way. People grab it the other."),
    armour("Crab-shell cuirass", "1d8", 45, TOWN, "From one crab. Think about that."),
    armour("Diver's brass", "2d8", 150, CITY, "Proof against nearly everything but noon."),
    tool("Pry bar", "1d6", 4, HAMLET, "The wrecker's key."),
    tool("Lockpicks", "2d6", 20, TOWN, "With a phial of oil, which does most of the work."),
    tool("Surgeon's roll", "2d6", 25, TOWN, "Needles, a saw and a strap to bite."),
    tool("Dew still", "1d6", 12, HAMLET, "Glass and canvas. Set it at dusk, and hope."),
    tool("Sextant", "1d8", 40, CITY, "The stars, at least, stayed where they were."),
    tool("Spyglass", "2d6", 30, TOWN, "On the Pans it shows you tomorrow's trouble."),
    gear("Rope and grapnel", "1d6", 4, HAMLET, "Twenty fathoms. Wreckers still count in them."),
    gear("Storm lantern", "1d6", 5, HAMLET, "For holds that have been dark a long time."),
    gear("Mud pattens", "2d4", 2, HAMLET, "Boards for the feet. Nobody laughs twice."),
    gear("Smoked goggles", "2d4", 3, HAMLET, "Salt blinds faster than snow."),
    gear("Sail tent", "1d6", 8, HAMLET, "Sleeps four, or shades six."),
    gear("Admiralty chart", "2d6", 20, TOWN, "Every sounding is now the height of a hill."),
    gear("Tide table", "1d4", 1, HAMLET, "Sold as kindling until this spring."),
    gear("Harbour finery", "2d6", 25, CITY, "Blue, with brass buttons. Opens doors uphill."),
    gear(
        "Listening shell", "1d10", None, CITY, "You can hear the sea in it. It is getting louder."
    ),
    consumable("Ship's biscuit", "", 1, HAMLET, "A day's food. Older than you.", rations=1),
    consumable("Keg of water", "", 2, HAMLET, "Three days, sealed at the well.", water=3),
    consumable("Wrecker's week", "", 10, TOWN, "Enough to get there.", rations=7, water=7),
    consumable("Kelp salve", "2d4", 4, HAMLET, "Add it to a roll to treat a wound or a burn."),
    consumable("Keeper's tea", "1d6", 3, HAMLET, "Add it to a roll to keep awake or keep going."),
    consumable(
        "Urchin antidote", "2d6", 12, TOWN, "Add it to a roll against venom. Lie down first."
    ),
    consumable("Signal rocket", "1d8", 8, TOWN, "Add it to a roll to be found, or to frighten."),
    consumable(
        "Vial of the old sea", "2d8", 60, CITY, "Add it to a casting. It sloshes twice a day."
    ),
    material("Kelpwood", "2d4", 3, HAMLET, "Light, dark and straight for forty yards."),
    material("Hull copper", "2d6", 12, TOWN, "Peeled off by the sheet."),
    material("Black coral", "2d10", 140, CITY, "Holds a spell the way wool holds water."),
    service("Hot meal and a hammock", "", 2, HAMLET, "One night. The water is extra."),
    service("A week's lodging", "", 10, TOWN, "A cabin with a door, on a slant."),
    service("A guide for a day", "", 3, HAMLET, "Paid on returning, by custom and good sense."),
    service("A surgeon's visit", "", 8, TOWN, "Twice that if you want them sober."),
    service("A bath", "", 15, CITY, "People will come to watch."),
]

register(
    Item,
    icon="backpack",
    needs=[
        Need("SET-2", "Weapons", kind="weapon"),
        Need("SET-2", "Armour", kind="armour"),
        Need("SET-2", "Tools and kits", kind="tool"),
        Need("SET-2", "Consumables", kind="consumable"),
        Need("SET-3", "Cost of living: meals, lodging and services", kind="service"),
    ],
    takes=[
        Take("Buy", "item_buy", "item", when=lambda each: each.price is not None),
        Take("Give", "item_give", "item", when=lambda each: each.kind != Item.Kind.SERVICE),
    ],
    card="rolldown/compendium/cards/item.html",
    book=TOOLS_AND_MATERIALS,
    starter=THE_EBB,
)

register(
    Currency,
    icon="coins",
    needs=[Need("SET-3", "Currency and denominations")],
    starter=[
        entry("Drip", "A fish scale stamped with a crown. Not worth writing down.", worth=0.1),
        entry(
            "Dipper", "The coin: a copper token, good for a long drink at any Crown well.", worth=1
        ),
        entry("Cask", "Silver, with a hole for the string.", worth=20),
        entry("Cistern", "A paper note. Few have seen one, and fewer have had change.", worth=500),
    ],
)
