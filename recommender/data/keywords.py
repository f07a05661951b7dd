"""The kinds of the keywords in keywords.toml. A catalogue's tags may be any words."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal

Kind = Literal["form", "theme", "mood", "setting", "studio", "warning"]

_BY_KIND: dict[Any, list[str]] = tomllib.loads(
    Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
)
KEYWORDS: dict[str, Kind] = {
    word.casefold(): kind for kind, words in _BY_KIND.items() for word in words
}
_SPELLINGS = {word.casefold(): word for words in _BY_KIND.values() for word in words}
# Labels on how an item came about or was sold, and the notes that people keep for themselves.
_NO_KIND = re.compile(
    r"imax|sequel|remake|blockbuster|based on a (book|play)|ensemble cast|nazis"
    r"|.*\b(seen?|(re)?watch(ed)?|(re)?read|own(ed)?|my|favou?rites?|dvd|netflix|imdb)\b.*"
)


def kind_of(tag: str) -> Kind | None:
    return KEYWORDS.get(tag.casefold())


def spelt(tag: str) -> str:
    """With its capitals, if it is a known keyword."""
    return _SPELLINGS.get(tag.casefold(), tag)


def is_telling(label: str) -> bool:
    """Whether a genre or tag names something that people come for."""
    return kind_of(label) != "warning" and not _NO_KIND.fullmatch(label.casefold())
