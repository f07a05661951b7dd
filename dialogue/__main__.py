"""`python -I dialogue worker MODEL`, `... train MODEL FILE...` or `... rasa ARGUMENT...`."""

import importlib.util
import logging
import sys
from pathlib import Path


def register_package() -> None:
    """Make `dialogue` importable, but not its neighbours, which belong to another Python."""
    here = Path(__file__).parent
    sys.path[:] = [entry for entry in sys.path if Path(entry) != here]
    spec = importlib.util.spec_from_file_location("dialogue", here / "__init__.py")
    assert spec is not None
    sys.modules["dialogue"] = importlib.util.module_from_spec(spec)


def main(command: str, *arguments: str) -> None:
    register_package()
    if command == "rasa":
        from dialogue.commands import run_rasa

        run_rasa(*arguments)
        return

    from dialogue.pipe import Pipe

    # Rasa takes seconds to import, and the parent may die meanwhile.
    pipe = Pipe()
    if command == "train":
        from dialogue.commands import train

        train(*arguments)
    else:
        logging.captureWarnings(True)  # into a log that keeps errors alone
        from dialogue.worker import serve

        serve(pipe, *arguments)


if __name__ == "__main__":
    main(*sys.argv[1:])
