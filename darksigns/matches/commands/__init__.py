from . import gathering, playing

__all__ = ["gathering", "playing"]
