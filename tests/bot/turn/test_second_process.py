import asyncio
from dataclasses import replace

import psutil
import pytest
from prometheus_client import REGISTRY

from actions.core.replies import Reply
from actions.core.state import Conversation
from actions.core.turn import TurnAction
from actions.core.turn_context import Visit
from actions.runner import FEATURES, ActionRunner
from bot.project import Project
from bot.runtime.jobs import in_background
from bot.turn import second_process
from bot.turn.second_process import CROWD, RUNNER, SecondProcess
from recommender import Catalogue, Filters
from storage import Address, Chat, LogEvent, Opinion, Opinions, Profile, SaveOpinions

DOMAIN = {"responses": Project.at(None).responses()}


class ActionRecommendMore(TurnAction):
    def act(self, turn):
        turn.replies.append(Reply(text="A project's own."))


def sent_over():
    return REGISTRY.get_sample_value("rather_second_process_actions_total")


def running():
    return [each for each in psutil.Process().children() if RUNNER in each.cmdline()]


class Crowded:
    def __init__(self, folder):
        self.catalogue = Catalogue.open(folder)
        self.second = SecondProcess(ActionRunner([ActionRecommendMore]), folder)

    async def run(
        self, action="action_recommend", *, people=CROWD, domain=DOMAIN, saved=(), **conversation
    ):
        """What is shown and what is logged, and whether the second process made them."""
        loved = {self.catalogue.best_known(9)[-1].id: Opinion(stars=5)}
        chat, profile = Chat(Address("ann", "web", "starter")), Profile(Opinions(loved))
        visit = Visit(self.catalogue, None, chat, profile, features=FEATURES, changes=[*saved])
        slots = {"conversation": Conversation(id="one", **conversation).model_dump(mode="json")}
        message = {"text": "/more", "intent": {"name": "more"}, "entities": []}
        tracker = {"sender_id": "", "slots": slots, "latest_message": message}
        call, before = {"next_action": action, "tracker": tracker, "domain": domain}, sent_over()
        result = await self.second.run(call, visit, people=people)
        reply = Reply.from_utterance(result["responses"][-1])
        assert visit.profile.opinions == loved
        return (reply.model_copy(update={"prompt": None}), visit.changes), sent_over() > before

    async def until_it_helps(self):
        async with asyncio.timeout(120):
            while not (await self.run())[1]:
                await asyncio.sleep(0.1)


@pytest.fixture(scope="module")
async def crowded(starter, tmp_path_factory):
    starter.save(folder := tmp_path_factory.mktemp("second") / "starter")
    crowded = Crowded(folder)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(second_process, "PAUSE_SECONDS", 0)
        patch.setattr(second_process, "ANSWER_SECONDS", 60)
        async with in_background(crowded.second.keep_at_hand()):
            await crowded.run(people=CROWD - 1)
            await asyncio.sleep(0.1)
            assert not running()
            await crowded.until_it_helps()
            yield crowded
    assert not running()


@pytest.mark.parametrize("action", ["action_ask_question", "action_recommend"])
async def test_both_processes_show_and_log_the_same(crowded, action):
    here, travelled = await crowded.run(action, people=1)
    assert here[0].buttons and here[1] and not travelled
    assert await crowded.run(action) == (here, True)


async def test_an_opinion_from_earlier_in_the_turn_goes_there_and_back(crowded):
    (_, changes), travelled = await crowded.run(saved=[SaveOpinions({"1": Opinion(stars=4)})])
    assert travelled and list(changes[0].items) == ["1"]


async def test_a_visit_that_cannot_be_sent_stays_here(crowded):
    unsendable = LogEvent("own", None, {"call": lambda: None})
    (reply, changes), travelled = await crowded.run(saved=[unsendable])
    assert reply.items and changes[0] is unsendable and not travelled
    assert (await crowded.run())[1]


async def test_an_edited_dialogue_reaches_it(crowded):
    reworded = DOMAIN["responses"]["utter_question"][0] | {"text": "Well?"}
    edited = {"responses": DOMAIN["responses"] | {"utter_question": [reworded]}}
    for _ in range(2):
        (reply, _), travelled = await crowded.run("action_ask_question", domain=edited)
        assert (reply.text, travelled) == ("Well?", True)


async def test_what_it_lacks_is_done_here(crowded, monkeypatch):
    assert not (await crowded.run(filters=Filters(themes=("sea",))))[1]
    (reply, _), travelled = await crowded.run("action_recommend_more")
    assert (reply.text, travelled) == ("A project's own.", False)
    monkeypatch.setattr(crowded, "catalogue", replace(crowded.catalogue, stamp="newer"))
    assert not (await crowded.run())[1]


async def test_a_failing_action_fails_here_too_and_the_process_goes_on(crowded):
    with pytest.raises(LookupError, match="has no response"):
        await crowded.run(domain={"responses": {}})
    assert (await crowded.run())[1]


async def test_neither_a_hang_nor_a_kill_loses_an_action(crowded, monkeypatch):
    expected, _ = await crowded.run(people=1)
    (process,) = running()
    process.suspend()
    with monkeypatch.context() as patch:
        patch.setattr(second_process, "ANSWER_SECONDS", 0.01)
        assert await crowded.run() == (expected, False)
    waiting = asyncio.create_task(crowded.run())
    await asyncio.sleep(0.1)
    process.kill()
    assert await waiting == (expected, False)
    await crowded.until_it_helps()
