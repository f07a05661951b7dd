"""Reading, changing and showing the room that a person is in."""

from collections.abc import Mapping
from copy import deepcopy
from functools import partial
from typing import Any

from actions.core.picks import quiz_of
from actions.core.state import Conversation, Entry, Screen
from actions.core.turn import Turn
from actions.rooms import rules
from actions.rooms.board import draw_board
from recommender import Quiz
from storage import Nudge, Opinion, SaveOpinions
from storage.features import rooms
from storage.features.rooms import Member, Room
from storage.person import people


def room_of(turn: Turn) -> Room | None:
    """The room that the person is in, until it has a winner."""
    undecided = (room for room in _known(turn).values() if not room.winner)
    return next((room for room in undecided if room.member(turn.visit.chat.id)), None)


def own_seats(turn: Turn) -> list[tuple[Room, Member]]:
    """In undecided rooms, whether the person sat down from this chat or from a linked one."""
    seats = ((room, room.seat_of(turn.person)) for room in _known(turn).values())
    return [(room, me) for room, me in seats if me and not room.winner]


def find_room(turn: Turn, code: str | None) -> Room | None:
    """The room as this turn has left it so far, unless it has expired."""
    visit, known = turn.visit, _known(turn)
    if code and code not in known:
        found = visit.database.read_blocking(rooms.find, visit.chat.address.catalogue, id=code)
        known |= {code: found} if found else {}
    return known.get(code or "")


def catch_up(turn: Turn, room: Room) -> None:
    """Move the room on after what no member's turn did: a deletion, a link, or a rebuild."""
    moved = deepcopy(room)
    _advance(turn, moved)
    if moved != room:
        publish(turn, room)


def heed_opinions(turn: Turn) -> None:
    """Replace those items of a shortlist that this turn has shown the person to know."""
    saved = [each for each in turn.visit.changes if isinstance(each, SaveOpinions)]
    for room, me in own_seats(turn) if saved else ():
        said = turn.profile.opinions
        marked = {item for item in room.shortlist for each in saved if item in each.items}
        known = [item for item in sorted(marked & said.keys()) if said[item].known]
        voted = rules.votes(room)
        if struck := [item for item in known if rules.rules_out(said[item]) or not voted[item]]:
            if me.answers:  # they count even if the member leaves their history out
                me.answers["judged"] = [*me.answers.get("judged", []), *struck]
            rules.strike(room, struck, partial(_evidence, turn))
            publish(turn, room)


def _advance(turn: Turn, room: Room, *, answers_changed: bool = False) -> None:
    catalogue = turn.catalogue
    lost = [i for i in room.shortlist if not (i in catalogue and catalogue.item(i).available)]
    if lost and not room.winner:
        rules.strike(room, lost, partial(_evidence, turn))
    rules.advance(room, partial(_evidence, turn), answers_changed=answers_changed)


def publish(turn: Turn, room: Room, *, answers_changed: bool = False) -> None:
    """Move the room on, save it, and let the other members see."""
    is_of_group = room.place is not None  # until there is a winner
    _advance(turn, room, answers_changed=answers_changed)
    _known(turn)[room.id] = room
    turn.visit.save(room)
    others = [member for member in room.members if member.chat != turn.visit.chat.id]
    if is_of_group:  # it reads one board, which is drawn once
        others = [] if turn.public else others[:1]
    for member in others:
        turn.visit.save(Nudge(member.chat, rooms.change_payload(room.id)))


def show_room(turn: Turn, room: Room) -> None:
    """Show the board. In a group it stands beside a member's open question, not in its place."""
    catch_up(turn, room)
    answering = turn.screen and turn.screen.kind == "question"
    if not (turn.public and answering and not room.winner):
        # A group's board changes without this chat's knowing, so no place on it can be named.
        shown = [] if turn.public else [room.winner] if room.winner else room.shortlist
        turn.screen = Screen(kind="room", subject=room.id, entries=[Entry(id=i) for i in shown])
    turn.ask(draw_board(turn, room))


def hand_in(turn: Turn, room: Room) -> None:
    """Give the person's answers to their room, and show it."""
    me = room.member(turn.visit.chat.id)
    answers = turn.conversation.model_dump(mode="json")
    if me and answers != me.answers:
        if me.answers is None or me.answers["quiz"]["answers"] != answers["quiz"]["answers"]:
            turn.log("room_answers", room=room.id)
            turn.say("room_answers_in")
        is_news = me.answers is None or _asked_for(me.answers) != _asked_for(answers)
        me.answers, me.awaited = answers, True
        publish(turn, room, answers_changed=is_news)
    turn.screen = None
    show_room(turn, room)


def _asked_for(answers: dict[str, Any]) -> object:
    """What is worth a new shortlist. A remark on one item is not, while others are reading it."""
    said = Conversation.model_validate(answers)
    return said.quiz.answers, said.filters, said.use_history


def leave(turn: Turn) -> None:
    if (room := room_of(turn)) and (me := room.member(turn.visit.chat.id)):
        room.members.remove(me)
        publish(turn, room, answers_changed=me.answers is not None)


def _known(turn: Turn) -> dict[str, Room]:
    known: dict[str, Room] = turn.visit.loaded.setdefault("rooms", {})
    return known


def _evidence(turn: Turn, member: Member) -> tuple[Quiz[Any], Mapping[str, Opinion]]:
    """A member's quiz and opinions. They shape the shortlist, and are never shown."""
    profile = turn.profile  # with what this turn has yet to commit
    if member.person != turn.person:
        read, catalogue = turn.visit.database.read_blocking, turn.visit.chat.address.catalogue
        profile = read(people.profile_of, member.person, catalogue)
    conversation = Conversation.model_validate(member.answers or {})
    if not conversation.use_history:
        profile = profile.only(conversation.judged)
    return quiz_of(turn, conversation, profile), profile.opinions
