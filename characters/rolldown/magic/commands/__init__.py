from . import casting, channels, learning, spellbook, workings

__all__ = ["casting", "channels", "learning", "spellbook", "workings"]
