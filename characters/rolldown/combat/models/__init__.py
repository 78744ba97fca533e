from .bestiary import Creature, CreatureAttack, CreatureDice
from .enemies import Block, Enemy, Shown, Strike, block_of, simplified
from .fights import UNDER_WAY, Combatant, Fight, Harm, Side

__all__ = [
    "UNDER_WAY",
    "Block",
    "Combatant",
    "Creature",
    "CreatureAttack",
    "CreatureDice",
    "Enemy",
    "Fight",
    "Harm",
    "Shown",
    "Side",
    "Strike",
    "block_of",
    "simplified",
]
