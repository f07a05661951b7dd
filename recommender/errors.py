"""The library's own errors. Bad arguments raise ValueError."""


class CatalogueError(Exception):
    """A file or folder cannot be used, or holds too little. The message names the cause."""


class ExportError(Exception):
    """An upload cannot be used. The message names the cause, in words fit for a chat."""
