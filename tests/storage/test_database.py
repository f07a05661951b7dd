import json
import threading
from contextlib import closing
from dataclasses import replace
from datetime import datetime

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given, settings
from hypothesis import strategies as st

from storage import (
    ConflictError,
    Database,
    Judgement,
    LogEvent,
    Opinion,
    SaveOpinions,
    StorageError,
    StoredMessage,
    tables,
)
from storage.chat import chats
from storage.features import rooms
from storage.keys import new_id
from storage.person import merge, people
from tests.storage.turns import commit, new_chat, opinions_of


def test_the_migrations_make_exactly_the_declared_tables(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), tables.metadata) == []


def test_a_database_from_a_newer_version_is_refused(new_place):
    place = new_place()
    with Database(place).engine.begin() as connection:
        connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StorageError, match="newer Rather"):
        Database(place)


def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path):
    (tmp_path / "db").write_text("my notes " * 100)
    with pytest.raises(StorageError, match="not a database"):
        Database(tmp_path / "db")
    assert (tmp_path / "db").read_text() == "my notes " * 100


async def test_a_turn_that_fails_half_way_leaves_nothing(database):
    chat = await new_chat(database)
    said = [StoredMessage(new_id(), chat.id, 1, "bot", {"text": "Hello"})]
    changes = [SaveOpinions({"1": Opinion(stars=5)}), LogEvent(None, None, {})]
    with pytest.raises(StorageError):
        await database.write(chats.commit_turn, chat, said, changes)
    assert await database.read(chats.transcript, chat.address) == []
    assert await opinions_of(database, chat) == {}


async def test_of_two_turns_from_the_same_state_only_the_first_is_stored(database):
    chat = await new_chat(database)
    for _ in ("a new chat", "a stored one"):
        await database.write(chats.commit_turn, replace(chat, tracker=["first"]), [], [])
        with pytest.raises(ConflictError):
            await database.write(chats.commit_turn, replace(chat, tracker=["second"]), [], [])
        chat = await database.read(chats.load, chat.address)
        assert chat.tracker == ["first"]


async def test_a_message_may_name_a_person_twice(database):
    chat, friend = await new_chat(database), await new_chat(database)
    await database.write(chats.commit_turn, friend, [], [])
    said = [
        StoredMessage(new_id(), chat.id, 1, "bot", {"text": "Tom", "mentions": [friend.id] * 2})
    ]
    await database.write(chats.commit_turn, chat, said, [])
    assert await database.read(chats.transcript, chat.address) == said


async def test_opinions_belong_to_one_catalogue(database):
    chat = await new_chat(database)
    await commit(database, chat, SaveOpinions({"007": Opinion(stars=4)}))
    assert list(await opinions_of(database, chat)) == ["007"]
    assert await opinions_of(database, chat, "books") == {}


async def test_a_group_keeps_its_chats_and_room_when_it_moves(database):
    chat = await new_chat(database, place="-1", public=True)
    room = rooms.Room("films", "-1")
    await commit(database, chat, room)
    await database.write(chats.move, "web", "-1", "-2")
    assert (await database.read(chats.load, replace(chat.address, place="-2"))).version
    assert (await database.read(rooms.find, "films", place="-2")).id == room.id


async def test_any_text_can_be_stored_and_looked_for(database):
    chat = await new_chat(database, name="a\0b")
    said = [StoredMessage(new_id(), chat.id, 1, "bot", {"text": "\0'🎬"}, request_id="\0")]
    await database.write(chats.commit_turn, chat, said, [])
    assert len(await database.read(chats.replies_to, chat, "\0")) == 1
    (exported,) = (await database.read(chats.export, chat.address.identity))["messages"]
    assert exported["text"] == "\0'🎬"


OPINIONS = st.sampled_from([Opinion(5, None, True), Opinion(likes=False), Opinion(seen=True)])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from([0, 1]), st.sampled_from("abc"), OPINIONS), max_size=6))
async def test_merging_two_people_loses_no_item_judgement_or_seen_mark(database, said):
    both = [await new_chat(database), await new_chat(database)]
    for who, item, opinion in said:
        await commit(database, both[who], SaveOpinions({item: opinion}))
    before = [await opinions_of(database, chat) for chat in both]
    persons = [await database.read(people.person_of, chat.address.identity) for chat in both]
    await database.write(merge.merge, *persons)
    after = await opinions_of(database, both[1])
    assert after == await opinions_of(database, both[0])
    assert after.keys() == before[0].keys() | before[1].keys()
    for item, merged in after.items():
        own = [each[item] for each in before if item in each]
        assert merged.seen == any(opinion.seen for opinion in own)
        assert (merged.liked or merged.disliked) == any(o.liked or o.disliked for o in own)


async def test_a_long_message_is_read_as_it_was_written(database):
    chat, body = await new_chat(database), {"text": "Amélie 🎬 \ud83c" * 500}
    await database.write(
        chats.commit_turn, chat, [StoredMessage(new_id(), chat.id, 1, "bot", body)], []
    )
    assert [each.body for each in await database.read(chats.transcript, chat.address)] == [body]


async def test_sqlite_compresses_long_json_and_reads_what_was_stored_plain(tmp_path):
    with closing(Database(tmp_path / "db")) as database:
        chat = replace(await new_chat(database), tracker=[{"event": "slot"}] * 500)
        await database.write(chats.commit_turn, chat, [], [])
        with database.engine.begin() as raw:
            assert raw.exec_driver_sql("SELECT length(tracker) FROM chats").scalar() < 500
            raw.exec_driver_sql("UPDATE chats SET tracker = ?", (json.dumps(chat.tracker),))
        assert (await database.read(chats.load, chat.address)).tracker == chat.tracker


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://me:open@sesame@127.0.0.1/rather", "%40"),
        ("sqlite://", "must name a file"),
        ("sqlite:///:memory:", "must name a file"),
        ("sqlite:///no-such-folder/db", "no-such-folder does not exist"),
    ],
)
def test_an_unusable_url_is_refused_with_its_cause(url, cause):
    with pytest.raises(StorageError, match=cause) as refusal:
        Database(url)
    assert "sesame" not in str(refusal.value)


@pytest.mark.parametrize("count", [0, 1, 50])
async def test_an_opinion_keeps_its_judgements(database, count):
    chat, judged = await new_chat(database), (Judgement("talk", {"company": "alone"}, 4),) * count
    await commit(database, chat, SaveOpinions({"1": Opinion(4, judgements=judged)}))
    assert (await opinions_of(database, chat))["1"].judgements == judged


LONG_AGO = datetime(2020, 1, 2, 3, 4, 5, 6)
ITEMS = st.sampled_from(["7", "007", "7.0", "null", "", "a\"b\\'c", "Amélie 🎬"])
LOOKALIKES = st.sampled_from(
    [
        Opinion(),
        Opinion(4.5, judged_at=LONG_AGO),
        Opinion(4.5, judgements=(Judgement("talk", {"company": "alone"}, 4),)),
        Opinion(4.5),
    ]
)


@settings(max_examples=25)
@given(st.lists(st.dictionaries(ITEMS, OPINIONS | LOOKALIKES), max_size=3))
async def test_each_item_keeps_the_last_opinion_that_was_saved_of_it(database, saves):
    def in_full(said):
        return {i: (o, o.judged_at == LONG_AGO, o.judgements) for i, o in said.items() if o}

    chat, last = await new_chat(database), {}
    for by_item in saves:
        await commit(database, chat, SaveOpinions(by_item))
        last |= by_item
    stored = await opinions_of(database, chat)
    assert stored.keys() == in_full(last).keys()
    assert in_full(stored) == in_full(last)


async def test_an_import_sends_no_more_to_the_database_for_having_more_items(database):
    def save(connection, count):
        sent = []

        @sa.event.listens_for(connection, "before_cursor_execute")
        def note(_connection, _cursor, _statement, parameters, _context, many):
            sent.append(len(parameters) if many else 1)

        change = SaveOpinions({str(item): Opinion(1 + item % 5) for item in range(count)})
        change.apply(connection, chat.address, people.person_of(connection, chat.address.identity))
        return sum(sent)

    chat = await new_chat(database)
    assert await database.write(save, 10) == await database.write(save, 2000)
    assert len(await opinions_of(database, chat)) == 2000


async def test_a_read_that_turns_out_long_leaves_the_event_loop(database):
    def count(connection):
        upwards = "SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 1000000"
        query = f"WITH RECURSIVE up(n) AS ({upwards}) SELECT max(n) FROM up"
        return connection.scalar(sa.text(query)), threading.current_thread()

    found, thread = await database.read_few(count)
    assert found == 1_000_000
    assert thread is not threading.current_thread()
