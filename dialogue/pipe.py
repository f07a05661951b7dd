"""Lines of JSON to and from the parent process: the only way to reach the worker."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from threading import Thread
from typing import Any

import ujson


class Pipe:
    """Ends this process as soon as the parent closes its end, however the parent died."""

    def __init__(self) -> None:
        # Private copies of both ends, so that whatever a library prints goes to standard error.
        self._input = os.fdopen(os.dup(sys.stdin.fileno()), "rb")
        self._output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        with Path(os.devnull).open("rb") as nothing:
            os.dup2(nothing.fileno(), sys.stdin.fileno())
        self._first_frame = Thread(target=lambda: self._input.peek() or os._exit(0), daemon=True)

    def listen(self) -> None:
        """Watch the parent while nobody reads `frames` yet, as in loading and training."""
        self._first_frame.start()

    def frames(self) -> Iterator[dict[str, Any]]:
        self._first_frame.join()
        while (line := self._input.readline()).endswith(b"\n"):
            yield ujson.loads(line)
        os._exit(0)

    def send(self, **frame: Any) -> None:
        try:
            self._output.write(ujson.dumps(frame).encode() + b"\n")
            self._output.flush()
        except BrokenPipeError:
            os._exit(0)
