"""How a long job tells what it is doing."""

from collections.abc import Callable

Progress = Callable[[str], object]  # hears the name of each step


def unheard(*told: object) -> None:
    """For a caller who does not listen."""
