"""Asking for a forecast, and trying changes on a copy of its world. No play state is touched."""

from . import asking, ledger, turns

__all__ = ["asking", "ledger", "turns"]
