from .base import DiceField, Entry, Hidden, Part, SecretEntry

__all__ = ["DiceField", "Entry", "Hidden", "Part", "SecretEntry"]
