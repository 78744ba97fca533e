class Refused(Exception):
    """The rules or the state of play say no. The message is shown to whoever asked."""


class Overridable(Refused):
    """A refusal by a rule of the game, which the GM who met it may set aside."""
