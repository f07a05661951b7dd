"""JSON as it is stored: compressed, against a dictionary of what most turns have in common."""

import json
import zlib
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from pydantic_core import from_json

LONGEST_PLAIN_JSON = 80
ZLIB_HEADER = b"\x78"  # with which no JSON begins
_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
# Never edit that file: what was compressed against it cannot be read without it.
_DICTIONARY = b"".join(
    Path(__file__).with_name("compression_dictionary.txt").read_bytes().splitlines()
)


def packed(value: Any) -> str | bytes:
    text = _ENCODER.encode(value)
    if len(text) <= LONGEST_PLAIN_JSON:
        return text
    compressor = zlib.compressobj(zdict=_DICTIONARY)
    return compressor.compress(text.encode()) + compressor.flush()


def unpacked(stored: str | bytes) -> Any:
    text = as_json(stored)
    try:
        return from_json(text)  # in half the time
    except ValueError:  # such as half of a surrogate pair
        return json.loads(text)


def as_json(stored: str | bytes) -> str | bytes:
    if isinstance(stored, bytes) and stored.startswith(ZLIB_HEADER):
        return zlib.decompressobj(zdict=_DICTIONARY).decompress(stored)
    return stored


def as_bytes(stored: str | bytes) -> bytes:
    return stored if isinstance(stored, bytes) else str(stored).encode()


class Packed(sa.TypeDecorator[Any]):
    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> bytes:
        return as_bytes(packed(value))

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> Any:
        return value and unpacked(value)


# SQLite holds all JSON packed. PostgreSQL holds only these columns so, and the rest as its json.
BULKY_JSON = sa.JSON().with_variant(Packed(), "postgresql")
