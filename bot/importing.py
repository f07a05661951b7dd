"""Reading an uploaded export in a process of its own, so that it slows nobody's turns.

Run as `python -m bot.importing CATALOGUE_FOLDER FILE_NAME`, it turns the file on standard input
into JSON on standard output.
"""

import asyncio
import sys
from asyncio.subprocess import PIPE
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from bot.background import child
from bot.errors import TurnError
from recommender import Catalogue, ExportError, Imported, read_export

# What the file holds, or why it cannot be read.
OUTCOME: TypeAdapter[Imported | str] = TypeAdapter(Imported | str)


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    request_id: str | None = None


class Importer:
    def __init__(self, catalogue_folder: Path) -> None:
        self._folder = catalogue_folder
        self._one_at_a_time = asyncio.Lock()

    async def read(self, upload: Upload) -> Imported | str:
        command = sys.executable, "-P", "-m", __name__, self._folder, upload.name.replace("\0", "")
        async with self._one_at_a_time, child(*command, stdin=PIPE, stdout=PIPE) as reader:
            output, _ = await reader.communicate(upload.data)
            if reader.returncode:
                raise TurnError("an upload could not be read")
        return OUTCOME.validate_json(output)


def main(catalogue_folder: str, name: str) -> None:
    outcome: Imported | str
    try:
        outcome = read_export(sys.stdin.buffer.read(), Catalogue.open(catalogue_folder), name=name)
    except ExportError as error:
        outcome = str(error)
    sys.stdout.buffer.write(OUTCOME.dump_json(outcome))


if __name__ == "__main__":
    main(*sys.argv[1:])
