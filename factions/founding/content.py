from dataclasses import asdict

from characters.rolldown.compendium.tables import Need, Take, register

from .models import FactionTemplate
from .shipped.kinds import COMMON, EBB
from .shipped.samples import SAMPLES

register(
    FactionTemplate,
    icon="flag",
    needs=[Need("SET-8", "Factions, and common types of faction")],
    takes=[Take("Found it", "faction_found", "template")],
    book=[asdict(plan) for plan in (*COMMON, *SAMPLES)],
    starter=[asdict(plan) for plan in EBB],
)
