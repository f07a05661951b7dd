"""What is typed before the first question, or in place of a name."""

import pytest

from tests.support.person import ids


def test_an_occasion_told_in_the_first_message_holds(person):
    assert person.say("I'm about to buy")["progress"]["of"] == 3
    (pick,) = ids(person.finish_quiz()["items"])
    assert ids(person.press(role="rate", item=pick, stars=1)["items"]) not in ([], [pick])


@pytest.mark.parametrize("text", ["help", "no thanks", "cancel", "what for?", "start over"])
def test_a_request_is_not_taken_for_a_name(person, text):
    person.say("invite a friend")
    person.say(text)
    assert person.me()["friend_invitations"] == []


@pytest.mark.parametrize(("text", "invited"), [("hello", True), ("I loved Hereditary", False)])
def test_the_greeting_asks_for_a_favourite_only_if_none_was_named(person, text, invited):
    person.say(text)
    assert "I'm Rather" in person.said
    assert ("name a favourite" in person.said) == invited
