from .base import DiceField, Entry, Hidden, Part, SecretEntry
from .goods import Currency, Item, Size
from .people import Ancestry, Archetype, ArcPattern, Background, Language, Skill, Start
from .play import Death, Lead, Market
from .world import DeathRule, Guidance, Hook, Place, Route

__all__ = [
    "Ancestry",
    "ArcPattern",
    "Archetype",
    "Background",
    "Currency",
    "Death",
    "DeathRule",
    "DiceField",
    "Entry",
    "Guidance",
    "Hidden",
    "Hook",
    "Item",
    "Language",
    "Lead",
    "Market",
    "Part",
    "Place",
    "Route",
    "SecretEntry",
    "Size",
    "Skill",
    "Start",
]
