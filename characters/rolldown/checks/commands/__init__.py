"""A check is declared, rolled, grouped and settled. Importing its commands registers them."""

from . import answering, calling, grouping, rolling, ruling, settling
from .calling import call_for

__all__ = ["answering", "call_for", "calling", "grouping", "rolling", "ruling", "settling"]
