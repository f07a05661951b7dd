"""Dataclasses of arrays, kept in a folder without pickle.

A field may be an array, another such dataclass, or a number, text, truth value or None.
The arrays go into a new subfolder, and then one rename puts the manifest that names it in place.
So a save that is cut short leaves the catalogue as it was.
"""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import IO, Any, get_type_hints
from uuid import uuid4

import numpy as np

from recommender.errors import CatalogueError

FORMAT = 2  # raise it whenever a saved field changes its meaning
MANIFEST = "catalogue.json"


def save_parts(folder: Path, parts: Mapping[str, object]) -> None:
    from filelock import FileLock

    arrays = folder / f"arrays-{uuid4().hex}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock"):
            arrays.mkdir()
            saved = {name: _store(part, arrays, name) for name, part in parts.items()}
            manifest = {"format": FORMAT, "arrays": arrays.name, "parts": saved}
            with _durable(arrays / MANIFEST) as file:
                file.write(json.dumps(manifest, indent=1).encode())
            (arrays / MANIFEST).replace(folder / MANIFEST)
            for stale in set(folder.glob("arrays-" + "[0-9a-f]" * 32)) - {arrays}:
                shutil.rmtree(stale, ignore_errors=True)  # Windows keeps mapped files
    except OSError as error:
        raise CatalogueError(f"Cannot save to {folder}: {error.strerror or error}.") from error


def open_parts(folder: Path, kinds: Mapping[str, type]) -> dict[str, Any]:
    """The named parts, each as its kind, with their arrays memory-mapped."""
    if not folder.is_dir():
        raise CatalogueError(f"There is no catalogue at {folder}: no such folder.")
    if not (folder / MANIFEST).exists():
        raise CatalogueError(f"{folder} has no {MANIFEST}: it is unfinished, or no catalogue.")
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] != FORMAT:
            raise CatalogueError(
                f"{folder} has format version {manifest['format']}, and this Rather reads "
                f"version {FORMAT}. Build it again."
            )
        arrays = folder / manifest["arrays"]
        return {name: _load(kind, manifest["parts"][name], arrays) for name, kind in kinds.items()}
    except KeyError as error:
        raise CatalogueError(
            f"{folder} lacks {error}: it is of another version. Build it again."
        ) from error
    except (OSError, EOFError, ValueError, TypeError) as error:
        raise CatalogueError(f"{folder} is damaged ({error}). Build it again.") from error


def _store(value: object, arrays: Path, name: str) -> object:
    if isinstance(value, np.ndarray):
        with _durable(arrays / f"{name}.npy") as file:
            np.save(file, value, allow_pickle=False)
        return {"file": f"{name}.npy"}
    if is_dataclass(value):
        return {
            field.name: _store(getattr(value, field.name), arrays, f"{name}.{field.name}")
            for field in fields(value)
        }
    return value.item() if isinstance(value, np.generic) else value


def _load(kind: Any, saved: Any, arrays: Path) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        hints = get_type_hints(kind)
        return kind(**{f.name: _load(hints[f.name], saved[f.name], arrays) for f in fields(kind)})
    if isinstance(saved, dict):
        # A plain view of the map: the memmap subclass slows down every small lookup.
        return np.asarray(np.load(arrays / saved["file"], mmap_mode="r", allow_pickle=False))
    return saved


@contextmanager
def _durable(path: Path) -> Iterator[IO[bytes]]:
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
