from . import arcs, goals, purchases

__all__ = ["arcs", "goals", "purchases"]
