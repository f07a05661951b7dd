"""The library's own errors. Bad arguments raise ValueError."""

from numbers import Integral


class CatalogueError(Exception):
    """A file or folder cannot be used, or holds too little. The message names the cause."""


class ExportError(Exception):
    """An upload cannot be used. The message names the cause, in words fit for a chat."""


def check_one_of(what: str, value: object, allowed: tuple[str, ...]) -> None:
    if value not in allowed:
        raise ValueError(f"The {what} must be one of {', '.join(allowed)}, not {value!r}.")


def check_length(n: int) -> None:
    if not isinstance(n, Integral) or n < 0:
        raise ValueError(f"The number of items must be a whole number from 0 up, not {n!r}.")
