"""Dataclasses of arrays as JSON and .npy files, without pickle.

A field may be an array, another such dataclass, or a number, text, truth value or None.
A field that has a default may be absent from what was saved.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import IO, Any, get_args, get_type_hints

import numpy as np

SUBFOLDERS = "arrays-" + "[0-9a-f]" * 32  # their files never change
WRITERS = 32  # each mostly waits for the disk

Array = np.ndarray[Any, Any]


def same_parts(one: Any, other: Any) -> bool:
    """Whether saving the two would keep the same."""
    if type(one) is type(other) and is_dataclass(one):
        return all(same_parts(getattr(one, f.name), getattr(other, f.name)) for f in fields(one))
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.shape(one) == np.shape(other) and np.array_equal(one, other, equal_nan=True)
    return bool(one == other)


def store(parts: Mapping[str, object], arrays: Path) -> dict[str, object]:
    """Write the parts' arrays into a folder, and give the rest for `load`."""
    files: dict[int, tuple[Array, Path]] = {}  # by identity, so that a shared array is saved once

    def described(value: object, name: str) -> object:
        if isinstance(value, np.ndarray):
            return {"file": files.setdefault(id(value), (value, arrays / f"{name}.npy"))[1].name}
        if is_dataclass(value):
            return {
                field.name: described(getattr(value, field.name), f"{name}.{field.name}")
                for field in fields(value)
            }
        return value.item() if isinstance(value, np.generic) else value

    saved = {name: described(part, name) for name, part in parts.items()}
    largest_first = sorted(files.values(), key=lambda file: -file[0].nbytes)
    with ThreadPoolExecutor(WRITERS) as pool:
        list(pool.map(lambda file: _write(*file), largest_first))
    return saved


def _write(array: Array, path: Path) -> None:
    """An array that is a whole saved file gets a second name, so a small change saves quickly."""
    mapped = array.base
    whole = (
        isinstance(mapped, np.memmap) and mapped.__array_interface__ == array.__array_interface__
    )
    if whole and (source := Path(getattr(mapped, "filename", ""))).parent.match(SUBFOLDERS):
        with suppress(OSError):  # it is gone, on another disk, or the disk has no hard links
            return path.hardlink_to(source)
    with durable(path) as file:
        return np.save(file, array, allow_pickle=False)


def load(kind: Any, saved: Any, mapped: Callable[[str], object]) -> Any:
    if not isinstance(saved, dict):
        return saved
    # The kind may be `Model | None`.
    for each in (kind, *get_args(kind)):
        if isinstance(each, type) and is_dataclass(each):
            hints = _hints(each)
            present = [
                field.name
                for field in fields(each)
                if field.name in saved or field.default is field.default_factory is MISSING
            ]
            return each(**{name: load(hints[name], saved[name], mapped) for name in present})
    return mapped(saved["file"])


_hints = cache(get_type_hints)


@contextmanager
def durable(path: Path) -> Iterator[IO[bytes]]:
    with path.open("wb") as file:
        yield file
        file.flush()
        os.fsync(file.fileno())
