"""Lists of strings held as two arrays, so that they can be memory-mapped."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self
from zlib import crc32

import numpy as np

from recommender.arrays import Integers

MANY_IDS = 200


@dataclass(frozen=True, eq=False)
class Texts:
    utf8: Integers
    starts: Integers  # one more than there are texts

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        encoded = [text.encode() for text in texts]
        return cls(np.frombuffer(b"".join(encoded), np.uint8), np.cumsum([0, *map(len, encoded)]))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, position: int) -> str:
        if position < 0:  # which stands for an unknown id, and not for the last one
            raise IndexError(f"There is no text at position {position}.")
        starts = self.starts.data
        return str(self.utf8.data[starts[position] : starts[position + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        utf8 = self.utf8.data
        return (str(utf8[start:end], "utf-8") for start, end in pairwise(self.starts.data))

    def containing(self, part: str) -> Iterator[int]:
        """The positions of the texts that hold `part`, found without decoding any."""
        utf8, starts = self.utf8.data, self.starts.data
        search, start = re.compile(re.escape(part.encode())).search, 0
        while start < len(utf8) and (found := search(utf8, start)):
            position = bisect_right(starts, found.start()) - 1
            start = starts[position + 1]
            if found.end() <= start:  # or else it runs on into the next text
                yield position


@dataclass(frozen=True, eq=False)
class Vocabulary(Texts):
    """Outside ids, each at its position in the arrays.

    Its index is saved with it, so the first look-up is as quick as any other, whatever the size.
    """

    checksums: Integers  # of the ids, rising
    owners: Integers  # the position that has each of those

    @classmethod
    def of(cls, texts: Iterable[str]) -> Self:
        ids = list(texts)
        checksums = np.array([crc32(id_.encode()) for id_ in ids], np.uint32)
        owners = np.argsort(checksums, kind="stable").astype(np.int32)
        plain = Texts.of(ids)
        return cls(plain.utf8, plain.starts, checksums[owners], owners)

    @cached_property
    def position(self) -> Mapping[str, int]:
        return _Positions(self)

    @cached_property
    def _index(self) -> dict[str, int]:
        """For whole histories: it takes a while to make, and is then ten times as quick."""
        return {id_: at for at, id_ in enumerate(self)}

    def lookup(self, count: int) -> Mapping[str, int]:
        """`position`, or the same in a form that suits that many look-ups."""
        return self._index if count > MANY_IDS else self.position

    def positions(self, ids: Iterable[str]) -> list[int]:
        """The positions of those ids that are known, in the order given."""
        if isinstance(ids, str):
            raise ValueError(f"Expected a list of ids, not the single text {ids!r}.")
        ids = list(ids)
        for id_ in ids:
            if not isinstance(id_, str):
                raise ValueError(f"Ids are text, and {id_!r} is not.")
        return [at for at in map(self.lookup(len(ids)).get, ids) if at is not None]


class _Positions(Mapping[str, int]):
    def __init__(self, ids: Vocabulary) -> None:
        self._ids = ids
        self._found: dict[str, int] = {}

    def __getitem__(self, id_: str) -> int:
        if isinstance(id_, str):
            if (found := self._found.get(id_)) is not None:
                return found
            # Memory views give plain integers, several times faster than arrays do.
            checksums, owners = self._ids.checksums.data, self._ids.owners.data
            checksum = crc32(id_.encode(errors="replace"))
            at = bisect_left(checksums, checksum)
            while at < len(checksums) and checksums[at] == checksum:
                if self._ids[owners[at]] == id_:
                    return self._found.setdefault(id_, owners[at])
                at += 1
        raise KeyError(id_)

    def __iter__(self) -> Iterator[str]:
        return iter(self._ids)

    def __len__(self) -> int:
        return len(self._ids)
