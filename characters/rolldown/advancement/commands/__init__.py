from . import arcs, awards, purchases

__all__ = ["arcs", "awards", "purchases"]
