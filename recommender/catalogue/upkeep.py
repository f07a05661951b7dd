"""Changing a saved catalogue. Each change is atomic, and none undoes another made meanwhile."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from recommender.catalogue.catalogue import Catalogue
from recommender.catalogue.dataset import Dataset
from recommender.catalogue.extra_ratings import Rating
from recommender.catalogue.identity import labels_of, match, same_item
from recommender.data.details import NO_DETAILS, Details, SavedDetails, layered
from recommender.data.folder import (
    MANIFEST,
    AccessError,
    OutdatedError,
    locked,
    open_lasting,
    stamp,
)
from recommender.data.parts import same_parts
from recommender.errors import CatalogueError
from recommender.progress import Progress

__all__ = [
    "Kept",
    "OutdatedError",
    "enrich",
    "kept",
    "publish",
    "rebuild",
    "remove",
    "salvaged",
    "stamp",
    "update",
]


class Kept(NamedTuple):
    """What a folder holds that was not learnt. Every later version can read it."""

    noun: str
    about: str
    dataset: Dataset
    enrichment: SavedDetails
    stamp: str


def kept(folder: str | Path) -> Kept:
    return Kept(**open_lasting(Path(folder), Kept.__annotations__))


def publish(
    catalogue: Catalogue, folder: str | Path, *, noun: str | None = None, about: str | None = None
) -> Catalogue:
    """Save a new build, with the enrichment and the availability of the one that it replaces.

    Those follow an item to its new id, and the new files' word comes first.
    A `noun` and an `about` that were once given stay too, while most items do.
    """
    with locked(Path(folder)):
        if older := salvaged(folder):
            catalogue = _inheriting(catalogue, older)
        about = catalogue.about if about is None else about
        catalogue = replace(catalogue, noun=noun or catalogue.noun, about=about)
        catalogue.save(folder)
    return catalogue


def rebuild(
    folder: str | Path,
    extra: Iterable[Rating] | Callable[[Dataset], Iterable[Rating]] = (),
    progress: Progress | None = None,
    revised: Callable[[Dataset], Dataset] = lambda dataset: dataset,
) -> Catalogue:
    """Learn again from the kept data and from `extra`. Earlier extra ratings no longer count.

    `revised` changes the kept data for good, as by taking people out. `extra` may be a function
    of the data as it then is.
    """
    before = kept(folder)
    dataset = revised(before.dataset)
    more = extra(dataset) if callable(extra) else extra
    catalogue = Catalogue.from_dataset(dataset, extra=more, progress=progress)
    with locked(Path(folder)):
        now = kept(folder)
        changed = now.stamp != before.stamp
        if changed and not _learns_the_same(now.dataset, before.dataset):
            raise CatalogueError(f"{folder} was built from other files meanwhile. Try again.")
        if changed or now.enrichment:
            details = (revised(now.dataset) if changed else dataset).details
            catalogue = catalogue.described(details, now.enrichment)
        replace(catalogue, noun=now.noun, about=now.about).save(folder)
    return Catalogue.open(folder)


def enrich(folder: str | Path, details: Mapping[str, Details]) -> None:
    """Replace these items' enrichment, which fills the gaps that the catalogue's files left."""
    with _changing(folder) as catalogue:
        known = {id_: row for id_, row in details.items() if id_ in catalogue}
        enrichment = {**catalogue.enrichment, **known}
        catalogue.described(catalogue.dataset.details, enrichment).save(folder)


def update(folder: str | Path, details: Mapping[str, Details]) -> None:
    """Change what is said here, such as availability, and add new items as unrated."""
    with _changing(folder) as catalogue:
        old = catalogue.dataset.details
        new = layered(details, old)
        enrichment = {
            id_: row for id_, row in catalogue.enrichment.items() if same_item(id_, old, new)
        }
        catalogue.described(new, enrichment).save(folder)


def remove(folder: Path) -> None:
    """The manifest goes first, so that what a kill leaves is plainly no catalogue."""
    with locked(folder):
        (folder / MANIFEST).unlink(missing_ok=True)
    shutil.rmtree(folder)


@contextmanager
def _changing(folder: str | Path) -> Iterator[Catalogue]:
    kept(folder)  # or the lock would make a folder where there is no catalogue
    with locked(Path(folder)):
        yield Catalogue.open(folder)


def salvaged(folder: str | Path) -> Kept | None:
    """None where the folder is new, damaged or of a format that cannot be read."""
    try:
        return kept(folder)
    except AccessError:
        raise  # replacing it now would throw away its enrichment
    except CatalogueError:
        return None


def _learns_the_same(one: Dataset, other: Dataset) -> bool:
    return same_parts(replace(one, details=other.details), other)


def _inheriting(catalogue: Catalogue, older: Kept) -> Catalogue:
    old, new = older.dataset.details, catalogue.dataset.details
    now = match(labels_of(older.dataset), labels_of(catalogue.dataset)).found
    sample = list(islice(older.dataset.ratings.items, 100))
    if sum(id_ in now for id_ in sample) > len(sample) / 2:
        noun = catalogue.noun if older.noun == older.dataset.noun else older.noun
        catalogue = replace(catalogue, noun=noun, about=catalogue.about or older.about)
    enrichment = {now[id_]: row for id_, row in older.enrichment.items() if id_ in now}
    lacking = (now[id_] for id_, row in old.items() if row.available is False and id_ in now)
    gone = {
        id_: Details(available=False)
        for id_ in lacking
        if new.get(id_, NO_DETAILS).available is None
    }
    return catalogue.described(layered(gone, new), enrichment) if enrichment or gone else catalogue
