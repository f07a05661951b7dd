"""Ratings, items and tags from their files."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from recommender.arrays import Integers
from recommender.catalogue.items import Credit, Details, Role
from recommender.catalogue.ratings import FEWEST_STARS, MOST_STARS, Ratings
from recommender.catalogue.table import LINE, Table
from recommender.catalogue.texts import Vocabulary
from recommender.catalogue.titles import parse_title
from recommender.errors import CatalogueError

PERSON = ("user", "userid", "person", "personid", "customerid", "customer", "memberid", "member")
ITEM = ("item", "itemid", "movieid", "bookid", "filmid", "productid", "movie", "book", "film")
RATING = ("rating", "stars", "score")
TIME = ("timestamp", "time", "date", "datetime", "ratedat")
CREDITS: dict[Role, tuple[str, ...]] = {
    "director": ("directors", "director", "directorname", "directedby"),
    "actor": ("actors", "actor", "cast", "starring"),
    "author": ("authors", "author", "bookauthor"),
}
DETAILS = {
    "title": ("title", "name"),
    "original_title": ("originaltitle",),
    "year": ("year", "releaseyear", "publicationyear", "originalpublicationyear"),
    "genres": ("genres", "genre", "categories", "category"),
    "tags": ("tags", "keywords"),
    "picture": ("picture", "image", "imageurl", "poster", "posterurl", "cover"),
    "link": ("link", "url"),
    "description": ("description", "plot", "overview", "synopsis", "summary"),
    "length": ("minutes", "runtime", "runtimeminutes", "runtimemins", "length"),
    "imdb": ("imdbid", "imdb", "tconst", "const"),
    **{str(role): names for role, names in CREDITS.items()},
}
NOTHING = (
    *("NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null", "\\N", "-"),
    *("(no genres listed)", "[]"),
)
TAGS_PER_ITEM = 8

_LENGTH = re.compile(
    r"(?:(\d{1,2}) ?(?:h[a-z]*|:) ?)?(?:(\d{1,5})(?:[.,]0+)? ?(?:m|min[a-z]*\.?)?)?"
)
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")
_LIST = re.compile(rf"\[\s*(?:(?:{_QUOTED.pattern})\s*(?:,\s*)?)+\]")
_NAME_SUFFIX = re.compile(r",\s*(?=[JS]r\b)")


def read_files(
    ratings: str | Path, items: str | Path | None = None, tags: str | Path | None = None
) -> tuple[Ratings, dict[str, Details]]:
    rated = read_ratings(Path(ratings))
    details = {} if items is None else read_details(Path(items))
    tagged = {} if tags is None else read_tags(Path(tags))
    for path, ids in ((items, details.keys()), (tags, tagged.keys())):
        if ids and len(rated) and ids.isdisjoint(rated.items):
            raise CatalogueError(
                f"No id in {path} is rated in {ratings}: the first has ids like "
                f"{next(iter(ids))!r}, the second like {rated.items[0]!r}."
            )
    for id_, used in tagged.items():
        known = details.get(id_, Details())
        details[id_] = replace(known, tags=tuple(dict.fromkeys(known.tags + used)))
    return rated, details


def read_ratings(path: Path) -> Ratings:
    table = Table.read(path, {"user": PERSON, "item": ITEM, "rating": RATING}, {"time": TIME})
    stars = _number("rating")
    table.refuse(stars.is_null(), "the rating {rating!r} is not a number")
    table.refuse(
        ~stars.is_between(FEWEST_STARS, MOST_STARS),
        f"the rating {{rating}} is outside the five-star scale ({FEWEST_STARS} to {MOST_STARS:g})",
    )
    rows = _latest(table).with_columns(stars.cast(pl.Float32))
    if len(rows) and rows.select((pl.col("rating") <= 1).all()).item():
        raise CatalogueError(f"{path} has no rating above 1. Rather needs a five-star scale.")
    people, person = _number_ids(rows["user"])
    items, item = _number_ids(rows["item"])
    # One order for the same ratings, however the file is sorted, gives the same catalogue.
    order = np.lexsort((item, person))
    return Ratings(people, items, person[order], item[order], rows["rating"].to_numpy()[order])


def read_details(path: Path) -> dict[str, Details]:
    table = Table.read(path, {"item": (*ITEM, "id")}, DETAILS)
    blanked = pl.exclude(LINE, "item", "title").replace(list(NOTHING), None)
    table = replace(table, rows=table.rows.with_columns(blanked))
    year = _number("year")
    table.refuse(
        pl.col("year").is_not_null() & ~((year % 1 == 0) & (year.abs() < 10_000)).fill_null(False),
        "the year {year!r} is not a year",
    )
    table.refuse(
        ~pl.col("length").str.contains(f"(?i)^{_LENGTH.pattern}$"),
        "the length {length!r} is not like 95, 95 min or 1h 35m",
    )
    if all(table.rows[column].is_null().all() for column in DETAILS):
        raise CatalogueError(f"{path} gives none of: {', '.join(DETAILS)}.")
    details = {}
    for row in table.rows.with_columns(year.cast(pl.Int32)).iter_rows(named=True):
        title = parse_title(row["title"] or "")
        details[row["item"]] = Details(
            title=title.text or None,
            year=row["year"] or title.year,
            genres=_labels(row["genres"]),
            tags=_labels(row["tags"]),
            picture=_web_address(row["picture"]),
            link=_web_address(row["link"]),
            series=title.series,
            description=row["description"],
            minutes=_minutes(row["length"] or ""),
            people=tuple(Credit(name, role) for role in CREDITS for name in _names(row[role])),
            imdb_id=imdb_id(row["imdb"]),
            other_names=tuple(filter(None, (*title.other_names, row["original_title"]))),
        )
    return details


def read_tags(path: Path) -> dict[str, tuple[str, ...]]:
    """Each item's most used tags, from a file with a row for each use."""
    table = Table.read(path, {"item": ITEM, "tag": ("tag", "tags", "keyword")}, {})
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for item, tag in table.rows.select("item", "tag").iter_rows():
        uses[item][tag.lower()] += 1
    return {
        item: tuple(tag for tag, _ in tags.most_common(TAGS_PER_ITEM))
        for item, tags in uses.items()
    }


def imdb_id(cell: str | None) -> str | None:
    """ "tt0114709" from that, from its page's address, or from 114709."""
    match = re.search(r"(?:^|\btt)(\d{1,10})\b", cell or "")
    return f"tt{int(match[1]):07}" if match else None


def _number(column: str) -> pl.Expr:
    return pl.col(column).str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)


def _latest(table: Table) -> pl.DataFrame:
    """One row for each person and item. Times are read only where they decide a repeat."""
    repeated = table.rows.select(pl.struct("user", "item").is_duplicated()).to_series()
    repeats = replace(table, rows=table.rows.filter(repeated))
    iso = pl.col("time").str.replace(" ", "T").str.replace("Z$", "+00:00")
    forms = ("%FT%T%.f%#z", "%FT%T%.f", "%FT%R", "%F")
    dates = (iso.str.to_datetime(form, strict=False).dt.epoch("ms") / 1000 for form in forms)
    time = pl.coalesce(_number("time"), *dates)
    repeats.refuse(
        pl.col("time").is_not_null() & time.is_null(),
        "this rating is repeated, and its time {time!r} is neither Unix time nor like 2024-12-31",
    )
    latest = repeats.rows.sort(time, LINE).unique(["user", "item"], keep="last")
    return pl.concat([table.rows.filter(~repeated), latest])


def _number_ids(ids: pl.Series) -> tuple[Vocabulary, Integers]:
    distinct = ids.unique().sort()
    positions = ids.cast(pl.Enum(distinct)).to_physical().cast(pl.Int32)
    return Vocabulary.of(distinct), positions.to_numpy()


def _labels(cell: str | None) -> tuple[str, ...]:
    text = cell or ""
    if _LIST.fullmatch(text):  # as pandas and JSON write one
        labels = [single or double for single, double in _QUOTED.findall(text)]
    else:
        labels = re.split(r"\|" if "|" in text else "[;,]", text)
    return tuple(dict.fromkeys(filter(None, map(str.strip, labels))))


def _names(cell: str | None) -> tuple[str, ...]:
    """Commas separate people only where nothing else does, and never before "Jr."."""
    return _labels(_NAME_SUFFIX.sub(" ", cell or "").replace(";", "|"))


def _minutes(cell: str) -> int | None:
    match = _LENGTH.fullmatch(cell.lower())
    return (match and 60 * int(match[1] or 0) + int(match[2] or 0)) or None


def _web_address(cell: str | None) -> str | None:
    """Pages link to these, so nothing but a web address gets through."""
    return cell if cell and cell.lower().startswith(("http://", "https://")) else None
