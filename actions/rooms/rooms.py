"""Choosing together: opening and joining a room, voting, and going on without the slow."""

from abc import abstractmethod

from rasa_sdk.events import SlotSet

from actions.core import names
from actions.core.confirmations import asks_first
from actions.core.state import Conversation
from actions.core.turn import Turn, TurnAction
from actions.rooms import membership, rules
from actions.rooms.board import draw_board
from actions.rooms.membership import find_room, publish, room_of, show_room
from actions.rooms.typed_votes import typed_vote
from recommender.quizzes.group import MOST_MEMBERS
from storage.features import rooms
from storage.features.rooms import Member, Room
from storage.keys import hashed, new_id


class ActionFindRoom(TurnAction):
    """Puts the id of the room that is meant into the `room` slot. It may not exist yet."""

    def act(self, turn: Turn) -> None:
        turn.close_form()
        invited = turn.intent == "join_room"
        code = turn.entity("room") if invited else _room_to_open(turn)
        room = find_room(turn, code)
        refusal = _refusal(turn, room) if room else "room_gone" if invited else None
        if refusal:
            turn.refuse(refusal, most=MOST_MEMBERS)
            return
        turn.events.append(SlotSet("room", code))
        known = room and room.seat_of(turn.person)
        turn.set_stage("ready" if known or names.own_name(turn) else "unnamed")


class ActionEnterRoom(TurnAction):
    def act(self, turn: Turn) -> None:
        chat, code = turn.visit.chat, turn.tracker.get_slot("room")
        group = chat.address.place if turn.public else None
        room = find_room(turn, code) or Room(chat.address.catalogue, group, code)
        if refusal := _refusal(turn, room):  # it has changed while the person gave their name
            turn.refuse(refusal, most=MOST_MEMBERS)
            return
        turn.set_stage("asked")
        # Whoever opens a room sees its invitation first. Whoever joins gets question one.
        if me := room.seat_of(turn.person):
            if me.chat != chat.id:
                _move_seat(turn, room, me)
            to_questions = turn.intent == "join_room" and not (me.answers or room.winner)
        else:
            to_questions = bool(room.members)
            _take_seat(turn, room)
        if not to_questions:
            show_room(turn, room)
            return
        if turn.public:
            turn.replies.append(draw_board(turn, room))
        elif me is None:
            turn.say("room_joined")
        turn.continue_as("keep_asking")


class MemberAction(TurnAction):
    """Something that only a member of an undecided room can do."""

    @abstractmethod
    def change(self, turn: Turn, room: Room, me: Member) -> None: ...

    def asks_first(self, turn: Turn, room: Room, me: Member) -> bool:
        return False

    def act(self, turn: Turn) -> None:
        code = turn.entity("room")
        room = find_room(turn, code) if code else room_of(turn)
        me = room and room.member(turn.visit.chat.id)
        if not (room and me):
            turn.refuse("room_not_joined" if room else "room_gone" if code else "room_none")
            return
        turn.set_stage("asked")
        membership.catch_up(turn, room)
        if not room.winner:
            if self.asks_first(turn, room, me):
                return
            self.change(turn, room, me)
        show_room(turn, room)


class ActionVote(MemberAction):
    def change(self, turn: Turn, room: Room, me: Member) -> None:
        item = turn.entity("item") or typed_vote(turn, room.shortlist)
        if item not in room.shortlist:
            turn.say("room_not_listed")
            return
        me.vote = item
        turn.log("vote", room=room.id, item=item)
        publish(turn, room)


class ActionGoOnWithout(MemberAction):
    def asks_first(self, turn: Turn, room: Room, me: Member) -> bool:
        labels = turn.words.titles("room_close_vote") + turn.words.titles("room_go_on")
        return _is_due(turn, room) and rules.is_done(room, me) and asks_first(turn, labels)

    def change(self, turn: Turn, room: Room, me: Member) -> None:
        if not _is_due(turn, room):
            return
        if not rules.is_done(room, me):
            turn.say("room_vote_first" if room.shortlist else "room_answer_first")
            return
        for member in rules.awaited(room):
            member.awaited = False
        publish(turn, room)


class ActionLeaveRoom(TurnAction):
    def act(self, turn: Turn) -> None:
        room = room_of(turn)
        if room is None or turn.entity("room") not in (None, room.id):
            turn.refuse("room_not_joined" if turn.entity("room") else "room_none")
            return
        turn.set_stage("asked")
        if asks_first(turn, turn.words.titles("room_leave")):
            return
        membership.leave(turn)
        turn.screen = None
        turn.say("room_left")
        if turn.public:
            turn.replies.append(draw_board(turn, room))
        else:
            turn.continue_as("start_over")


class ActionShowRoom(TurnAction):
    def act(self, turn: Turn) -> None:
        shown = turn.screen.subject if turn.screen else None
        room = find_room(turn, turn.entity("room")) or room_of(turn) or find_room(turn, shown)
        if room is None:
            turn.say("room_none")
            turn.continue_as("resume")
            return
        if not (turn.entity("room") or room.winner):
            turn.say("room_undecided")
        show_room(turn, room)


class ActionShowRoomChange(TurnAction):
    """Another member changed the room. Only a winner may interrupt someone who is busy."""

    def act(self, turn: Turn) -> None:
        room = find_room(turn, turn.entity("room"))
        if room and room.member(turn.visit.chat.id):
            membership.catch_up(turn, room)
            watching = turn.screen and turn.screen.subject == room.id
            busy = turn.form_is_open or turn.aside
            if (watching and not busy) or (room.winner and not room_of(turn)):
                show_room(turn, room)
                return
        turn.stay_silent()


def _is_due(turn: Turn, room: Room) -> bool:
    """The button names its step, so that a second press cannot also close the vote."""
    return rules.can_go_on(room) and bool(room.shortlist) == (turn.intent == "close_vote")


def _room_to_open(turn: Turn) -> str:
    """The room that the person or their group is in already, or else the id for a new one."""
    address, read = turn.visit.chat.address, turn.visit.database.read_blocking
    room = (
        read(rooms.find, address.catalogue, place=address.place) if turn.public else room_of(turn)
    )
    if room:
        return room.id
    # All who press "Choose again" on one room must arrive in the same next one.
    room, code = find_room(turn, turn.entity("room")), new_id()
    while room and room.winner:
        if not room.seat_of(turn.person):  # the others have gone on without this person
            return new_id()
        code = hashed(room.id)[: len(room.id)]
        room = find_room(turn, code)
    return code


def _take_seat(turn: Turn, room: Room) -> None:
    _begin_anew(turn)
    room.members.append(Member(turn.visit.chat.id, _seat_name(turn, room), person=turn.person))
    turn.log("room_joined", room=room.id)
    publish(turn, room)


def _move_seat(turn: Turn, room: Room, me: Member) -> None:
    """A person has one seat and one vote, in whichever of their chats entered last."""
    _begin_anew(turn)
    if me.answers:
        turn.conversation = Conversation.model_validate(me.answers)
    me.chat = turn.visit.chat.id
    turn.say("room_seat_moved")
    publish(turn, room)


def _begin_anew(turn: Turn) -> None:
    membership.leave(turn)
    before = turn.conversation
    turn.conversation = Conversation(use_history=before.use_history, filters=before.filters)
    turn.screen = None


def _refusal(turn: Turn, room: Room) -> str | None:
    """Why the person cannot enter, if they cannot."""
    if room.member(turn.visit.chat.id):
        return None
    if room.winner:
        return "room_decided"
    # A group's board is not to be read elsewhere, nor a private room's in a group.
    if room.place != (turn.visit.chat.address.place if turn.public else None):
        return "room_elsewhere"
    is_full = len(room.members) >= MOST_MEMBERS and not room.seat_of(turn.person)
    return "room_full" if is_full else None


def _seat_name(turn: Turn, room: Room) -> str:
    name = names.own_name(turn) or turn.words.text("guest")
    return names.unlike(name, {member.name for member in room.members})
