"""Lists of strings held as two arrays, so that they can be memory-mapped."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from recommender.arrays import Integers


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
        return self.utf8[self.starts[position] : self.starts[position + 1]].tobytes().decode()

    def __iter__(self) -> Iterator[str]:
        return (self[position] for position in range(len(self)))


class Vocabulary(Texts):
    """Outside ids, each at its position in the arrays."""

    @cached_property
    def position(self) -> dict[str, int]:
        return {id_: position for position, id_ in enumerate(self)}

    def positions(self, ids: Iterable[str]) -> list[int]:
        """The positions of those ids that are known, in the order given."""
        if isinstance(ids, str):
            raise ValueError(f"Expected a list of ids, not the single text {ids!r}.")
        ids = list(ids)
        for id_ in ids:
            if not isinstance(id_, str):
                raise ValueError(f"Ids are text, and {id_!r} is not.")
        return [self.position[id_] for id_ in ids if id_ in self.position]
