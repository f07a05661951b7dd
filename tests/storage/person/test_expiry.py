from datetime import timedelta

import pytest

from bot.runtime.housekeeping import expire_sessions
from storage import Address, LogEvent, Opinion, SaveOpinions, StoredMessage, rows, tables
from storage.chat import chats
from storage.keys import new_id
from storage.person import people

TYPED = LogEvent("turn", None, {"by_person": True, "text": "my own words"})


@pytest.mark.parametrize(
    ("channel", "days", "did", "kept"),
    [
        ("web", 0, None, True),
        ("web", 2, None, False),
        ("web", 29, TYPED, True),
        ("web", 31, TYPED, False),
        ("web", 999, SaveOpinions({"1": Opinion(saved=True)}), True),
        ("telegram", 999, None, True),
    ],
)
async def test_only_anonymous_sessions_that_hold_nothing_expire(database, channel, days, did, kept):
    key, then = new_id(), tables.now() - timedelta(days)
    identity = await database.write(people.identify, channel, key)
    person = await database.read(people.person_of, identity)
    aged = tables.people.update().filter_by(id=person).values(at=then)
    await database.write(lambda connection: connection.execute(aged))
    if did:
        chat = await database.read(chats.load, Address(identity, channel, "films"))
        said = [StoredMessage(new_id(), chat.id, 1, "bot", {"text": "Hello"}, at=then)]
        await database.write(chats.commit_turn, chat, said, [did])
    await expire_sessions(database)
    assert bool(await database.read(people.find_identity, channel, key)) == kept
    if did is TYPED:
        (event,) = await database.read(lambda c: rows.select(c, tables.events, person=person))
        assert event.data == (TYPED.data if kept else {"by_person": True})
