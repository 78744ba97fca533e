from .content import Spell, Teacher, Tier, Tome
from .play import Channel, Known, Study, Working

__all__ = ["Channel", "Known", "Spell", "Study", "Teacher", "Tier", "Tome", "Working"]
