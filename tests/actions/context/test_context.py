from datetime import datetime

import pytest

from actions.context.contextuality import occasions
from storage import Judgement, Opinion, Opinions, PastQuiz, Profile
from tests.support.person import Person, ids, titles

OCCASION = {"purpose": "buying", "company": "couple", "place": "researching"}


def surveyed(record):
    return {name: value for name, value in record["context"].items() if name in OCCASION}


def set_scene(person, *labels):
    person.say("set the scene")
    for label in labels:
        person.press(label)
    while person.latest["kind"] == "survey":
        person.press("Skip")
    return person.latest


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
    assert [surveyed(answer) for answer in person.events("answer")] == [{}, OCCASION]


def test_same_as_last_time_is_offered_on_return(person):
    assert "Same as last time" not in titles(person.say("/start"))
    person.press("Set the scene")
    answer_survey(person)
    person.say("/start")
    person.press("Same as last time")
    person.press("Left")
    assert surveyed(person.events("answer")[0]) == OCCASION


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
    assert person.press("Skip the rest")["kind"] == "question"
    assert person.say("/quiz factors")["kind"] == "question"


def test_company_changes_the_list_from_the_first_day(person):
    person.say("/start")
    alone = person.finish_quiz()
    party = set_scene(person, "Just browsing", "A party or big group")
    assert party["kind"] == "recommendations"
    assert "group" in party["text"]
    assert ids(party["items"]) != ids(alone["items"])


def test_sharing_an_opinion_goes_to_rating(person):
    person.say("/start")
    rating = set_scene(person, "Sharing my opinion", "Just me")
    assert rating["kind"] == "rating"
    person.press(role="rate", item=rating["items"][0]["id"], stars=4)
    (opinion,) = person.me()["opinions"]
    assert surveyed(opinion["judgements"][0]) == {"purpose": "sharing", "company": "alone"}
    assert person.press("Start the questions")["kind"] == "question"


@pytest.mark.parametrize("method", ["adaptive", "factors"])
def test_at_the_point_of_purchase_three_answers_give_one_pick(person, method):
    person.say(f"/quiz {method}")
    question = set_scene(person, "Looking to buy", "Just me", "About to buy or rent")
    assert question["progress"]["of"] == 3
    pick = person.finish_quiz()
    assert len(person.events("answer")) == 3
    assert len(pick["items"]) == 1
    assert ids(person.press("More")["items"]) not in ([], ids(pick["items"]))


def test_a_rating_in_other_company_stands_beside_the_first(person):
    person.say("/start")
    for company, text in (("Just me", "1 star"), ("Just me", "2 stars"), ("A couple", "5 stars")):
        set_scene(person, "Just browsing", company)
        person.say(f"I give Titanic {text}")
    (opinion,) = person.me()["opinions"]
    kept = [(each["context"]["company"], each["stars"]) for each in opinion["judgements"]]
    assert kept == [("alone", 2), ("couple", 5)]


def test_an_offered_place_is_kept_coarse(person):
    person.say("/start")
    person.press("Left")
    person.say("what matters to me?")
    person.send(location={"latitude": 47.60621, "longitude": -122.33207})
    assert person.me()["quizzes"][0]["context"]["area"] == "47.6,-122.3"
    assert "47.606" not in str([person.me(), person.transcript()])


def test_a_surprising_rating_is_asked_about_once(person):
    person.say("/start")
    first, second = ids(person.finish_quiz()["items"])[:2]
    person.press(role="rate", item=first, stars=1)
    question, _list = person.replies
    assert "not what I expected" in question["text"]
    person.press("I was with my partner", on=question)
    assert person.me()["opinions"][0]["judgements"][0]["context"] == {"company": "couple"}
    person.press(role="rate", item=second, stars=1)
    assert "not what I expected" not in person.said


def test_the_difference_can_be_typed_or_told_in_a_later_conversation(person):
    def company():
        return person.me()["opinions"][0]["judgements"][0]["context"].get("company")

    person.say("/start")
    person.press(role="rate", item=person.finish_quiz()["items"][0]["id"], stars=1)
    question = person.replies[0]
    person.say("I was with my girlfriend")
    assert (company(), person.me()["last_context"]) == ("couple", {})
    person.say("/start")
    person.press("I was with family", on=question)
    assert company() == "family"


@pytest.mark.parametrize(
    ("text", "heading"),
    [("it's for a party", "group"), ("me and my dad", "family"), ("I'm in a shop", "this one")],
)
def test_what_is_said_unasked_counts_at_once(person, text, heading):
    person.say("/start")
    person.say("show me now")
    assert heading in person.say(text)["text"]


def test_an_earlier_answer_is_not_acted_on_again(person):
    person.say("/start")
    set_scene(person, "Sharing my opinion", "A couple")
    person.press("Start the questions")
    assert person.say("I'm at home")["kind"] == "question"
    assert "Choose together" not in person.said


def test_skip_passes_over_one_question_and_keeps_its_earlier_answer(person):
    person.say("/start")
    person.say("show me now")
    family = person.say("me and my dad")
    person.press("Set the scene")
    assert person.press("Skip")["text"] == "Who is it for?"
    assert "where are you" in person.press("Skip")["text"]
    assert person.press("Skip")["prompt"] == family["prompt"]
    assert {"Lift filter: For the family", "Lift filter: Suits age 12"} <= {*titles(person.latest)}


def test_the_occasion_shows_on_a_list_and_can_be_lifted(person):
    person.say("/start")
    plain = person.say("show me now")
    person.say("it's for a party")
    lifted = person.press("Lift filter: For a group")
    assert ids(lifted["items"]) == ids(plain["items"])
    assert "filter" not in [each["role"] for each in lifted["buttons"]]


def test_a_promise_to_keep_it_short_outweighs_keep_asking(person):
    person.say("/start")
    person.finish_quiz()
    person.press("Keep asking")
    assert len(person.say("I'm about to buy")["items"]) == 1


def test_a_change_of_company_begins_a_new_occasion():
    alone, party = {"company": "alone"}, {"company": "party"}
    judged = Judgement("today", alone, 1), Judgement("today", party, 5)
    profile = Profile(
        opinions=Opinions({"1": Opinion(stars=5, judgements=judged)}),
        quizzes={"today": PastQuiz([], party)},
    )
    found = {each.context["company"]: each.ratings for each in occasions(profile)}
    assert found == {"alone": {"1": 1}, "party": {"1": 5}}


def test_occasions_come_oldest_first():
    rated = Opinion(
        stars=5, judged_at=datetime(2020, 1, 2), judgements=(Judgement("b", {"day": "2"}, 5),)
    )
    quizzes = {str(day): PastQuiz([], {"day": str(day)}, datetime(2020, 1, day)) for day in (1, 3)}
    found = occasions(Profile(opinions=Opinions({"1": rated}), quizzes=quizzes))
    assert [each.context["day"] for each in found] == ["1", "2", "3"]


def evening(person, company, genre):
    """A quiz in which the person taps whatever is of one genre."""
    person.say("/start")
    person.say("set the scene")
    for label in ("Just browsing", company, "Nowhere special"):
        if label in titles(person.latest):
            person.press(label)
    while (question := person.latest)["kind"] == "question":
        fitting = [card for card in question["left"] + question["right"] if genre in card["genres"]]
        person.press(role="favourite", item=fitting[0]["id"]) if fitting else person.press(
            "Neither"
        )
    return person.latest


def test_rather_learns_that_company_matters_and_stops_asking_the_rest(person):
    for _ in range(6):
        evening(person, "Just me", "Action")
        evening(person, "A couple", "Romance")
    verdict = person.say("what matters to me?")["text"]
    assert "What changes your taste: company." in verdict
    assert "Always the same so far: whether you're about to buy" in verdict

    def romances(company):
        person.say("/start")
        assert person.say("set the scene")["text"] == "Who is it for?"
        assert person.press(company)["kind"] == "question"
        return sum("Romance" in card["genres"] for card in person.say("show me now")["items"])

    assert romances("A couple") > romances("Just me")
    person.say("what matters to me?")
    assert person.press("Answer all three questions")["text"] == "What brings you here?"
