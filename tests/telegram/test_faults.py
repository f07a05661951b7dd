import asyncio
import threading
from itertools import count

import pytest

from storage import outbox
from tests.telegram.phone import Phone, data_of, soon
from tests.telegram.stand_in import RefusalError


def is_drained(polling, phone):
    return not polling.bot.database.read_blocking(outbox.pending, "telegram", str(phone.chat))


@pytest.mark.filterwarnings("ignore:.*retry_after")
def test_a_429_is_waited_out_while_others_are_served(phone, telegram):
    telegram.fail("sendMessage", phone.chat, RefusalError(429, "Too Many Requests", retry_after=2))
    phone.say("/start")
    soon(lambda: telegram.calls_to(phone.chat))
    other = Phone(telegram, "Bo")
    assert other.ask("/start", "1/5").id < phone.sees("1/5").id
    refused, again, _question = telegram.calls_to(phone.chat)
    assert again["text"] == refused["text"]
    assert again["at"] - refused["at"] >= 2


def test_after_a_403_nothing_is_sent_until_the_person_is_back(phone, telegram, polling):
    telegram.blocked.add(phone.chat)
    phone.say("/start")
    soon(lambda: telegram.calls_to(phone.chat) and is_drained(polling, phone))
    assert len(telegram.calls_to(phone.chat)) == 1
    telegram.blocked.clear()
    phone.ask("left", "2/5")


def test_whoever_blocks_the_bot_is_not_sent_their_rooms_news(phone, telegram, polling):
    code = phone.ask("/together", "Your room is open").text.split("/join ")[1]
    phone.change_membership("member", "kicked")
    guest = Phone(telegram, "Bo")
    guest.say(f"/join {code}")
    guest.answer_all()
    guest.sees("Waiting for Ann")
    soon(lambda: is_drained(polling, phone))
    assert len(telegram.calls_to(phone.chat)) == 1


def test_a_timeout_and_a_bad_gateway_are_retried_in_order(phone, telegram):
    telegram.fail("sendMessage", phone.chat, 60)
    telegram.fail("sendMessage", phone.chat, RefusalError(502, "Bad Gateway"))
    phone.ask("/start", "1/5")
    assert [message.text[:5] for message in phone.messages] == ["Hi, I", "Which"]


def test_a_message_that_is_refused_for_good_does_not_block_the_next(phone, telegram):
    for _ in range(2):
        telegram.fail("sendMessage", phone.chat, RefusalError(400, "Bad Request: no"))
    assert [phone.ask("/start", "1/5")] == phone.messages


def test_what_was_said_during_an_outage_is_handled_in_order(phone, telegram):
    first = phone.ask("/start", "1/5")
    telegram.stop()
    late = phone.callback(first, data_of(first, "Left"))
    telegram.expired_queries.add(late["callback_query"]["id"])
    phone.post(late)
    for text in ("right", "undo", "neither", "left"):
        phone.say(text)
    telegram.start()
    phone.sees("4/5")


def test_a_notice_that_comes_too_late_is_sent_as_a_message(phone, telegram):
    press = phone.callback(phone.ask("/start", "1/5"), "made.up")
    telegram.expired_queries.add(press["callback_query"]["id"])
    phone.post(press)
    phone.sees("earlier step")


def test_update_ids_may_start_over(phone, telegram):
    first = phone.update(message=phone.message(text="/start"))
    phone.post(first)
    phone.sees("1/5")
    soon(lambda: not telegram.updates)
    telegram.stop()  # which ends the open poll, as the first minute of an idle week would
    highest, telegram.update_ids = next(telegram.update_ids), count(first["update_id"])
    phone.say("left")
    telegram.start()
    phone.sees("2/5")
    telegram.update_ids = count(highest)


def test_a_slow_turn_shows_typing_and_holds_up_nobody_else(phone, telegram, polling, monkeypatch):
    take_turn, released = polling.bot.take_turn, threading.Event()

    async def slow_for_one(address, incoming):
        while address.place == str(phone.chat) and not released.is_set():
            await asyncio.sleep(0.02)
        return await take_turn(address, incoming)

    monkeypatch.setattr(polling.bot, "take_turn", slow_for_one)
    phone.say("/start")
    phone.say("left")
    Phone(telegram, "Bo").ask("/start", "1/5")
    soon(lambda: telegram.calls_to(phone.chat, "sendChatAction"))
    assert not phone.messages
    released.set()
    phone.sees("2/5")


def test_a_crowd_is_served_within_the_rates(telegram):
    crowd = [Phone(telegram) for _ in range(20)]
    for phone in crowd:
        phone.say("/start")
    assert all(phone.sees("1/5") for phone in crowd)
