"""Backups. One is laid out as a home with a SQLite database, whichever database it came from."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from itertools import chain
from pathlib import Path

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.runtime.progress import step
from bot.settings import DATABASE_FILE, Settings
from storage import Database, copies, sqlite
from storage.database import is_current

FOLDERS = {"catalogues": "catalogues/*", "routes": "routes"}  # with where their stores lie
COPYING = "Copying the database"
DRAFT = "unfinished-copy-"
HIDDEN_DRAFTS = ".unfinished-*"  # as version 0.1.0 named them
MIGRATED = "migrated.db"  # a copy, so that an older database stays as it is
IN_USE = ".lock"


def back_up(settings: Settings, folder: Path) -> int:
    from recommender.data.folder import locked

    clear_drafts(folder)
    if folder.exists() and any(folder.iterdir()):
        raise SetupError(f"{folder} is not empty. Name a new folder for the backup.")
    if isinstance(settings.database, Path):
        _expect(settings.database)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _staged_in(folder) as draft:
        with closing(Database(settings.database, as_it_is=True)) as source, step(COPYING):
            rows = copies.snapshot(source, draft / DATABASE_FILE)
        _copy_folders(settings.home, draft, locked)
    return rows


def restore(settings: Settings, folder: Path) -> int:
    clear_drafts(settings.home)
    _expect(folder / DATABASE_FILE)
    for name in FOLDERS:
        if (folder / name).exists() and (settings.home / name).exists():
            raise SetupError(f"{settings.home / name} exists. Restore into a new RATHER_HOME.")
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    is_new_file = not (settings.database_url or any(settings.home.glob(f"{DATABASE_FILE}*")))
    with _staged_in(settings.home) as draft:
        _copy_folders(folder, draft, nullcontext)
        with step(COPYING):
            file = draft / (DATABASE_FILE if is_new_file else MIGRATED)
            rows = copies.migrated_copy(folder / DATABASE_FILE, file)
            return rows if is_new_file else _copy_database(file, settings.database)


def move(settings: Settings, url: str) -> int:
    source = settings.home / DATABASE_FILE
    _expect(source)
    if sqlite.is_open_elsewhere(source):
        raise SetupError(f"{source} is in use. Stop Rather first, or its next turns would be lost.")
    with closing(Database(source, as_it_is=True)) as database:
        is_outdated = not database.read_blocking(is_current)
    with _staged_in(settings.home) as draft, step(COPYING):
        if is_outdated:
            copies.migrated_copy(source, draft / MIGRATED)
        return _copy_database(draft / MIGRATED if is_outdated else source, url)


def clear_drafts(folder: Path) -> None:
    """Delete what a killed backup or restore has left, for it holds people's data."""
    for draft in chain(folder.glob(f"{DRAFT}*"), folder.glob(HIDDEN_DRAFTS)):
        with suppress(Timeout):
            with FileLock(draft / IN_USE, blocking=False):
                pass
            shutil.rmtree(draft)


@contextmanager
def _staged_in(folder: Path) -> Iterator[Path]:
    """A draft that moves into `folder` once it is whole. Its database goes last, as the sign."""
    try:
        with (
            tempfile.TemporaryDirectory(dir=folder, prefix=DRAFT) as work,
            FileLock(Path(work) / IN_USE),
        ):
            yield Path(work)
            for name in (*FOLDERS, DATABASE_FILE):
                if (part := Path(work) / name).exists():
                    part.rename(folder / name)
    except OSError as error:
        # Copying a folder goes on past errors, and then lists them all.
        cause = error.args[0][0][-1] if isinstance(error, shutil.Error) else error
        raise SetupError(f"Cannot copy into {folder}, so nothing was kept: {cause}") from error


def _expect(database: Path) -> None:
    if not database.is_file():
        raise SetupError(f"There is no database at {database}.")


def _copy_database(source: Path, target: str | Path) -> int:
    with closing(Database(source, as_it_is=True)) as reading, closing(Database(target)) as writing:
        return copies.copy(reading, writing)


def _copy_folders(
    source: Path, target: Path, held_still: Callable[[Path], AbstractContextManager[object]]
) -> None:
    """Each catalogue, and the routes."""
    from recommender.data.folder import MANIFEST  # a move does without the library

    found = (source.glob(f"{place}/{MANIFEST}") for place in FOLDERS.values())
    for manifest in sorted(chain(*found)):
        folder = manifest.parent.relative_to(source)
        with held_still(manifest.parent), step(f"Copying {folder}"):
            shutil.copytree(source / folder, target / folder, dirs_exist_ok=True)
