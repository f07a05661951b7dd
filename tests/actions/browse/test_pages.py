from tests.support.person import ids, titles


def test_the_popular_list_is_one_tap_away_and_leaves_the_question_open(person):
    question = person.say("/start")
    first = person.press("Most popular")
    assert first["items"][0]["title"] == "The Shawshank Redemption"
    second = person.press("Next page")
    assert second["prompt"] == first["prompt"]
    assert not set(ids(first["items"])) & set(ids(second["items"]))
    assert person.say("previous page")["items"] == first["items"]
    person.press("Left", on=question)
    assert person.step == 2


def test_back_shows_the_open_question_again(person):
    question = person.say("/start")
    person.say("/taste")
    assert person.send(button=person.latest["buttons"][0]["id"])["prompt"] == question["prompt"]


def test_the_list_narrows_by_genre_and_decade_and_widens_again(person):
    person.say("/popular")
    for label in ("By genre", "Western", "By decade", "1960s"):
        person.press(label)
    assert all("Western" in i["genres"] and i["year"] // 10 == 196 for i in person.latest["items"])
    wider = person.press("Lift filter: Western")["items"]
    assert all(item["year"] // 10 == 196 for item in wider)
    assert any("Western" not in item["genres"] for item in wider)
    assert person.me()["filters"]["genres"] == []


def test_search_takes_any_words(person):
    person.say("/start")
    person.say("/search")
    assert person.say("the matirx")["items"][0]["title"] == "The Matrix"
    person.press("Search")
    assert person.say("help")["items"][0]["title"] in ("Help!", "The Help")
    person.press("Search")
    assert "<zqx> {0[" in person.say("<zqx> {0[")["text"]
    person.press("Search")
    assert person.press("Never mind")["kind"] == "question"


def test_searching_for_a_title_on_the_question_does_not_answer_it(person):
    title = person.say("/start")["right"][0]["title"]
    person.say("/search")
    assert person.say(title)["items"][0]["title"] == title
    assert person.events("answer") == []


def test_details_have_ratings_similar_items_and_links(person):
    person.say("/search")
    person.say("toy story")
    details = person.press(role="details", item="1")
    assert (details["subject"]["rating_count"], details["subject"]["mean_rating"]) == (247, 3.87)
    assert len(details["items"]) == 4
    rated = person.press(role="rate", item="1", stars=5)
    assert (rated["prompt"], rated["subject"]["stars"]) == (details["prompt"], 5)
    similar = details["items"][0]["id"]
    assert person.press(role="save", item=similar)["subject"]["id"] == "1"
    assert all("Animation" in item["genres"] for item in person.press("Animation")["items"])
    assert "Lift filter: Animation" in titles(person.latest)


def test_back_from_details_returns_to_the_page_they_were_opened_from(person):
    question = person.say("/start")
    person.say("/popular")
    page = person.press("Next page")
    details = person.press(role="details")
    person.press(role="details", item=details["items"][0]["id"])
    assert person.press("Back")["items"] == page["items"]
    assert person.press("Back")["prompt"] == question["prompt"]


def test_a_film_format_is_no_genre(person):
    person.say("/start")
    details = person.say("tell me about Apollo 13")
    assert details["subject"]["genres"] == ["Adventure", "Drama"]
    assert "IMAX" not in [button["title"] for button in details["buttons"]]
