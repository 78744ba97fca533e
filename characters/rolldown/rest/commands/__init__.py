from . import camp, evening, short

__all__ = ["camp", "evening", "short"]
