"""The `rather` command, the server and the channels."""
