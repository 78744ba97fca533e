from characters.rolldown.compendium.tables import Need, Take, entry, register

from .models import Terrain

register(
    Terrain,
    icon="mountain",
    needs=[Need("SET-10", "Terrain and its conditions")],
    takes=[Take("Travel", "journey_begin", "terrain")],
    # The foraging targets are the rulebook's (TRV-8), but for hills and swamp. The rest is ours.
    book=[
        entry(
            "Farmland",
            "Hedges, wells and someone to ask.",
            forage=7,
            water="clean",
            site="friendly",
        ),
        entry("Forest", "Deep, green and well stocked.", forage=7, water="clean"),
        entry("Plains", "Open grass, and a long way between rivers.", forage=9),
        entry("Light forest", "Thin woods and scrub.", forage=9, water="clean"),
        entry("Hills", "Up and down, with the water at the bottom.", forage=9),
        entry("Mountains", "What there is to eat is out of reach.", forage=9, water="clean"),
        entry("Jungle", "Plenty of everything, little of it safe.", forage=9, water="doubtful"),
        entry("Swamp", "Water on every side, to be boiled.", forage=9, water="doubtful"),
        entry("Desert", "Carry what you mean to drink.", forage=11, hot=True),
        entry("Tundra", "Lichen, wind and frozen ground.", forage=11),
        entry("Wasteland", "Whatever lives here is hunting.", forage=13, site="hostile"),
    ],
)
