"""The one exception that users are meant to see."""


class ScopaError(Exception):
    """The job could not be done. The message says why, in words fit for the user."""
