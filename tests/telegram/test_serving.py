"""Real `rather serve`, at Telegram's real rates."""

import json
import urllib.error
import urllib.request

import pytest

from tests.support.person import OPENER, Person, call
from tests.support.server import Server
from tests.telegram.phone import Phone, data_of, soon
from tests.telegram.stand_in import TOKEN, StandIn

SECRET = TOKEN.partition(":")[2]


@pytest.fixture
def telegram():
    stand_in = StandIn()
    yield stand_in
    stand_in.stop()
    assert not stand_in.broken


@pytest.fixture
def serve(telegram, new_home):
    started = []

    def start(token=TOKEN, **settings):
        settings |= {"RATHER_TELEGRAM_TOKEN": token, "RATHER_TELEGRAM_API_URL": telegram.url}
        started.append(Server(new_home(), **settings))
        return started[-1].start()

    yield start
    for server in started:
        assert server.stop() == 0
        assert SECRET not in server.output
        assert "Traceback" not in server.output


def post(server, body, secret):
    """What Telegram and the operator's proxy do between them. Gives the status."""
    headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
    request = urllib.request.Request(f"{server.url}/telegram", json.dumps(body).encode(), headers)
    try:
        reply = OPENER.open(request, timeout=30)
    except urllib.error.HTTPError as error:
        reply = error
    with reply:
        return reply.status


def test_a_wrong_token_gets_one_message_and_web_chat_runs(serve):
    server = serve(token=TOKEN + "x")
    soon(lambda: "does not accept RATHER_TELEGRAM_TOKEN" in server.output)
    assert Person(server).say("/start")["kind"] == "question"
    assert server.output.count("RATHER_TELEGRAM_TOKEN") == 1


def test_polling_handles_each_update_once_across_a_kill(serve, telegram):
    telegram.webhook = {"url": "https://left-over.test"}
    server, phone = serve(), Phone(telegram)
    first = phone.ask("/start", "1/5")

    # At the kill, one turn is committed with its update still open, and one is only stored.
    telegram.fail("answerCallbackQuery", 0, 60)
    phone.post(press := phone.callback(first, data_of(first, "Left")))
    phone.post(typed := phone.update(message=phone.message(text="right")))
    soon(lambda: telegram.calls_to(0, "answerCallbackQuery") and not telegram.updates)
    server.kill()
    assert SECRET not in server.output
    telegram.updates += [press, typed]  # as if they had not been acknowledged
    phone.say("neither")
    server.start()

    phone.ask("/help", "I show you two sets")
    soon(lambda: [m for m in phone.messages if m.rows] == phone.messages[-1:])
    assert "4/5" in phone.messages[-1].text
    assert "earlier step" not in phone.said + str(telegram.notices)

    telegram.token = "revoked"
    phone.say("left")
    soon(lambda: "does not accept RATHER_TELEGRAM_TOKEN" in server.output)
    assert call("GET", f"{server.url}/healthz")[0] == 200


def test_a_webhook_checks_its_secret_and_bears_repeats_and_disorder(serve, telegram):
    telegram.stop()  # Telegram is out of reach at the start
    server, phone = serve(RATHER_PUBLIC_URL="https://rather.test/"), Phone(telegram)
    soon(lambda: "cannot connect" in server.output)
    telegram.start()
    webhook = soon(lambda: telegram.webhook)
    assert webhook["url"] == "https://rather.test/telegram"
    secret = webhook["secret_token"]
    assert SECRET not in secret

    def deliver(update):
        assert post(server, update, secret) == 200

    phone.post = deliver
    start = phone.update(message=phone.message(text="/start"))
    assert [post(server, start, wrong) for wrong in (None, "wrong", "é")] == [403] * 3
    assert [post(server, junk, secret) for junk in ([], {}, {"update_id": "1"}, 7)] == [400] * 4
    deliver(start)
    phone.press(phone.sees("1/5"), "Left")
    phone.sees("2/5")

    undo, left = (phone.update(message=phone.message(text=text)) for text in ("undo", "left"))
    again = phone.update(message=phone.message(text="undo"))
    last = phone.update(message=phone.message(text="undo"))
    for update in (last, again, left, start, undo, left):
        deliver(update)
    phone.sees("no answer to take back")

    # With Rasa's worker gone, an update waits for the next one.
    for worker in server.children():
        worker.kill()
    soon(lambda: call("GET", f"{server.url}/healthz")[0] == 503)
    phone.ask("right", "2/5")
    assert phone.said.count("Hi, I'm Rather") == phone.said.count("no answer to take back") == 1
    assert "Sorry" not in phone.said
    assert not telegram.calls_to(0, "getUpdates")
