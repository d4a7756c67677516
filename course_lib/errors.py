"""The errors whose messages are written for the user."""


class PuzzleError(ValueError):
    """A puzzle makes no sense as written. The message gives the cause and the place."""


class Refusal(Exception):
    """A command can't do as it was asked. The message says why, and what to do."""
