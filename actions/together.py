"""Choosing together: opening and joining a room, voting, and going on without the slow."""

from abc import abstractmethod
from itertools import chain, count

from rasa_sdk.events import SlotSet

from actions import membership, room_rules
from actions.board import draw_board
from actions.membership import find_room, publish, show_room
from actions.state import Conversation
from actions.turn import Turn, TurnAction
from storage import rooms
from storage.rooms import Member, Room

LONGEST_NAME = 30


class ActionFindRoom(TurnAction):
    """Puts the room that is meant into the `room` slot, or nothing for a new one."""

    def act(self, turn: Turn) -> None:
        turn.close_form()
        invited = turn.intent == "join_room"
        room = find_room(turn, turn.entity("room")) if invited else _undecided_room(turn)
        if refusal := _refusal(turn, room) if room or invited else None:
            turn.say(refusal, most=room_rules.MOST_MEMBERS)
            turn.set_stage("unchanged")
            return
        turn.events.append(SlotSet("room", room and room.id))
        known = room and room.member(turn.visit.chat.id)
        turn.set_stage("ready" if known or _name(turn) else "unnamed")


class ActionEnterRoom(TurnAction):
    def act(self, turn: Turn) -> None:
        address, code = turn.visit.chat.address, turn.tracker.get_slot("room")
        group = address.place if turn.public else None
        room = find_room(turn, code) if code else Room(address.catalogue, group)
        if (refusal := _refusal(turn, room)) or room is None:
            turn.say(refusal or "room_gone", most=room_rules.MOST_MEMBERS)
            turn.continue_as("go_on")
            return
        if turn.conversation.room != room.id:
            membership.leave(turn)
            before = turn.conversation
            turn.conversation = Conversation(
                room=room.id, use_history=before.use_history, filters=before.filters
            )
            turn.screen = None
        me = room.member(turn.visit.chat.id)
        if arriving := me is None:
            me = Member(turn.visit.chat.id, _seat_name(turn, room))
            room.members.append(me)
            turn.log("room_joined", room=room.id)
            publish(turn, room)
        # A new room shows its invitation first. Whoever joins one goes straight to the questions.
        if (
            not code
            or room.winner
            or me.taste is not None
            or (turn.intent == "together" and not arriving)
        ):
            show_room(turn, room)
            return
        if turn.public:
            turn.replies.append(draw_board(turn, room))
        elif arriving:
            turn.say("room_joined", host=room.members[0].name)
        turn.continue_as("keep_asking")


class MemberAction(TurnAction):
    """Something that only a member of an undecided room can do."""

    @abstractmethod
    def change(self, turn: Turn, room: Room, me: Member) -> None: ...

    def act(self, turn: Turn) -> None:
        room = find_room(turn, turn.entity("room") or turn.conversation.room)
        me = room and room.member(turn.visit.chat.id)
        if not (room and me):
            turn.say("room_not_joined" if room else "room_gone")
            turn.continue_as("go_on")
            return
        if not room.winner:
            self.change(turn, room, me)
        if room.id == turn.conversation.room:
            show_room(turn, room)
        else:
            turn.ask(draw_board(turn, room))


class ActionVote(MemberAction):
    def change(self, turn: Turn, room: Room, me: Member) -> None:
        item = turn.entity("item")
        if item not in room.shortlist:
            turn.say("room_not_listed")
            return
        me.vote = item
        turn.log("vote", room=room.id, item=item)
        publish(turn, room)


class ActionGoOnWithout(MemberAction):
    def change(self, turn: Turn, room: Room, me: Member) -> None:
        # The button names its step, so that a second press cannot also close the vote.
        meant = bool(room.shortlist) == (turn.intent == "close_vote")
        if me is not room.members[0]:
            turn.say("room_host_only", host=room.members[0].name)
        elif meant and room_rules.can_go_on(room):
            for member in room_rules.awaited(room):
                member.awaited = False
            publish(turn, room)


class ActionLeaveRoom(TurnAction):
    def act(self, turn: Turn) -> None:
        meant = turn.entity("room") or turn.conversation.room
        if meant is None or meant != turn.conversation.room:
            turn.say("room_not_joined")
            turn.continue_as("go_on")
            return
        room, turn.screen = membership.leave(turn), None
        turn.say("room_left")
        if not turn.public:
            turn.continue_as("start_over")
        elif room:
            turn.replies.append(draw_board(turn, room))


class ActionShowRoomChange(TurnAction):
    """Another member changed the room. Only a winner may interrupt someone who is busy."""

    def act(self, turn: Turn) -> None:
        room = find_room(turn, turn.conversation.room)
        if room is None:
            return
        before = room.shortlist, room.winner
        room_rules.advance(room, turn.catalogue)  # a member who was deleted could not
        if (room.shortlist, room.winner) != before:
            publish(turn, room)
        watching = turn.screen and turn.screen.kind == "room" and not turn.form_is_open
        if watching or room.winner:
            show_room(turn, room)


def _undecided_room(turn: Turn) -> Room | None:
    address = turn.visit.chat.address
    if turn.public:
        return turn.visit.database.read_blocking(rooms.find, address.catalogue, place=address.place)
    room = find_room(turn, turn.conversation.room)
    return room if room and not room.winner else None


def _refusal(turn: Turn, room: Room | None) -> str | None:
    """Why the person cannot enter, if they cannot."""
    if room is None:
        return "room_gone"
    if room.member(turn.visit.chat.id):
        return None
    if room.winner:
        return "room_decided"
    # A group's board is not to be read elsewhere, nor a private room's in a group.
    if room.place != (turn.visit.chat.address.place if turn.public else None):
        return "room_elsewhere"
    return "room_full" if len(room.members) >= room_rules.MOST_MEMBERS else None


def _name(turn: Turn) -> str:
    given = turn.visit.chat.address.name or turn.tracker.get_slot("name") or ""
    return " ".join(given.split())[:LONGEST_NAME]


def _seat_name(turn: Turn, room: Room) -> str:
    """The person's name, or "Guest", numbered if the room has one already."""
    name, taken = _name(turn) or turn.words.text("guest"), {member.name for member in room.members}
    numbered = (f"{name} {number}" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
