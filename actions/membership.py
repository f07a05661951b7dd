"""Reading, changing and showing the room that a conversation is in."""

from actions import room_rules
from actions.board import draw_board
from actions.state import Screen
from actions.taste import taste_of
from actions.turn import Turn
from storage import Nudge, rooms
from storage.rooms import ROOM_CHANGED, Room


def find_room(turn: Turn, code: str | None) -> Room | None:
    """The room as this turn has left it so far, unless it has expired."""
    visit = turn.visit
    if code and code not in visit.rooms:
        found = visit.database.read_blocking(rooms.find, visit.chat.address.catalogue, id=code)
        visit.rooms |= {code: found} if found else {}
    return visit.rooms.get(code or "")


def publish(turn: Turn, room: Room, *, tastes_changed: bool = False) -> None:
    """Move the room on, save it, and let the other members see."""
    room_rules.advance(room, turn.catalogue, tastes_changed=tastes_changed)
    turn.visit.rooms[room.id] = room
    turn.visit.save(room)
    if not turn.public:  # a group reads one board, which this turn redraws
        for member in room.members:
            if member.chat != turn.visit.chat.id:
                turn.visit.save(Nudge(member.chat, ROOM_CHANGED))


def show_room(turn: Turn, room: Room) -> None:
    """Show the board. In a group it stands beside a member's open question, not in its place."""
    me = room.member(turn.visit.chat.id)
    answering = turn.screen and turn.screen.kind == "question" and me and me.taste is None
    if not (turn.public and answering):
        turn.screen = Screen(kind="room")
    turn.ask(draw_board(turn, room))


def hand_in(turn: Turn) -> bool:
    """Give the person's answers to their room and show it. False if they are in none."""
    room = find_room(turn, turn.conversation.room)
    member = room and room.member(turn.visit.chat.id)
    if not (room and member):
        return False
    taste = taste_of(turn, with_history=turn.conversation.use_history).model_dump(mode="json")
    if not room.winner and taste != member.taste:
        member.taste, member.awaited = taste, True
        turn.log("room_answers", room=room.id)
        turn.say("room_answers_in")
        publish(turn, room, tastes_changed=True)
    turn.screen = None
    show_room(turn, room)
    return True


def leave(turn: Turn) -> Room | None:
    """Take the person out of their room, and return it. A decided room keeps its members."""
    room, turn.conversation.room = find_room(turn, turn.conversation.room), None
    member = room and room.member(turn.visit.chat.id)
    if room and member and not room.winner:
        room.members.remove(member)
        publish(turn, room, tastes_changed=member.taste is not None)
    return room
