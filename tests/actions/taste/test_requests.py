import pytest

from tests.support.person import Person, ids
from tests.support.server import rather


def chips(message):
    return [button["label"] for button in message["buttons"] if button["role"] == "filter"]


def test_a_wish_gets_a_list_whose_parts_can_each_be_lifted(person):
    person.say("/start")
    listed = person.say("a funny heist movie without Brad Pitt")
    assert (listed["kind"], len(listed["items"])) == ("recommendations", 6)
    assert sorted(chips(listed)) == ["Comedy", "No Brad Pitt", "heist"]
    assert sorted(chips(person.press(role="filter", label="heist"))) == ["Comedy", "No Brad Pitt"]


def test_an_opinion_gets_a_list_only_if_it_asks_for_one(person):
    person.say("/start")
    question = person.press("Left")
    assert person.say("I loved Heat")["prompt"] == question["prompt"]
    assert chips(person.say("I loved Fargo, what next?")) == ["Like Fargo"]
    assert chips(person.say("I saw Barbie, more of that please")) == ["Like Barbie"]


def test_follow_ups_keep_the_request(person):
    first = person.say("something like Heat")
    more = person.say("more")
    assert set(ids(first["items"])).isdisjoint(ids(more["items"]))
    assert all({"Crime", "Thriller"} & set(item["genres"]) for item in more["items"])
    assert min(item["year"] for item in person.say("newer")["items"]) >= 2005
    assert {"Like Heat", 'Not "violent"'} < set(chips(person.say("less violent")))
    assert "Like Heat" not in chips(person.say("a western"))


def test_an_earlier_wish_gives_way_where_nothing_would_fit(person):
    person.say("something from the 30s")
    assert chips(person.say("movies with Tom Hanks")) == ["Tom Hanks"]


def test_just_one_until_something_else_is_asked_for(person):
    assert len(person.say("just pick one")["items"]) == 1
    assert len(person.say("another one")["items"]) == 1
    assert len(person.say("a comedy")["items"]) == 6


def test_what_cannot_be_done_is_said_and_the_rest_is_done(person):
    assert chips(person.say("an Oscar winning western on Netflix")) == ["Western"]
    assert '"Oscar winning"' in person.said
    assert '"Netflix"' in person.said


def test_a_word_that_rasa_has_never_seen_can_be_a_wish(person):
    assert chips(person.say("vikings")) == ["vikings"]


def test_a_blend_and_a_mood_store_no_opinion(person):
    person.say("Alien meets Die Hard")
    person.say("not in the mood for Aliens")
    assert person.me()["opinions"] == []
    assert "Aliens" not in [item["title"] for item in person.latest["items"]]


def test_remove_that_takes_back_what_was_just_noted(person):
    person.say("loved Fargo")
    person.say("remove that")
    assert person.me()["opinions"] == []


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("who directed heat?", "Heat was directed by Michael Mann."),
        ("what's Fargo about?", "kidnap"),
        ("how long is Titanic", "194 minutes"),
        ("is Jaws ok for a 6 year old?", "Probably not yet"),
        ("is Alien gory?", '"gore"'),
        ("is Heat on Netflix?", "I don't know where"),
        ("who wrote Heat?", "doesn't say who wrote it"),
    ],
)
def test_a_question_about_an_item_is_answered_in_words(person, question, answer):
    assert answer in person.say(question)["text"]


def test_a_question_outlasts_asking_which_item_is_meant(person):
    person.say("who directed King Kong?")
    assert "Peter Jackson" in person.press("King Kong (2005)")["text"]


@pytest.mark.parametrize(
    ("query", "genres"),
    [("science fiction", {"Sci-Fi"}), ("romantic comedy", {"Romance", "Comedy"})],
)
def test_search_finds_what_a_wish_would(person, query, genres):
    found = person.say(f"search for {query}")
    assert [genres <= set(item["genres"]) for item in found["items"]] == [True] * 6
    assert person.me()["filters"]["genres"] == []


def test_without_the_encoder_keywords_still_work(start_server):
    person = Person(start_server(RATHER_ENCODER="off"))
    assert chips(person.say("a heist movie")) == ["heist"]
    assert person.say("the one where a rat cooks in Paris")["items"][0]["title"] == "Ratatouille"


def test_a_folder_that_holds_no_encoder_is_refused(tmp_path):
    done = rather("train", home=tmp_path, RATHER_ENCODER=str(tmp_path))
    assert done.returncode
    assert "lacks tokenizer.json" in done.stderr


def test_cards_that_outlast_a_change_of_the_list_are_no_repeats(person):
    first = person.say("a thriller with a twist ending")
    second = person.say("no musicals")
    assert set(ids(second["items"])) == set(ids(first["items"]))
    assert "the same as before" in second["text"]
    assert "Shown before" not in {item["badge"] for item in second["items"]}


def test_the_popular_list_names_its_filters_and_is_like_no_item(person):
    person.say("something like Heat from the 90s")
    popular = person.say("/popular")
    assert chips(popular) == ["1990s"]
    assert "(1990s)" in popular["text"]


def test_items_are_compared_and_explained_together(person):
    listed = person.say("Tarantino films")["items"]
    person.say("which is the shortest?")
    assert person.replies[0]["text"].startswith("In order: Reservoir Dogs (99 minutes), ")
    person.say("why did you pick these?")
    assert all(f"{item['title']}: " in person.said for item in listed)
    person.say("which is older, Heat or Jaws?")
    assert person.replies[0]["text"] == "In order: Jaws (1975), Heat (1995)."


def test_too_old_counts_from_the_list(person):
    years = sorted(item["year"] for item in person.say("a heist movie")["items"])
    assert min(item["year"] for item in person.say("these are too old")["items"]) > years[2]
    assert person.me()["disliked"] == []


def test_not_the_first_one_takes_that_card_off(person):
    first = person.say("a western")["items"][0]["id"]
    assert first not in ids(person.say("not the first one")["items"])
    assert person.me()["disliked"] == [first]
