import pytest

from tests.support.person import Person, titles

OCCASION = {"purpose": "buying", "company": "couple", "place": "researching"}


def answer_survey(person):
    for label in ("Looking to buy", "A couple", "Researching for later"):
        assert person.latest["kind"] == "survey"
        person.press(label)


def test_the_survey_is_one_tap_away_and_returns_to_the_question(person):
    person.say("/start")
    question = person.press("Left")
    person.press("Set the scene")
    answer_survey(person)
    assert person.latest["prompt"] == question["prompt"]
    person.press("Right")
    assert [answer["context"] for answer in person.events("answer")] == [{}, OCCASION]


def test_same_as_last_time_is_offered_on_return(person):
    assert "Same as last time" not in titles(person.say("/start"))
    person.press("Set the scene")
    answer_survey(person)
    person.say("/start")
    person.press("Same as last time")
    person.press("Left")
    assert person.events("answer")[0]["context"] == OCCASION


def test_the_survey_takes_own_words_and_survives_many_asides(person):
    person.say("/start")
    person.say("set the scene")
    person.say("I'm just looking around")
    for _ in range(8):  # more turns than the stored tracker keeps
        assert person.say("help")["text"] == "Who is it for?"
    person.say("with my Husband")
    assert person.press("Skip")["kind"] == "question"
    assert person.me()["last_context"] == {"purpose": "browsing", "company": "couple"}


@pytest.mark.parametrize(
    ("company", "offered"),
    [
        ("Just me", False),
        ("Me and a friend", True),
        ("A couple", True),
        ("A party or big group", True),
    ],
)
def test_company_offers_choosing_together(person, company, offered):
    person.say("/start")
    for label in ("Set the scene", "Just browsing", company, "Skip"):
        person.press(label)
    assert ("Choose together" in titles(person.latest)) == offered


def test_an_operator_can_have_it_asked_first(start_server):
    person = Person(start_server(RATHER_ASK_CONTEXT_FIRST="1"))
    person.say("/start")
    answer_survey(person)
    assert person.step == 1
    person.say("/start")
    assert person.press("Same as last time")["kind"] == "question"
    person.say("/start")
    assert person.press("Skip")["kind"] == "question"
    assert person.say("/quiz factors")["kind"] == "question"
