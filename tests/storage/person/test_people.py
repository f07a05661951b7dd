from operator import attrgetter

import pytest

from storage import (
    Address,
    Chat,
    ConflictError,
    Opinion,
    PastQuiz,
    SaveAnswers,
    SaveOpinions,
    rows,
    tables,
)
from storage.chat import chats
from storage.person import people
from storage.person.friends import Side, friendships_of

LIKED = attrgetter("liked")


def test_a_long_history_is_read_again_only_when_it_has_changed(database):
    identity = database.write_blocking(people.identify, "web", "collector")
    person = database.read_blocking(people.person_of, identity)

    def after(change, catalogue="films"):
        database.write_blocking(change.apply, Address(identity, "web", catalogue), person)
        return database.read_blocking(people.profile, identity, catalogue)

    many = {str(item): Opinion(stars=4) for item in range(people.LONG_HISTORY + 1)}
    first = after(SaveOpinions(many))
    shared = first.opinions
    first.change({"0": Opinion()})  # in a turn that is never committed
    assert len(first.opinions) == len(many) - 1

    answered = after(SaveAnswers("today", PastQuiz([{"side": "left"}], {})))
    assert answered.opinions is shared
    assert answered.opinions == many
    assert after(SaveAnswers("today", PastQuiz([], {})), "books").opinions == {}

    assert len(shared.that(LIKED)) == len(many)
    changed = after(SaveOpinions({"0": Opinion(), "1": Opinion(stars=1), "2": Opinion(stars=5)}))
    assert changed.opinions["3"] is shared["3"]
    people._kept.clear()
    afresh = database.read_blocking(people.profile, identity, "films").opinions
    assert repr(changed.opinions) == repr(afresh)
    assert list(changed.opinions.that(LIKED)) == list(afresh.that(LIKED))

    def fail(connection):
        SaveOpinions({"3": Opinion()}).apply(connection, Address(identity, "web", "films"), person)
        raise ConflictError

    with pytest.raises(ConflictError):
        database.write_blocking(fail)
    assert "3" in after(SaveOpinions({"3": Opinion(stars=2)}), "books").opinions
    assert database.read_blocking(people.profile, identity, "films").opinions == afresh


def test_friends_see_each_change_of_answers_or_opinions(database):
    identities = [database.write_blocking(people.identify, "web", key) for key in ("me", "friend")]
    me, friend = (database.read_blocking(people.person_of, each) for each in identities)
    chat = Chat(Address(identities[1], "web", "films"))
    database.write_blocking(chats.commit_turn, chat, [], [])
    side = {"person": friend, "friend": me}
    database.write_blocking(rows.insert, tables.friends, side | vars(Side(chat.id, "Friend")))

    def after(change):
        database.write_blocking(change.apply, chat.address, friend)
        return database.read_blocking(friendships_of, me)[friend].revision

    changes = [
        SaveAnswers("first", PastQuiz([{"side": "left"}], {})),
        SaveAnswers("first", PastQuiz([{"side": "right"}], {})),
        SaveAnswers("second", PastQuiz([{"side": "left"}], {})),
        SaveAnswers("first", PastQuiz([], {})),
        SaveOpinions({"1": Opinion(stars=5)}),
    ]
    assert len(set(map(after, changes))) == len(changes)
