"""What the worker remembers of a conversation, on a small dialogue with stories of many turns."""

from contextlib import aclosing

import pytest
import yaml

from bot.project import Project
from bot.rasa.environment import RasaEnvironment
from bot.rasa.training import trained_model
from bot.rasa.worker import Worker
from bot.settings import Settings

DOMAIN = """
intents: [tea, coffee, "yes", "no", thanks, order, inform]
entities: [name]
slots:
  name: {type: text, influence_conversation: false, mappings: [{type: from_entity, entity: name}]}
  size: {type: any, initial_value: small, mappings: [{type: custom}]}
forms:
  name_form: {required_slots: [name]}
"""
STORIES = """
stories:
  - story: tea
    steps: [{intent: tea}, {action: utter_hot}, {intent: "yes"}, {action: utter_lemon},
            {intent: "yes"}, {action: utter_tea}]
  - story: coffee
    steps: [{intent: coffee}, {action: utter_large}, {intent: "yes"}, {action: utter_milk},
            {intent: "yes"}, {action: utter_coffee}]
rules:
  - rule: thanks
    steps: [{intent: thanks}, {action: utter_welcome}, {action: utter_go_on}]
  - rule: an answer to an aside
    steps: [{action: utter_go_on}, {intent: "no"}, {action: utter_bye}]
  - rule: order
    steps: [{intent: order}, {action: name_form}, {active_loop: name_form}]
  - rule: ordered
    condition: [{active_loop: name_form}]
    steps: [{action: name_form}, {active_loop: null}, {slot_was_set: [{requested_slot: null}]},
            {action: utter_ordered}]
"""
QUOTING = """
  - rule: the password
    steps: [{user: open sesame}, {action: utter_ordered}]
"""
NEURAL = {
    "pipeline": [
        {"name": "WhitespaceTokenizer"},
        {"name": "CountVectorsFeaturizer"},
        {
            "name": "DIETClassifier",
            "epochs": 40,
            "random_seed": 1,
            "number_of_transformer_layers": 0,
        },
    ],
    "policies": [{"name": "RulePolicy"}, {"name": "TEDPolicy", "epochs": 1, "max_history": 3}],
}
EXAMPLES = """
nlu: [{intent: tea, examples: "- green tea\\n- tea"}, {intent: thanks, examples: "- ta\\n- cheers"}]
"""
WORDS = (
    *("hot", "lemon", "tea", "large", "milk", "coffee"),
    *("welcome", "go_on", "bye", "ask_name", "ordered"),
)


@pytest.fixture(scope="module")
def rules(request):
    return getattr(request, "param", "")


@pytest.fixture(scope="module")
def components(request):
    return getattr(request, "param", {})


@pytest.fixture(scope="module")
async def worker(tmp_path_factory, rules, components):
    folder, rasa = tmp_path_factory.mktemp("cafe"), RasaEnvironment(Settings().cache)
    policies = yaml.safe_load(Project.at(None).config.read_text())["policies"]
    responses = {f"utter_{word}": [{"text": word}] for word in WORDS}
    (folder / "data").mkdir()
    (folder / "data/stories.yml").write_text(STORIES + rules)
    (folder / "domain.yml").write_text(DOMAIN + yaml.dump({"responses": responses}))
    config = {"assistant_id": "cafe", "pipeline": [{"name": "WhitespaceTokenizer"}]}
    config |= {"language": "en", "policies": policies} | components
    (folder / "config.yml").write_text(yaml.dump(config))
    rasa = rasa.suited_to(Project.at(folder))
    model = await trained_model(rasa, Project.at(folder))
    async with aclosing(await Worker.launch(rasa, model)) as launched:
        yield await launched.loaded()


async def talk(worker, *intents):
    """What the last turn said, and the tracker."""
    result = {"tracker": []}
    for intent in intents:
        turn = {"tracker": result["tracker"], "text": f"/{intent}", "masked": None, "channel": "x"}
        result = await worker.take_turn(turn, None)
    return [each["text"] for each in result["utterances"]], result["tracker"]


@pytest.mark.parametrize("drink", ["tea", "coffee"])
@pytest.mark.parametrize("before", [[], ["tea", "yes", "yes"], ["thanks", "coffee"]])
@pytest.mark.parametrize("count", [0, 1, 2, 4, 9])
async def test_a_story_goes_on_after_any_number_of_asides(worker, drink, before, count):
    asides = ["thanks"] * count
    said, _ = await talk(worker, *before, drink, *asides, "yes", *asides, "yes")
    assert said == [drink]


@pytest.mark.parametrize("moves", [["thanks"], ["tea", "thanks"], ["order", 'inform{"name": "A"}']])
async def test_the_tracker_stops_growing(worker, moves):
    (_, early), (_, late) = [await talk(worker, *moves * times) for times in (8, 20)]
    assert len(early) == len(late)


async def test_a_rule_can_follow_on_from_the_turn_before(worker):
    assert (await talk(worker, "tea", "thanks", "no"))[0] == ["bye"]
    assert (await talk(worker, "thanks", "tea", "no"))[0] != ["bye"]


async def test_a_form_stays_open_through_many_asides(worker):
    said, _ = await talk(worker, "order", *["thanks"] * 12, 'inform{"name": "A"}')
    assert said == ["ordered"]


async def test_a_slot_that_was_emptied_does_not_regain_its_initial_value(worker):
    _, tracker = await talk(worker, "tea")
    tracker.append({"event": "slot", "name": "size", "value": None})
    turn = {"tracker": tracker, "text": "/yes", "masked": None, "channel": "x"}
    stored = (await worker.take_turn(turn, None))["tracker"]
    assert [event["value"] for event in stored if event.get("name") == "size"] == [None]


async def test_a_forms_rejection_outlasts_that_of_another_action(worker):
    _, tracker = await talk(worker, "order")
    rejected = ["name_form", "utter_hot"]
    tracker[-1:-1] = [{"event": "action_execution_rejected", "name": name} for name in rejected]
    turn = {"tracker": tracker, "text": "/thanks", "masked": None, "channel": "x"}
    stored = (await worker.take_turn(turn, None))["tracker"]
    assert [e["name"] for e in stored if e["event"] == "action_execution_rejected"][:2] == rejected


@pytest.mark.parametrize("rules", [QUOTING], ids=["quoting"], indirect=True)
async def test_a_rule_that_quotes_a_message_hears_only_that_message(worker):
    for text in ("open barley", "open sesame", "open wheat"):
        turn = {"tracker": [], "text": text, "masked": text, "channel": "x"}
        said = [each["text"] for each in (await worker.take_turn(turn, None))["utterances"]]
        assert (said == ["ordered"]) == (text == "open sesame")


@pytest.mark.parametrize(("rules", "components"), [(EXAMPLES, NEURAL)], ids=["tf"], indirect=True)
async def test_a_project_with_diet_and_ted_is_served(worker):
    turn = {"tracker": [], "text": "cheers", "masked": "cheers", "channel": "x"}
    result = await worker.take_turn(turn, None)
    assert [each["text"] for each in result["utterances"]] == ["welcome", "go_on"]
