"""`rather report`, on the events of real conversations."""

import json
import sqlite3
from contextlib import closing

import pytest
import yaml
from click.testing import CliRunner

from bot.cli import main
from bot.commands.report import story_of
from storage import Database
from tests.support.person import Person, button, ids
from tests.support.server import rather

MISSES = [
    "flibber zonk",
    "Flibber, zonk!",
    "what is the weather like\nin [zonk](x) ${HOME}",
    "/nonsense <script>alert()</script> \x1b[2J",
]


def talk(server):
    """Six people, and what the report should find of them."""
    leaver = Person(server)
    leaver.say("/start")
    leaver.press(role="left")
    for text in MISSES:
        leaver.say(text)

    Person(server).say("set the scene")

    fan = Person(server)
    fan.say("/quiz adaptive")
    for label in ("Set the scene", "Just browsing", "Just me", "Nowhere special"):
        fan.say(label)
    fan.say("I loved Heat")  # no find of the quiz's
    listed = fan.finish_quiz()
    first, second = ids(listed["items"])[:2]
    for item, stars in ((first, 2), (second, 5)):
        offered = [b for b in listed["buttons"] if b["role"] == "rate" and b["item"] == item]
        fan.send(button=offered[stars - 1]["id"])

    narrower = Person(server)
    warm_up = narrower.say("/quiz bounds")
    narrower.send(button=button(warm_up, role="rate")["id"])
    narrower.press(on=warm_up)
    for role in ("left", "left"):
        narrower.press(role=role)
    narrower.say("undo")
    narrower.press(role="right")

    host = Person(server)
    for text in ("/start", "/together", "Zyxwv"):
        host.say(text)

    gone = Person(server)
    gone.say("/start")
    gone.say("qwerty secret")
    gone.call("DELETE", "/api/me")
    return {"fan": fan, "narrower": narrower}


@pytest.fixture(scope="module")
def talked(server, new_home):
    """A home with those conversations alone, an hour later."""
    home = new_home()
    with closing(sqlite3.connect(server.home / "rather.db", 30)) as live:
        (before,) = live.execute("SELECT coalesce(max(id), 0) FROM events").fetchone()
        people = talk(server)
        with closing(sqlite3.connect(home / "rather.db", isolation_level=None)) as copy:
            live.backup(copy)
            copy.execute("DELETE FROM events WHERE id <= ?", (before,))
            copy.execute("UPDATE events SET at = datetime(at, '-1 hour')")
    return home, people


def run(home, *arguments):
    arguments = ["report", "--report", home / "usage.html", *arguments]
    settings = {"RATHER_HOME": str(home), "RATHER_DATABASE_URL": None}
    return CliRunner().invoke(main, list(map(str, arguments)), env=settings, catch_exceptions=False)


@pytest.fixture(scope="module")
def figures(talked):
    result = run(talked[0], "--json")
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def test_each_conversation_drops_out_at_its_last_step(figures):
    dropped = {name: s["dropped_out"] for name, s in figures["steps"].items() if s["dropped_out"]}
    assert dropped == {"The survey": 1, "Entering a room": 1, "Question 2": 1, "Question 3": 1}
    assert figures["steps"]["The list"]["reached"] == 1
    assert figures["steps"]["On to another"]["reached"] == 1
    assert (figures["people"], figures["conversations"]) == (5, 6)


def test_taps_count_up_to_the_first_like_of_a_listed_item(figures):
    # The survey's four, one typed message, five answers and two ratings.
    assert figures["methods"]["adaptive"]["liked_after"] == {"12": 1}
    assert figures["methods"]["bounds"]["taps_to_like"]["n"] == 0


def test_the_interaction_analysis_leaves_out_the_warm_up(figures, talked):
    found, logged = figures["interaction"], talked[1]["fan"].events("rating")
    assert (found["rating"]["n"], found["rating"]["mean"]) == (2, 3.5)
    assert found["moves_to_rate"]["mean"] == 6  # the named favourite brought another question
    errors = [abs(each["stars"] - each["predicted"]) for each in logged]
    assert found["prediction_error"]["mean"] == pytest.approx(sum(errors) / 2)
    assert found["any_list_place"]["mean"] == sum(each["list_place"] for each in logged) / 2


def test_context_is_counted_as_surveyed_or_sensed(figures):
    context = figures["context"]
    assert (context["surveyed"], context["with_survey"]) == (3, 1)
    assert context["values"]["purpose"] == {"browsing": 1}
    assert context["sensed"] == sum(context["values"]["weekday"].values()) >= 4


def test_an_undone_answer_is_no_part_of_the_bounds_path(figures, talked):
    (path,) = figures["bounds"]
    popularity = talked[1]["narrower"].events("bounds")[1]["count"]
    assert [corner[0] for corner in path["corners"]] == [0, popularity, popularity]
    assert [corner[1] > 0 for corner in path["corners"]] == [False, False, True]


def test_misses_are_grouped_and_hold_no_name_and_nothing_of_the_forgotten(figures):
    groups = figures["not_understood"]
    assert [(g["topic"], [m["times"] for m in g["messages"]]) for g in groups] == [
        ("zonk", [2, 1]),
        ("commands", [1]),
    ]


def test_what_people_typed_stays_text_on_the_page(figures, talked):
    page = (talked[0] / "usage.html").read_text()
    assert "&lt;script&gt;alert()" in page
    assert "<script" not in page
    assert "\x1b" not in page
    assert page.count("<img") == 5


def test_rasa_reads_the_training_data_and_passes_the_stories(figures, talked, tmp_path):
    home, nlu, stories = talked[0], tmp_path / "nlu.yml", tmp_path / "stories"
    stories.mkdir()
    assert run(home, "--training-data", nlu, "--story", stories / "test_0.yml").exit_code == 0
    with closing(Database(home / "rather.db")) as database:
        for number, each in enumerate(figures["latest"][1:], start=1):
            (stories / f"test_{number}.yml").write_text(story_of(database, each["conversation"]))
    assert "zonk" in (stories / "test_5.yml").read_text()

    out = tmp_path / "results"
    arguments = "--stories", stories, "--nlu", nlu, "--out", out, "--no-plot"
    result = rather("rasa", "test", *arguments, home=home)
    assert result.returncode == 0, result.stderr
    accuracy = json.loads((out / "story_report.json").read_text())["conversation_accuracy"]
    assert accuracy["correct"] == accuracy["total"] == 6
    examples = "".join(each["examples"] for each in yaml.safe_load(nlu.read_text())["nlu"])
    assert len(examples.splitlines()) == 2
    assert json.loads((out / "intent_report.json").read_text())["macro avg"]["support"] == 2


@pytest.mark.parametrize(
    ("days", "count"), [(["--until", "2001-01-01"], 0), (["--since", "2001-01-01"], 6)]
)
def test_days_choose_conversations(talked, days, count, tmp_path):
    result = run(talked[0], *days, "--json", "--report", tmp_path / "page.html")
    assert json.loads(result.stdout)["conversations"] == count


def test_a_new_home_has_nothing_to_report(new_home):
    assert "no conversations" in run(new_home()).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--catalogue", "nowhere"], "no catalogue named 'nowhere'"),
        (["--story", "new.yml", "--conversation", "abc"], "conversation 'abc'"),
        (["--conversation", "abc"], "needs --story"),
        (["--training-data", "usage.html"], "exists already"),
        (["--report", "rather.db"], "already uses"),
        (["--since", "2030-01-02", "--until", "2030-01-01"], "later than"),
    ],
)
def test_refusals_name_the_cause(talked, figures, monkeypatch, arguments, cause):
    monkeypatch.chdir(talked[0])
    result = run(talked[0], *arguments)
    assert result.exit_code == 1
    assert cause in result.stderr
