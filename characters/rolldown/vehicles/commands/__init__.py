"""Importing the vehicles' commands registers them."""

from . import driving, keeping, riding

__all__ = ["driving", "keeping", "riding"]
