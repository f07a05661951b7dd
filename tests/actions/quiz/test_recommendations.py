from statistics import mean
from urllib.parse import parse_qs, urlsplit

import pytest

from recommender import METHODS
from tests.support.person import Person, ids, titles


@pytest.fixture
def listed(person):
    person.say("/start")
    return person.finish_quiz()


def average(message, field):
    return mean(item[field] for item in message["items"])


def test_more_never_repeats_itself(person, listed):
    shown = ids(listed["items"])
    for _ in range(5):
        shown += ids(person.press("More")["items"])
    assert len(set(shown)) == 36


@pytest.mark.parametrize(("role", "disliked"), [("seen", False), ("not_for_me", True)])
def test_a_dismissed_card_is_replaced_in_place(person, listed, role, disliked):
    before = ids(listed["items"])
    after = person.press(role=role, item=before[2])
    assert after["prompt"] == listed["prompt"]
    assert [a == b for a, b in zip(before, ids(after["items"]), strict=True)] == [
        *(True, True, False, True, True, True)
    ]
    assert ids(after["items"])[2] not in before
    assert person.me()["disliked"] == ([before[2]] if disliked else [])
    assert not set(ids(person.press("More")["items"])) & {*before, *ids(after["items"])}


def test_pressing_seen_twice_replaces_one_card(person, listed):
    once = person.press(role="seen", on=listed)
    assert ids(person.press(role="seen", on=listed)["items"]) == ids(once["items"])


def test_stars_stay_on_the_card_and_the_latest_count(person, listed):
    a, b, c = ids(listed["items"])[:3]
    for item, stars in ((a, 1), (a, 4), (b, 2), (c, 3)):
        person.press(role="rate", item=item, stars=stars)
    assert [item["stars"] for item in person.latest["items"]] == [4, 2, 3, None, None, None]
    me = person.me()
    assert (me["liked"], me["disliked"]) == ([a], [b])


def test_seen_keeps_a_rating_and_not_for_me_overrides_it(person, listed):
    item = listed["items"][0]["id"]
    person.press(role="rate", item=item, stars=5)
    person.press(role="seen", item=item, on=listed)
    assert person.me()["ratings"] == {item: 5}
    person.press(role="not_for_me", item=item, on=listed)
    assert (person.me()["liked"], person.me()["disliked"]) == ([], [item])


def test_a_card_of_an_older_list_can_still_be_rated(person, listed):
    newer = person.press("More")
    person.press(role="rate", stars=5, on=listed)
    assert listed["items"][0]["title"] in person.said
    assert person.latest["prompt"] == newer["prompt"]
    assert person.me()["liked"] == [listed["items"][0]["id"]]


def test_typing_seen_it_asks_which(person, listed):
    person.say("seen it")
    person.say(listed["items"][3]["title"])
    assert person.me()["seen"] == [listed["items"][3]["id"]]
    assert person.latest["prompt"] == listed["prompt"]


def test_links_search_for_the_film(listed):
    for item in listed["items"]:
        links = [urlsplit(link["url"]) for link in item["links"]]
        assert [link.hostname for link in links] == [
            *("www.imdb.com", "www.youtube.com", "www.justwatch.com")
        ]
        assert parse_qs(links[0].query)["q"] == [f"{item['title']} {item['year']}"]


def test_ratings_last_across_conversations_unless_history_is_left_out(server, person):
    person.say("/start")
    newcomers = person.press("Show me now")
    assert "Leave my history out" not in titles(newcomers)
    for item in ids(newcomers["items"]):
        person.press(role="rate", item=item, stars=1)
    person.say("/start")
    mine = person.press("Show me now")
    assert not set(ids(mine["items"])) & set(ids(newcomers["items"]))
    assert ids(person.press("Leave my history out")["items"]) == ids(newcomers["items"])
    assert ids(person.press("Use my history")["items"]) == ids(mine["items"])
    assert len(person.me()["disliked"]) == 6


@pytest.mark.parametrize("method", METHODS)
def test_steering_moves_the_bounds_in_every_method(server, method):
    person = Person(server)
    person.say(f"/quiz {method}")
    plain = person.say("show me now")
    gems = person.press("Hidden gems")
    assert average(gems, "rating_count") < average(plain, "rating_count")
    known = person.press("Better known")
    assert average(known, "rating_count") > average(gems, "rating_count")
    assert average(person.press("Better rated"), "mean_rating") > average(known, "mean_rating")


def test_steering_says_when_it_can_go_no_further(person, listed):
    assert any("as far as" in person.press("Better known")["text"] for _ in range(12))


def test_every_question_answer_list_and_rating_is_an_event(person, listed):
    person.press(role="rate", stars=4)
    kinds = [event["kind"] for event in person.me()["events"] if event["kind"] != "turn"]
    assert kinds == ["conversation", "quiz", *["question", "answer"] * 5, "list", "rating"]
    assert person.events("list")[0]["items"] == ids(listed["items"])


def test_steering_and_more_repeat_nothing(person, listed):
    shown = ids(listed["items"])
    for label in ("More", "Hidden gems", "Better known", "More"):
        shown += ids(person.press(label)["items"])
    assert len(set(shown)) == 30


def test_a_list_says_which_cards_came_before_and_more_remembers_them_all(person, listed):
    shown = {*ids(listed["items"]), *ids(person.press("More")["items"])}
    again = person.say("show me now")
    assert "6 of these before" in again["text"]
    assert {item["badge"] for item in again["items"]} == {"Shown before"}
    assert not shown & set(ids(person.press("More")["items"]))


def test_steering_shows_even_after_undo_and_can_be_lifted(person, listed):
    person.press("Hidden gems")
    assert "Lift filter: Hidden gems" in titles(person.press("Undo last answer"))
    person.press("Left")
    assert ids(person.press("Lift filter: Hidden gems")["items"]) == ids(listed["items"])


def test_no_filters_lifts_the_steering_too(person, listed):
    person.press("Hidden gems")
    again = person.say("no filters")
    assert "Lift filter: Hidden gems" not in titles(again)
    assert ids(again["items"]) == ids(listed["items"])


def test_a_list_from_no_answers_says_that_it_is_a_guess(person):
    person.say("/start")
    assert "guess" in person.press("Show me now")["text"]
    assert "guess" in person.press("More")["text"]
    assert "guess" not in person.say("I loved Heat")["text"]


def test_a_list_after_nothing_but_neither_says_that_it_is_a_guess(person):
    person.say("/start")
    assert "learnt little" in person.finish_quiz("neither")["text"]
    assert "learnt little" not in person.say("I loved Heat")["text"]
