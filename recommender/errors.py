"""The library's one error of its own. Bad arguments raise ValueError."""


class CatalogueError(Exception):
    """A file or folder cannot be used, or holds too little. The message names the cause."""
