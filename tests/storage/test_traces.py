"""What stays on the disk, and for how long."""

import sqlite3
import subprocess
import zlib
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from bot.runtime.housekeeping import drop_old
from storage import (
    Address,
    Database,
    Forget,
    LogEvent,
    PastQuiz,
    SaveAnswers,
    StoredMessage,
    compression,
    tables,
)
from storage.chat import chats, retention
from storage.chat.outbox import Enqueue
from storage.keys import new_id
from storage.person import people

SECRET = "32 Emu Close"


def say(database, *texts, changes=()):
    identity = database.write_blocking(people.identify, "web", "key")
    chat = database.read_blocking(chats.load, Address(identity, "web", "films"))
    numbered = enumerate(texts, chat.last_message + 1)
    said = [StoredMessage(new_id(), chat.id, n, "person", {"text": text}) for n, text in numbered]
    database.write_blocking(chats.commit_turn, chat, said, changes)
    return database.read_blocking(chats.load, chat.address), said


def is_on_disk(folder):
    """Read by another process, since closing a file here would drop SQLite's locks on it."""
    return subprocess.run(["grep", "-rq", SECRET, folder]).returncode == 0


def test_forgotten_words_are_in_no_file_once_that_is_confirmed(tmp_path):
    with closing(Database(tmp_path / "db")) as database:
        say(database, SECRET)
        assert is_on_disk(tmp_path)
        say(database, changes=[Forget()])
        assert not is_on_disk(tmp_path)


def test_a_long_reader_only_puts_that_off(tmp_path):
    with closing(Database(tmp_path / "db")) as database:
        say(database, SECRET)
        with closing(sqlite3.connect(tmp_path / "db")) as reader:
            reader.executescript("BEGIN; SELECT * FROM messages")
            say(database, changes=[Forget()])
        database.scrub()
        assert not is_on_disk(tmp_path)


def test_undoing_the_only_answer_makes_no_turn_wait_for_the_log_to_be_emptied(tmp_path):
    with closing(Database(tmp_path / "db")) as database:
        for answers in ([{"side": "left"}], []):
            say(database, changes=[SaveAnswers("talk", PastQuiz(answers, {}))])
        assert (tmp_path / "db-wal").stat().st_size


def test_the_dictionary_that_stored_rows_need_is_unchanged():
    assert zlib.crc32(compression._DICTIONARY) == 2145266808


async def test_old_messages_and_events_go_only_if_the_operator_says_so(database, monkeypatch):
    def age(connection):
        for table in (tables.messages, tables.events):
            connection.execute(table.update().values(at=tables.now() - timedelta(days=8)))

    def left(connection):
        texts = [message.body["text"] for message in chats.transcript(connection, chat.address)]
        return texts, list(connection.scalars(sa.select(tables.events.c.conversation)))

    monkeypatch.setattr(retention, "BATCH_ROWS", 2)
    events = [LogEvent("turn", name, {}) for name in ("over", "over", "over", "going on")]
    chat, said = say(database, "a", "b", "c", "open", "unsent", "last", changes=events)
    chat = replace(chat, open_message=said[3].id)
    database.write_blocking(chats.commit_turn, chat, [], [Enqueue([said[4]])])
    database.write_blocking(age)
    say(database, changes=events[-1:])
    everything = database.read_blocking(left)
    for days in (None, 9):
        await drop_old(database, days, days)
        assert database.read_blocking(left) == everything
    await drop_old(database, 7, None)
    assert database.read_blocking(left) == (["open", "unsent", "last"], everything[1])
    await drop_old(database, None, 7)
    assert database.read_blocking(left)[1] == ["going on"] * 2


def test_half_of_a_surrogate_pair_comes_back_as_it_was_stored():
    for value in ({"text": "\ud83d"}, {"text": "\ud83d" * 50, "number": 2**70}):
        assert compression.unpacked(compression.packed(value)) == value
