from characters.rolldown.compendium.tables import Need, Take, entry, register
from characters.rolldown.magic.models import Spell, Teacher, Tome

from . import book, starter

register(
    Spell,
    icon="sparkles",
    needs=[
        Need("SET-4", "Spells, with their components", optional=True, divine=False),
        Need("SET-4", "Miracles, and who grants them", optional=True, divine=True),
    ],
    takes=[Take("Study", "study_begin", "spell"), Take("Grant", "spell_grant", "spell")],
    card="rolldown/magic/card.html",
    book=book.SPELLS,
    starter=starter.SPELLS,
)
register(
    Tome,
    icon="book-marked",
    needs=[Need("SET-4", "Tomes", optional=True)],
    takes=[Take("Acquire", "tome_acquire", "tome")],
    book=[
        entry("Common Spellbook", "A copy of a copy. Up to 100 coin.", dice="1d6", price=50),
        entry("Well-Written Grimoire", "Clear, and indexed. Up to 1,000.", dice="2d6", price=500),
        entry(
            "Master's Notes", "The margins are the best of it. Up to 5,000.", dice="2d8", price=2000
        ),
        entry("Ancient Artifact", "Won, never bought, and hard going.", dice="3d8", archaic=True),
    ],
)
register(
    Teacher,
    icon="graduation-cap",
    needs=[Need("SET-4", "Teachers", optional=True)],
    takes=[Take("Study with", "study_begin", "teacher")],
    book=[
        entry("Hedge Wizard", "Self-taught, and glad of the company.", dice="1d6", fee=10),
        entry("Guild Instructor", "Keeps hours, and may ask for dues.", dice="2d8", fee=50),
        entry("Archmage Mentor", "The fee is the least of what is owed.", dice="3d10", fee=200),
    ],
)
