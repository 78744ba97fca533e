from characters.rolldown.compendium.tables import Need, Take, register

from .bestiary import STARTER, SUMMONS
from .models import Creature

register(
    Creature,
    icon="skull",
    needs=[
        Need("SET-9", "Simplified enemies", simplified=True),
        Need("SET-9", "Major threats, with full stats", simplified=False),
        Need("SET-9", "NPCs by role", role=Creature.Role.NPC),
    ],
    takes=[Take("Bring into a fight", "enemies_add", "only")],
    book=SUMMONS,
    starter=STARTER,
)
