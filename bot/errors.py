"""The failures that `bot` tells people about."""


class SetupError(Exception):
    """A command cannot go on. The message names the cause for the operator."""


class TurnError(Exception):
    """A turn could not be finished, and none of it counts."""


class ForeignButtonError(Exception):
    """In a group, someone pressed a button that is another member's."""
