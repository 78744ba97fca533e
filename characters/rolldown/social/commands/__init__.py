from . import evidence, speaking, staging

__all__ = ["evidence", "speaking", "staging"]
