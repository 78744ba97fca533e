class Refused(Exception):
    """The rules or the state of play say no. The message is shown to whoever asked."""
