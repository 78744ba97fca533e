from .content import Spell, Teacher, Tier, Tome
from .play import Channel, Healing, Known, Study, Working

__all__ = ["Channel", "Healing", "Known", "Spell", "Study", "Teacher", "Tier", "Tome", "Working"]
