"""`rather build`: a catalogue from the operator's own files."""

from __future__ import annotations

import json
import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.commands.common import abandoning_threads
from bot.commands.input_options import FILE_OR_FOLDER, reading_options
from bot.errors import SetupError
from bot.home.folder import has_database, home, open_database

if TYPE_CHECKING:
    from collections.abc import Callable

    from sqlalchemy import Connection

    from bot.home.renumbering import Unsure
    from recommender import Dataset
    from recommender.catalogue.extra_ratings import Rating
    from recommender.catalogue.options import Paths

_NAME = re.compile(r"\w[\w.-]{0,63}")
_NOUN = re.compile(r"[^\W\d_]+(?:[ -][^\W\d_]+){0,2}")

unsure_option = click.option(
    "--unsure",
    type=click.Choice(["same", "other"]),
    help="Where Rather cannot tell whether an id is still the item that people rated: your word.",
)


@click.command()
@click.argument("ratings", type=FILE_OR_FOLDER, nargs=-1, required=True)
@click.option("--name", required=True, metavar="NAME", help="What to call the catalogue.")
@reading_options()
@click.option("--noun", metavar="WORD", help="What the bot calls an item, as in book.")
@click.option("--about", metavar="TEXT", help="What the bot says of where the data is from.")
@click.option("--chat-ratings", is_flag=True, help="Also learn from the ratings given in chat.")
@unsure_option
@click.option("--json", "as_json", is_flag=True, help="Print the counts as JSON.")
def build(
    ratings: Paths, name: str, reading: dict[str, Any], as_json: bool, **options: Any
) -> None:
    """Build a catalogue, or replace the one of that name.

    RATINGS is a CSV, TSV, xlsx or Parquet file of ratings, likes, plays or purchases. It may also
    be a folder or zip that holds the ratings and the items, as MovieLens comes. Give several
    files oldest first.
    """
    dataset = build_catalogue(name, ratings, reading, **options)
    if as_json:
        click.echo(json.dumps(counts(dataset)))
    else:
        tell_built(name)


def tell_built(name: str) -> None:
    click.echo(f"Built {name}. Try it with: rather serve --catalogue {name}")


def build_catalogue(
    name: str,
    ratings: Paths,
    reading: dict[str, Any],
    noun: str | None = None,
    about: str | None = None,
    chat_ratings: bool = False,
    unsure: Unsure | None = None,
    complete: Callable[[Dataset], Dataset] | None = None,
) -> Dataset:
    """Tells on standard error what it read. `complete` adds what the files do not say."""
    from bot.runtime.progress import console, step
    from recommender import Catalogue, CatalogueError, Dataset, upkeep
    from recommender.catalogue.minimum_data import check_enough
    from recommender.data.folder import locked
    from recommender.data.nouns import ANY_NOUN

    folder = folder_to_build(name)
    if noun is not None and not _NOUN.fullmatch(noun):
        raise SetupError(f"--noun is a word in the singular, such as book, and not {noun!r}.")
    # No lasting line comes before this, so that a refusal is the only message.
    with console.status("Reading"):
        dataset = Dataset.read(ratings, known_ids=_ids_in(folder), **reading)
        dataset = complete(dataset) if complete else dataset
        dataset = without_erased(name)(dataset)
    try:
        warning = check_enough(dataset.ratings)
    except CatalogueError as error:
        omissions = [f"{note.strip()}." for note in dataset.notes if "Left out" in note]
        raise CatalogueError(" ".join([str(error), *omissions])) from error
    vouched = _checked(folder, dataset, unsure)
    console.print(*dataset.notes, *filter(None, [warning]), sep="\n")
    extra = ratings_from_chat(name, dataset, vouched) if chat_ratings else []
    if folder.exists() and not chat_ratings:
        console.print("Ratings given in chat are kept, but learnt from only with --chat-ratings.")
    with abandoning_threads(), step("Learning") as detail:
        catalogue = Catalogue.from_dataset(dataset, progress=detail, extra=extra)
    # People may have rated more while it learnt.
    with locked(folder), data_following(folder, _checked(folder, dataset, unsure)):
        catalogue = upkeep.publish(catalogue, folder, noun=noun, about=about)
    if catalogue.noun == ANY_NOUN:
        console.print('The bot will speak of "items". Give it a better word with --noun.')
    return dataset


def _ids_in(folder: Path) -> list[str]:
    from recommender import CatalogueError, Dataset

    try:
        dataset = Dataset.open(folder)
    except CatalogueError:
        return []
    return [*dataset.ratings.items, *dataset.details]


def folder_to_build(name: str) -> Path:
    from bot.home.catalogues import STARTER, catalogues_in

    if not _NAME.fullmatch(name):
        raise SetupError(
            f"A catalogue's name is up to 64 letters, digits, dots and dashes, not {name!r}."
        )
    if name.lower() == STARTER:
        raise SetupError(f"{STARTER} is the catalogue that Rather comes with. Choose another name.")
    return catalogues_in(home()) / name


@contextmanager
def data_following(folder: Path, vouched: list[str]) -> Iterator[None]:
    """Around a change to a catalogue, after which people's data goes to its items' new ids."""
    if not has_database():
        yield
        return
    from bot.home import renumbering
    from bot.runtime.progress import console
    from recommender import Dataset
    from recommender.plurals import counted

    with open_database() as database:
        renumbering.catch_up(database, folder)
        renumbering.vouch(database, folder.name, vouched)
        yield
        _, moved, gone = renumbering.follow(database, folder.name, Dataset.open(folder))
    if moved:
        console.print(f"People's data has followed {counted(moved, 'item')} to new ids.")
    if gone:
        console.print(
            f"People have rated, saved or picked {counted(gone, 'item')} that this catalogue lacks."
            " That data is kept, and counts again when an item is back."
        )


def _checked(folder: Path, dataset: Dataset, unsure: Unsure | None) -> list[str]:
    if not has_database():
        return []
    from bot.home import renumbering

    with open_database() as database:
        return renumbering.check(database, folder, dataset, unsure)


def without_erased(name: str) -> Callable[[Dataset], Dataset]:
    if not has_database():
        return lambda dataset: dataset
    from bot.home import erasures
    from storage.features import customers

    with open_database() as database:
        digests = database.read_blocking(customers.erased_digests, name)
    return lambda dataset: erasures.cleared(dataset, digests)


def ratings_from_chat(name: str, dataset: Dataset, vouched: Collection[str] = ()) -> list[Rating]:
    """With those that features add, by the ids of `dataset`."""
    from actions.core.picks import stars_of
    from bot.extensions import extensions
    from bot.home import renumbering
    from bot.runtime.progress import console
    from storage.person import people

    def read(connection: Connection) -> list[Rating]:
        new_id = renumbering.new_ids(connection, name, dataset, vouched)
        stored = people.opinions_in(connection, name)
        said = [(who, item, it) for who, id_, it in stored if it.judged and (item := new_id(id_))]
        console.print(f"Ratings given in chat: {len(said):,}")
        for extension in extensions():
            said = extension.to_learn(connection, name, dataset, said, new_id)
        return [(person, item, stars_of(opinion)) for person, item, opinion in said]

    with open_database() as database:
        return database.read_blocking(read)


def counts(dataset: Dataset) -> dict[str, float]:
    return {
        "ratings": dataset.rating_count,
        "people": len(dataset.ratings.people),
        "items": len(dataset.ratings.items),
        "mean_rating": round(dataset.mean_rating, 6),
    }
