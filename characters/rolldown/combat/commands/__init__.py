"""Importing a fight's commands registers them."""

from . import attacks, damage, enemies, initiative, mustering, turns

__all__ = ["attacks", "damage", "enemies", "initiative", "mustering", "turns"]
