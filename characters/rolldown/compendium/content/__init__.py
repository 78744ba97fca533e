"""The compendium's own tables, with the rulebook's samples and the starter setting, the Ebb."""

from . import goods, people, skills, world

__all__ = ["goods", "people", "skills", "world"]
