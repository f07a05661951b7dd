"""How much an upload may ask of the server."""

MB = 1024 * 1024
MOST_UPLOAD_BYTES = 20 * MB
MOST_UNPACKED_BYTES = 50 * MB
MOST_FILES = 5_000
MOST_ROWS = 100_000  # of all files together
MOST_COLUMNS = 60
LONGEST_TITLE = 300
