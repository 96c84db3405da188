"""The failure that the command line prints as one line."""


class ModeratorError(Exception):
    """Something the user can mend; the message names the cause."""
