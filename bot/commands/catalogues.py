"""`rather catalogues`: looking at the built catalogues, and keeping them up to date."""

from __future__ import annotations

import json
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from bot.commands.build import counts, data_following, ratings_from_chat, without_erased
from bot.commands.common import abandoning_threads
from bot.commands.input_options import reading_options
from bot.commands.report_output import FILE, json_option
from bot.errors import SetupError
from bot.home.folder import home, open_database

NAMES_FOR_COUNTS = {"ratings": "pairs", "mean_rating": "mean_count"}


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def catalogues(context: click.Context, as_json: bool) -> None:
    """List the catalogues, or describe, update, rebuild or remove one."""
    if context.invoked_subcommand:
        return None
    from rich.console import Console
    from rich.table import Column, Table

    from bot.home.catalogues import STARTER
    from recommender.plurals import plural

    described = [_description(folder) for folder in _folders()]
    if as_json:
        return click.echo(json.dumps(described))
    figures = ("ratings", "people", "items")
    columns = (Column(name.title(), justify="right") for name in figures)
    table = Table(
        Column("Name", overflow="fold"), "Of", *columns, "Changed", box=None, pad_edge=False
    )
    for each in described:
        if "problem" not in each:
            numbers = (f"{each[name]:,}" for name in figures)
            table.add_row(each["name"], plural(each["noun"]), *numbers, each["changed"])
    if table.rows:
        Console(markup=False, highlight=False).print(table)
    for each in described:
        if "problem" in each:
            click.echo(f"{each['name']}: {each['problem']}")
    if not any(each["name"] == STARTER for each in described):
        click.echo(
            f"{STARTER} is built on first use. Add others with rather build or rather fetch."
        )
    return None


@catalogues.command()
@click.argument("name")
@json_option
def show(name: str, as_json: bool) -> None:
    """Describe a catalogue, and what it was built from."""
    from recommender.data.scale import COUNTS

    facts = _description(_folder(name))
    if "problem" in facts:
        raise SetupError(facts["problem"])
    if as_json:
        return click.echo(json.dumps(facts))
    notes = facts.pop("notes")
    if facts["scale"] == str(COUNTS):
        facts = {NAMES_FOR_COUNTS.get(key, key): value for key, value in facts.items()}
    for key, value in facts.items():
        shown = f"{round(value, 2):,}" if isinstance(value, int | float) else value
        if value:
            click.echo(f"{key.replace('_', ' ').capitalize():<14}{shown}")
    return click.echo("\n".join(["", *notes]))


@catalogues.command()
@click.argument("name")
@click.argument("items", type=FILE)
@reading_options("item_columns", "encoding", "skip_bad_rows")
def update(name: str, items: Path, reading: Any) -> None:
    """Change availability or other details, and add new items, without a rebuild.

    ITEMS has the ids and the columns that change, such as id,available. Other items, and empty
    cells, stay as they are.
    """
    from bot.home.catalogues import open_catalogue
    from bot.runtime.progress import console
    from recommender import upkeep
    from recommender.catalogue.ingest import read_changes

    folder = _folder(name)
    catalogue = open_catalogue(home(), name)  # which brings it up to date
    as_built = {"link": catalogue.dataset.link_pattern, "currency": catalogue.currency}
    details, notes = read_changes(items, catalogue.items, as_built | reading)
    console.print(*notes, sep="\n")
    # The file names items by their ids, so a new title is no new item.
    with data_following(folder, vouched=[id_ for id_ in details if id_ in catalogue]):
        upkeep.update(folder, details)
    facts = _description(folder)
    click.echo(
        f"Updated {name}. Items out of stock: {facts['unavailable']:,}. "
        f"Not rated yet: {facts['unrated']:,}."
    )


@catalogues.command()
@click.argument("name")
@click.option(
    "--chat-ratings/--no-chat-ratings",
    default=True,
    help="Whether to learn from chat and from posted events, as it does by default.",
)
def rebuild(name: str, chat_ratings: bool) -> None:
    """Learn again from the data that the catalogue keeps, and from the ratings given in chat."""
    from bot.runtime.progress import step
    from recommender import upkeep

    folder = _folder(name)
    extra = partial(ratings_from_chat, name) if chat_ratings else ()
    with abandoning_threads(), step("Learning") as detail:
        upkeep.rebuild(folder, extra, detail, without_erased(name))
    click.echo(f"Rebuilt {name}.")


@catalogues.command()
@click.argument("name")
@click.option(
    "--with-data",
    is_flag=True,
    help="Also delete, for good, its ratings from chat, watchlists, transcripts and studies.",
)
def remove(name: str, with_data: bool) -> None:
    """Delete a catalogue. Stop its servers first.

    People's data is set aside. A later catalogue of this name gets only what is about its items.
    """
    from bot.home import renumbering
    from bot.home.catalogues import catalogues_in
    from recommender import upkeep
    from recommender.plurals import counted
    from storage import item_ids

    folder, names = catalogues_in(home()) / name, {each.name for each in _folders()}
    with open_database() as database:
        known = names | database.read_blocking(item_ids.catalogues)
        if name not in known:
            there = ", ".join(sorted(known)) or "none"
            raise SetupError(f"There is no catalogue named {name!r}. There is: {there}.")
        renumbering.catch_up(database, folder)
        kept = renumbering.set_aside(database, name, delete=with_data)
    if name in names:
        upkeep.remove(folder)
    click.echo(f"Removed {name}, and people's data on it." if with_data else f"Removed {name}.")
    if kept:
        click.echo(
            f"What people have said of {counted(kept, 'item')} is kept, for the same items in a"
            f" later catalogue of this name. To delete it: rather catalogues remove {name}"
            " --with-data"
        )


def _folders() -> list[Path]:
    from bot.home.catalogues import catalogues_in

    return sorted(p for p in catalogues_in(home()).glob("*") if p.is_dir())


def _folder(name: str) -> Path:
    from bot.home.catalogues import STARTER, catalogues_in, open_catalogue

    if name == STARTER or name not in (folder.name for folder in _folders()):
        open_catalogue(home(), name)  # builds the starter, or says which names there are
    return catalogues_in(home()) / name


def _description(folder: Path) -> dict[str, Any]:
    from recommender import Catalogue, CatalogueError, upkeep
    from recommender.data.folder import MANIFEST

    try:
        catalogue = Catalogue.open(folder)
    except upkeep.OutdatedError:
        mend = f"rather catalogues rebuild {folder.name}"
        return {"name": folder.name, "problem": f"It is of an older version. Run: {mend}"}
    except CatalogueError as error:
        return {"name": folder.name, "problem": str(error)}
    dataset, items = catalogue.dataset, catalogue.items
    changed = datetime.fromtimestamp((folder / MANIFEST).stat().st_mtime)
    return {
        "name": folder.name,
        "noun": catalogue.noun,
        "about": catalogue.about,
        **counts(dataset),
        "scale": str(dataset.scale),
        "chat_ratings": max(int(items.count.sum()) - len(dataset.ratings), 0),
        "unrated": len(items.by_newness),
        "unavailable": int((~items.available).sum()),
        "enriched": sum(row != "{}" for row in catalogue.enrichment.rows),
        "links": len(dataset.links or ()),
        "context": ", ".join(dataset.occasions.columns if dataset.occasions else ()),
        "changed": f"{changed:%Y-%m-%d %H:%M}",
        "folder": str(folder),
        "notes": list(dataset.notes),
    }
