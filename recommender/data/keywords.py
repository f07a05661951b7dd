"""The kinds of the keywords in keywords.toml. A catalogue's tags may be any words."""

import re
import tomllib
from pathlib import Path
from typing import Literal, get_args

Kind = Literal["form", "theme", "mood", "setting", "studio", "warning"]

_FILE = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
KEYWORDS: dict[str, Kind] = {
    word.casefold(): kind for kind in get_args(Kind) for word in _FILE[kind]
}
_SPELLINGS: dict[str, str] = {
    word.casefold(): word for kind in get_args(Kind) for word in _FILE[kind]
}
_INCIDENTAL = {word.casefold() for word in _FILE["incidental"]}
SECTIONS = {word.casefold() for word in _FILE["sections"]}
FAINT = {word.casefold() for word in _FILE["faint"]}
BROAD = {word.casefold(): place for place, word in enumerate(_FILE["broad"])}
_SAID: dict[str, str] = {word.casefold(): phrase for word, phrase in _FILE["said"].items()}
# The notes that people keep for themselves among their tags.
_PRIVATE = re.compile(
    r"\b(seen?|(re)?watch(ed)?|(re)?read|own(ed)?|my|favou?rites?|dvd|netflix|imdb)\b"
)


def kind_of(tag: str) -> Kind | None:
    return KEYWORDS.get(tag.casefold())


def spelt(tag: str) -> str:
    """With its capitals, if it is a known keyword."""
    return _SPELLINGS.get(tag.casefold(), tag)


def said(label: str) -> str:
    """As it reads in the middle of a reason."""
    return _SAID.get(label.casefold(), label)


def is_telling(label: str) -> bool:
    """Whether a genre or tag names something that people come for."""
    word = label.casefold()
    return kind_of(word) != "warning" and word not in _INCIDENTAL and not _PRIVATE.search(word)
