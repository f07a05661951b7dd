import asyncio
import re
import threading
from contextlib import contextmanager

import pytest

from bot.channels.telegram.pacer import Pacer
from storage.chat.outbox import waiting_places
from storage.chat.telegram import CHANNEL, waiting_senders
from tests.support.telegram.phone import Phone, new_group, soon


@pytest.fixture
def members(telegram):
    group = new_group()
    return [Phone(telegram, name, group) for name in ("Ann", "<b>B_o* & co", "Cy")]


@contextmanager
def out_of_messages(rather):
    """Nothing is sent until all that is posted in the block has been handled."""
    released, wait = threading.Event(), Pacer.wait

    async def held(pacer, place):
        while not released.is_set():
            await asyncio.sleep(0.02)
        await wait(pacer, place)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Pacer, "wait", held)
        try:
            yield
            soon(lambda: not rather.bot.database.read_blocking(waiting_senders))
        finally:
            released.set()


def test_a_group_answers_votes_and_gets_a_winner(members, telegram, rather):
    ann, bo, cy = members
    alone = Phone(telegram, user=ann.user)
    alone.press(alone.ask("/start", "1/5"), "Show me now")
    alone.press(alone.sees("Tap a number"), "❤️ 1")
    rated = alone.sees("★★★★★").text.split("1. ")[1].split(" (")[0]

    ann.change_membership("left", "member")
    ann.sees("Send /together@RatherTestBot,")
    ann.open_room()
    questions = [member.join() for member in members]
    assert [q.text.splitlines()[0] for q in questions] == [f"👤 {m.name}" for m in members]
    assert "someone else's" in bo.press(questions[0], "Left")
    assert ann.answer_all() == "Thanks, your answers are in."
    assert bo.find("1/5") == questions[1]
    bo.answer_all(label="Right")

    board = ann.sees("Waiting for Cy")
    bo.press(board, "Go on without")
    shortlist = ann.sees("Vote for one")
    assert not shortlist.silent
    assert f"{rated} (" not in shortlist.text  # as a card, since a description may name it
    assert cy.answer_all() == "Thanks, your answers are in."
    # Those late answers change the ballot, so the board must have been drawn again.
    soon(lambda: str(ann.chat) not in rather.bot.database.read_blocking(waiting_places, CHANNEL))
    for member in members:
        member.press(member.sees("Vote for one"), "Vote 1")
    winner = ann.sees("The winner is")
    assert not winner.silent
    assert f"{bo.name} · voted" in winner.text
    soon(lambda: [m for m in ann.messages if m.rows] == [winner])

    everything = str(telegram.calls_to(ann.chat))
    assert not [
        private for private in ("★★", "☆", "Because you", "history") if private in everything
    ]


def test_talk_that_is_not_for_the_bot_gets_no_answer(members, telegram):
    ann = members[0]
    telegram.admin_of.add(ann.chat)
    for text in ("hello all", "/roll", "/help@OtherBot", "/help@RatherTestBot2"):
        ann.say(text)
    ann.send(new_chat_members=[members[1].user])
    ann.send(left_chat_member=members[1].user)
    ann.send(dice={"emoji": "🎲", "value": 3})
    board = ann.ask("/together", "Let's choose together")
    assert ann.messages == [board]
    ann.join()
    ann.reply("left")
    ann.sees("2/5")
    ann.ask("@rathertestbot right", "3/5")


@pytest.mark.parametrize("left", ["the room", "the group"])
def test_whoever_leaves_is_not_waited_for_and_their_question_goes(members, left):
    ann, bo, cy = members
    ann.open_room()
    for member in members:
        member.join()
    ann.answer_all()
    bo.answer_all()
    board = ann.sees("Waiting for Cy")
    if left == "the room":
        cy.press(board, "Leave")
    else:
        ann.send(left_chat_member=cy.user)
    assert "Cy" not in ann.sees("Vote for one").text
    soon(lambda: "Cy" not in ann.said)


def test_taps_are_answered_while_the_group_must_wait(members, monkeypatch):
    ann = members[0]
    ann.open_room()
    first = ann.join()
    monkeypatch.setattr(Pacer, "delay", lambda _, place: 40 * (place == str(ann.chat)))
    assert ann.press(first, "Left") == "⏳ 40 s"
    assert "earlier step" in ann.press(first, "Left")


def test_a_second_tap_does_not_cost_a_member_their_place(members, telegram, rather):
    ann, bo, _ = members
    ann.open_room()
    hers, his = ann.join(), bo.join()
    rather.settle(ann)
    before = len(telegram.calls_to(ann.chat))
    with out_of_messages(rather):
        for member, question in ((ann, hers), (bo, his), (ann, hers)):
            member.press(question, "Left")
    rather.settle(ann)
    edited = [int(call["message_id"]) for call in telegram.calls_to(ann.chat)[before:]]
    assert edited == [hers.id, his.id]


def test_an_anonymous_admin_is_asked_to_write_as_themselves(members):
    members[0].say(
        "/together@RatherTestBot", sender_chat={"id": members[0].chat, "type": "supergroup"}
    )
    members[0].sees("write as yourself")


def test_a_full_group_is_spared_boards_that_are_out_of_date(telegram, rather):
    group = new_group()
    members = [Phone(telegram, f"M{number}", group) for number in range(12)]
    board = members[0].open_room()
    with out_of_messages(rather):
        for member in members:
            member.press(board, "Answer my questions")
    for member in members:
        member.sees("1/5")
    soon(lambda: members[0].find("Waiting for").text.count("⏳") == 12)
    assert len(telegram.calls_to(group, "editMessageText")) == 1


def test_typing_about_an_item_shows_no_earlier_opinion_of_it(members, telegram):
    ann = members[0]
    Phone(telegram, user=ann.user).ask("give Heat 5 stars", "You rate Heat")
    ann.open_room()
    ann.join()
    ann.reply("seen heat")
    ann.sees("You know Heat")
    ann.reply("tell me about heat")
    ann.sees("stars on average")
    assert "★★★★★" not in str(telegram.calls_to(ann.chat))


def test_help_offers_only_what_reaches_a_bot_in_privacy_mode(members):
    ann = members[0]
    help_ = ann.ask("/help@RatherTestBot", "reply to one of my messages").text
    assert "just type" not in help_
    (command,) = re.findall(r"/\w+@?\w*", help_)
    ann.ask(command, "Let's choose together")


def test_the_key_that_adds_the_bot_to_a_group_opens_a_room_there(members, phone):
    keys = phone.ask("/together", "Your room is open").keys
    (url,) = (key["url"] for key in keys if key["text"] == "Add to a group")
    name, payload = re.fullmatch(r"https://t\.me/(\w+)\?startgroup=([\w-]{1,64})", url).groups()
    members[0].ask(f"/start@{name} {payload}", "Let's choose together")


def test_each_topic_of_a_forum_has_its_own_room_though_general_is_closed(telegram, caplog):
    forum = new_group()
    telegram.topics[forum] = [7, 8]
    ann, bo = (Phone(telegram, name, forum, topic=7) for name in ("Ann", "Bo"))
    cy, general = Phone(telegram, "Cy", forum, topic=8), Phone(telegram, "Di", forum)
    general.change_membership("left", "member")
    for opener in (ann, cy):
        opener.open_room()
    for member in (ann, bo, cy):
        member.join()
    ann.answer_all()
    cy.answer_all()
    ann.sees("Waiting for Bo")
    assert "Cy" not in ann.said
    general.send(left_chat_member=bo.user)
    soon(lambda: "Bo" not in ann.said)
    assert not general.messages
    assert "dropped" not in caplog.text


def test_a_chain_of_replies_is_no_topic(members):
    members[0].say("/together@RatherTestBot", message_thread_id=5)
    members[0].sees("Let's choose together")
