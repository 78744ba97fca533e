"""A check is declared, rolled, grouped and settled. Importing its commands registers them."""

from . import calling, grouping, rolling, ruling, settling
from .calling import call_for

__all__ = ["call_for", "calling", "grouping", "rolling", "ruling", "settling"]
