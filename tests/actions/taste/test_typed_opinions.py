import pytest

from tests.support.person import Person, ids, titles

HEAT, MATRIX, TITANIC = "6", "2571", "1721"


def stored(person):
    me = person.me()
    opinions = [{k: v for k, v in each.items() if k != "at"} for each in me["opinions"]]
    return sorted(opinions, key=str), me["filters"]


def test_it_says_what_it_understood_and_the_question_stays(person):
    person.say("/start")
    question = person.press("Left")
    person.say("loved the matrix but couldn't stand titanic")
    assert person.replies[0]["text"] == "You like The Matrix (1999).\nNot for you: Titanic (1997)."
    assert person.latest["prompt"] == question["prompt"]
    person.press("Left", on=question)
    assert person.step == 3


def test_a_favourite_named_before_the_first_tap_shapes_the_first_question(person):
    def horror(question):
        return sum("Horror" in item["genres"] for item in question["left"] + question["right"])

    usual = person.say("/start")
    assert horror(person.say("I love Hereditary")) > horror(usual)
    assert person.step == 1


def test_a_filter_steers_the_question_and_keeps_the_answers(person):
    person.say("/start")
    person.press("Left")
    assert person.say("something funny")["kind"] == "recommendations"
    question = person.press("Keep asking")
    assert person.step == 2
    assert all("Comedy" in item["genres"] for item in question["left"] + question["right"])
    assert "Lift filter: Comedy" in titles(question)


def test_a_first_message_counts_and_a_new_start_lifts_its_filters(person):
    assert person.say("hated titanic, I hate horror")["kind"] == "question"
    assert person.me()["filters"]["not_genres"] == ["Horror"]
    person.say("/start")
    assert (person.me()["filters"]["not_genres"], person.me()["disliked"]) == ([], [TITANIC])


@pytest.mark.parametrize("by_button", [True, False])
def test_undo_restores_opinions_and_filters_exactly(person, by_button):
    person.say("give heat 5 stars, a thriller from the 90s")
    person.say("add heat to my watchlist")
    before, question = stored(person), person.latest
    person.say("hated heat, loved the matrix, something funny after 2005")
    assert stored(person) != before
    if by_button:
        person.press(role="undo", on=person.replies[0])
    else:
        person.say("undo")
    assert stored(person) == before
    assert ids(person.latest["left"]) == ids(question["left"])


def test_undo_takes_back_answers_and_messages_in_their_order(person):
    person.say("/start")
    for text in ("left", "I loved Heat", "right", "go back"):
        person.say(text)
    assert (person.step, person.me()["liked"]) == (2, [HEAT])
    person.say("go back")
    assert (person.step, person.me()["liked"]) == (2, [])
    person.say("go back")
    assert person.step == 1


@pytest.mark.parametrize("mark", [{"role": "seen"}, {"label": "Not for me"}, {"stars": 2}])
def test_undo_after_a_button_takes_back_its_mark_and_no_answer(person, mark):
    for text in ("/start", "left", "show me now"):
        person.say(text)
    first = person.latest["items"][0]["id"]
    if "stars" in mark:
        person.say("search for heat")
    before, item = stored(person), person.latest["items"][0]
    person.press(item=item["id"], **mark)
    assert stored(person) != before
    person.say("undo")
    assert stored(person) == before
    if "stars" in mark:
        assert person.latest["items"][0] == item
        person.press("Back")
    assert first in ids(person.latest["items"])
    assert len(person.me()["quizzes"][0]["answers"]) == 1


def test_an_older_undo_button_spares_what_was_said_since_and_works_once(person):
    person.say("loved heat and the matrix, a thriller")
    noted = person.replies[0]
    person.say("heat 2 stars, from the 90s")
    person.press(role="undo", on=noted)
    me = person.me()
    assert (me["liked"], me["disliked"]) == ([], [HEAT])
    assert (me["filters"]["genres"], me["filters"]["year_min"]) == ([], 1990)
    person.press(role="undo", on=noted)
    assert "earlier step" in person.said


def test_a_like_keeps_the_stars_that_agree_with_it(person):
    person.say("heat 5 stars")
    person.say("I love Heat")
    assert [opinion["stars"] for opinion in person.me()["opinions"]] == [5]


def test_it_asks_about_each_unclear_title_in_turn(person):
    person.say("/start")
    question = person.press("Left")
    person.say("loved king kong and heat, hated solaris")
    assert person.me()["liked"] == [HEAT]
    person.press("King Kong (1933)")
    assert "solaris" in person.latest["text"]
    assert person.say("the remake")["prompt"] == question["prompt"]
    assert "Not for you: Solaris (2002)" in person.said
    assert len(person.me()["liked"]) == 2


def test_a_missing_sequel_offers_the_series(person):
    person.say("I loved harry potter 3")
    person.press("Harry Potter and the Prisoner of Azkaban")
    assert person.me()["liked"] == ["8368"]


def test_something_like_lists_what_is_close_and_fits(person):
    listed = person.say("something like Heat, from the 70s")
    assert listed["items"]
    assert all(item["year"] // 10 == 197 for item in listed["items"])
    assert person.press("Keep asking")["kind"] == "question"
    assert person.me()["filters"]["year_min"] == 1970


def test_at_a_list_a_like_renews_it_and_a_card_is_replaced_in_place(person):
    person.say("/start")
    first = person.say("show me now")
    second = person.say("I loved Toy Story and Aladdin")
    assert ids(second["items"]) != ids(first["items"])
    third = person.say("seen the second one")
    same = [a == b for a, b in zip(ids(second["items"]), ids(third["items"]), strict=True)]
    assert same == [True, False, True, True, True, True]


def test_why_asks_which_and_then_it_means_that_one(person):
    person.say("/start")
    item = person.say("show me now")["items"][2]
    person.say("why that one?")
    person.say("the third")
    assert item["why"] in person.said
    assert person.say("what is it about?")["subject"]["id"] == item["id"]


def test_a_title_on_the_question_answers_it(person):
    item = person.say("/start")["right"][0]
    person.say(f"the one with {item['title']}")
    assert [(a["side"], a["favourite"]) for a in person.events("answer")] == [("right", item["id"])]


def test_inside_a_form_its_question_stays_and_the_filter_applies_afterwards(person):
    person.say("/start")
    person.say("set the scene")
    asked = person.press("Just browsing")
    for text in ("loved heat, a western please", "I liked the matrix", "undo", "I liked solaris"):
        assert person.say(text)["text"] == asked["text"]
    assert person.me()["liked"] == [HEAT]
    assert all("Western" in item["genres"] for item in person.press("Skip the rest")["left"])


def test_a_name_may_be_a_title_but_not_an_opinion(person):
    asked = person.say("/together")
    assert person.say("I loved Heat")["text"] == asked["text"]
    assert [member["name"] for member in person.say("Amelie")["members"]] == ["Amelie"]
    assert person.me()["liked"] == [HEAT]


def test_in_a_room_typing_hands_in_nothing_early(server, person):
    person.say("/together")
    code = person.say("Host")["invitation"]["code"]
    board = person.say("nothing scary")
    assert [member["done"] for member in board["members"]] == [False]
    guest = Person(server)
    guest.say(f"/join {code}")
    guest.say("Guest")
    question = guest.say("I loved the matrix, something funny")
    assert all("Comedy" in item["genres"] for item in question["left"])
    assert guest.me()["liked"] == [MATRIX]


def test_namesakes_of_one_year_keep_their_year(person):
    person.say("/start")
    choices = [button["title"] for button in person.say("I liked Hamlet")["buttons"]]
    assert {"Hamlet (2000) #3598", "Hamlet (2000) #65665"} <= set(choices)


def test_it_is_still_the_same_item_after_the_list_is_made_anew(person):
    second = person.say("show me now")["items"][1]
    person.say("seen the second one")
    person.say("I liked it")
    assert person.say("what is it about?")["subject"]["id"] == second["id"]


def test_undoing_says_what_is_taken_back(person):
    person.say("loved Heat, something funny please")
    person.say("undo")
    assert "what you said of Heat and the change of filters" in person.said


def test_several_cards_are_replaced_each_in_its_place(person):
    before = [item["id"] for item in person.say("show me now")["items"]]
    after = [item["id"] for item in person.say("seen 1 and 3")["items"]]
    assert [a == b for a, b in zip(before, after, strict=True)] == [False, True, False] + [True] * 3
    assert len({*before, *after}) == 8


@pytest.mark.parametrize("text", ["{0[x]}", "<i>7</i>", "$(z) 1"])
def test_code_without_a_word_is_far_from_being_guessed_at(person, text):
    person.say(text)
    assert "didn't get that" in person.said
    guess = person.events("turn")[-1]["guess"]
    assert guess is None or guess["confidence"] < 0.25


@pytest.mark.parametrize(
    "refusal", ["No Heat please", "no more Heat", "don't show me Heat again", "hide Heat"]
)
def test_turning_an_item_down_never_replaces_a_verdict(person, refusal):
    person.say("give Heat 5 stars")
    before, _ = stored(person)
    person.say(refusal)
    opinions, filters = stored(person)
    assert (opinions, filters["unlike"]) == (before, [HEAT])


def test_refusing_an_item_without_a_verdict_is_a_dislike(person):
    person.say("don't show me Heat again")
    assert person.me()["disliked"] == [HEAT]


def test_not_having_seen_an_item_recalls_what_is_stored_of_it(person):
    person.say("give Heat 5 stars")
    person.say("I haven't seen Heat")
    assert "You gave it 5 of 5" in person.said
    assert person.say("I've never seen Fargo, should I?")["subject"]["title"] == "Fargo"


def test_remove_takes_a_title_off_the_list_in_view(person):
    for text in ("add Heat to my watchlist", "my watchlist", "remove Heat"):
        person.say(text)
    assert person.me()["opinions"] == []


def test_ratings_are_searched_and_cleared_by_typing(person):
    for text in ("loved Heat and Titanic", "add Heat to my watchlist"):
        person.say(text)
    assert ids(person.say("search my ratings for titanic")["items"]) == [TITANIC]
    assert "2 in all" in person.say("Clear my ratings")["text"]
    assert len(person.me()["liked"]) == 2
    person.press("Yes")
    assert person.me()["liked"] == []
    assert ids(person.say("my watchlist")["items"]) == [HEAT]
