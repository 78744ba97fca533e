"""The one way in which a typed roll fails."""


class NotationError(ValueError):
    """A refused roll. The message is for the player: what is wrong, and what to type instead."""
