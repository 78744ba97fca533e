from . import journeys, supplies

__all__ = ["journeys", "supplies"]
