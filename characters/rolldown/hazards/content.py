from characters.rolldown.compendium.tables import Need, Take, entry, register

from .models import Hazard

DAILY = {"period": "day", "recovery": "day"}

register(
    Hazard,
    icon="triangle-alert",
    needs=[Need("SET-10", "Hazards, as growing debuffs")],
    takes=[Take("Expose", "hazard_expose", "hazard")],
    book=[
        entry(
            "Exhaustion",
            "Comes of a failed forced march. A night's sleep eases it after a day without one, and "
            "complete rest eases it twice as fast after any day.",
            need="rest",
            remedy="A long rest",
            **DAILY,
        ),
        entry(
            "Hunger",
            "A step for every second day with nothing to eat, or every third on half rations.",
            need="food",
            remedy="A full day's food for each step",
            **DAILY,
        ),
        entry(
            "Thirst",
            "Begins after a dry day, or half of one in the heat, and then takes two steps a day.",
            need="water",
            remedy="Half a day with water for each step",
            **DAILY,
        ),
        entry("Illness", "What bad water leaves behind.", remedy="Care and clean water", **DAILY),
        entry(
            "Suffocating",
            "Under water, in smoke or with a hand round the throat.",
            period="round",
            onset=7,
            recovery="round",
            remedy="Air",
            knocks_out=True,
        ),
        entry("Hypothermia", "Cold, without the clothes for it.", onset=9, remedy="Warmth"),
        entry("Heat Stroke", "Sun or furnace, with no shelter.", onset=9, remedy="Shade and water"),
        entry("Poisoned", "Fumes or spores, an hour at a time.", remedy="Clean air"),
        entry(
            "Irradiated",
            "Leaving stops it getting worse. Only medicine makes it better.",
            recovery="day",
            remedy="Distance, and then treatment",
            untreated=True,
        ),
    ],
    starter=[
        entry(
            "Salt-blind",
            "Noon on the Pans, with nothing over the eyes.",
            onset=7,
            stat="Wits",
            remedy="A dark tent",
        ),
        entry(
            "The Undertow",
            "Near the Drop, the missing sea pulls at the blood.",
            remedy="Higher ground",
            **DAILY,
        ),
    ],
)
