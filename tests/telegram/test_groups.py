import pytest

from tests.telegram.phone import Phone, new_group, soon
from tests.telegram.stand_in import ME


@pytest.fixture
def members(telegram):
    group = new_group()
    return [Phone(telegram, name, group) for name in ("Ann", "<b>B_o* & co", "Cy")]


def join(member):
    board = soon(lambda: [m for m in member.messages if "Answer my questions" in m.labels])
    member.press(board[-1], "Answer my questions")
    return member.sees("1/5")


def test_a_group_answers_votes_and_gets_a_winner(members, telegram):
    ann, bo, cy = members
    alone = Phone(telegram, user=ann.user)
    alone.press(alone.ask("/start", "1/5"), "Show me now")
    alone.press(alone.sees("Tap a number"), "^1$")
    alone.press(soon(lambda: "5☆" in alone.messages[-1].labels and alone.messages[-1]), "5☆")
    rated = alone.sees("★★★★★").text.split("1. ")[1].split(" (")[0]

    ann.change_membership("left", "member")
    ann.sees("Send /together")
    ann.ask("/together@RatherTestBot", "Let's choose together")
    questions = [join(member) for member in members]
    assert [q.text.splitlines()[0] for q in questions] == [f"👤 {m.name}" for m in members]
    assert "someone else's" in bo.press(questions[0], "Left")
    assert ann.answer_all() == "Thanks, your answers are in."
    assert bo.find("1/5") == questions[1]
    bo.answer_all(label="Right")

    board = ann.sees("Waiting for Cy")
    assert "for the host" in bo.press(board, "Go on without")
    ann.press(board, "Go on without")
    shortlist = ann.sees("Vote for one")
    assert not shortlist.silent
    assert rated not in shortlist.text
    cy.answer_all()
    for member in members:
        member.press(member.sees("Cy · answered"), r"Vote: 1\.")
    winner = ann.sees("The winner is")
    assert not winner.silent
    assert f"{bo.name} · voted" in winner.text
    soon(lambda: [m for m in ann.messages if m.rows] == [winner])

    everything = str(telegram.calls_to(ann.chat))
    assert not [
        private for private in ("★", "☆", "Because you", "history") if private in everything
    ]


def test_talk_that_is_not_for_the_bot_gets_no_answer(members):
    ann = members[0]
    for text in ("hello all", "/roll", "/help@OtherBot", "/help@RatherTestBot2"):
        ann.say(text)
    ann.send(new_chat_members=[members[1].user])
    ann.send(left_chat_member=members[1].user)
    ann.send(dice={"emoji": "🎲", "value": 3})
    board = ann.ask("/together", "Let's choose together")
    assert ann.messages == [board]
    question = join(ann)
    ann.say("left", reply_to_message=ann.message(message_id=question.id) | {"from": ME})
    ann.sees("2/5")
    ann.ask("@rathertestbot right", "3/5")


def test_an_anonymous_admin_is_asked_to_write_as_themselves(members):
    members[0].say("/together", sender_chat={"id": members[0].chat, "type": "supergroup"})
    members[0].sees("write as yourself")


def test_a_full_group_is_spared_boards_that_are_out_of_date(telegram):
    group = new_group()
    members = [Phone(telegram, f"M{number}", group) for number in range(12)]
    board = members[0].ask("/together", "Let's choose together")
    telegram.fail("editMessageText", group, 2)
    for member in members:
        member.press(board, "Answer my questions")
    for member in members:
        member.sees("1/5")
    soon(lambda: members[0].find("Waiting for").text.count("⏳") == 12)
    assert len(telegram.calls_to(group, "editMessageText")) < 11


@pytest.mark.parametrize("announced", [True, False])
def test_a_group_carries_on_under_its_new_id(members, telegram, announced):
    ann, old, new = members[0], members[0].chat, new_group()
    ann.ask("/together", "Let's choose together")
    ann.press(join(ann), "Left")
    second = ann.sees("2/5")
    telegram.migrated[old] = new
    if announced:
        ann.send(migrate_to_chat_id=new)
        ann.chat = new
        ann.send(migrate_from_chat_id=old)
        ann.press(ann.sees("2/5"), "Left")
    else:
        ann.press(second, "Left")
        ann.chat = new
    ann.press(ann.sees("3/5"), "Left")
    ann.sees("4/5")
    assert ann.said.count("Ann 👑") == 1


def test_typing_about_an_item_shows_no_earlier_opinion_of_it(members, telegram):
    ann = members[0]
    Phone(telegram, user=ann.user).ask("give Heat 5 stars", "You rate Heat")
    ann.ask("/together", "Let's choose together")
    join(ann)
    ann.ask("@RatherTestBot seen heat", "You know Heat")
    ann.ask("@RatherTestBot tell me about heat", "stars on average")
    assert "★★★★★" not in str(telegram.calls_to(ann.chat))
