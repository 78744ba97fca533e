from . import casting, channels, healing, learning, spellbook, workings

__all__ = ["casting", "channels", "healing", "learning", "spellbook", "workings"]
