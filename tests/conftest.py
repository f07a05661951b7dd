import re
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import patch

import pytest
from hypothesis import settings

from bot.home.catalogues import open_catalogue
from storage.compression import unpacked
from tests.support.person import Person
from tests.support.postgresql import PostgreSQL
from tests.support.server import Server
from tests.support.town import maps, town  # noqa: F401

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SERVERS = {"server", "start_server", "rather", "maps", "postgresql"}  # fixtures


def pytest_itemcollected(item):
    chosen = item.callspec.params.values() if hasattr(item, "callspec") else ()
    if SERVERS & {*item.fixturenames, *(each for each in chosen if isinstance(each, str))}:
        item.add_marker("server")


@pytest.fixture(scope="session", autouse=True)
def own_priority():
    """A command that is called in this process would lower it for good, and its servers' too."""
    with patch("bot.cli.give_way"):
        yield


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """Makes homes that hold the starter catalogue already, which is built only once."""
    first = tmp_path_factory.mktemp("first-home")
    open_catalogue(first, "starter")
    return lambda: shutil.copytree(first, tmp_path_factory.mktemp("home"), dirs_exist_ok=True)


@pytest.fixture(scope="session")
def starter(new_home):
    return open_catalogue(new_home(), "starter")


@pytest.fixture(scope="session")
def server(new_home):
    """One server for all tests. A test that kills it must start it again."""
    running = Server(new_home()).start()
    yield running
    running.stop()


@pytest.fixture(scope="module")
def start_server(new_home):
    """Starts further servers, which stop with the module."""
    started = []

    def start(home=None, args=(), **settings):
        started.append(Server(home or new_home(), args, **settings))
        return started[-1].start()

    yield start
    for each in started:
        each.stop()


@pytest.fixture(scope="session")
def postgresql():
    running = PostgreSQL()
    yield running
    running.remove()


@pytest.fixture
def person(server):
    return Person(server)


class Legible(sqlite3.Connection):
    def iterdump(self):
        """With compressed values spelt out, so that a search for a secret can find it."""
        for line in super().iterdump():
            yield re.sub(r"X'(78\w+)'", lambda blob: str(unpacked(bytes.fromhex(blob[1]))), line)


@pytest.fixture
def database(server):
    """The server's own database, to look into or to age rows in."""
    path = server.home / "rather.db"
    with closing(sqlite3.connect(path, 30, isolation_level=None, factory=Legible)) as opened:
        yield opened
