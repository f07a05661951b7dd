"""Becoming friends: one invites, the other accepts, and the first confirms who that was."""

from rasa_sdk.events import FollowupAction, SlotSet

from actions.core import names
from actions.core.confirmations import confirmation
from actions.core.replies import Reply, payload
from actions.core.state import new_key
from actions.core.turn import Turn, TurnAction
from storage import Nudge
from storage.keys import hashed, new_id
from storage.person import friends
from storage.person.friends import Friendship, Invitation, SaveSide, Side

MOST_FRIENDS = 200


class ActionOpenInvitation(TurnAction):
    def act(self, turn: Turn) -> None:
        invitation = _usable(turn, hashed(turn.entity("invitation") or ""))
        turn.set_stage("asked" if invitation else "unchanged")
        if invitation:
            reply = confirmation(
                turn, "friend_invited", name=invitation.name, invitation=invitation.id
            )
            reply.mentions = [invitation.chat]
            reply.aside = True  # so that it can be answered after an interruption
            turn.ask(reply)


class ActionPrepareFriendship(TurnAction):
    """Keeps what the person has asked for in a slot, while a form asks for their name."""

    def act(self, turn: Turn) -> None:
        turn.close_form()
        if turn.public:
            turn.refuse("only_in_private")
            return
        asked_for = {name: turn.entity(name) for name in ("invitation", "sharing")}
        turn.events.append(SlotSet("befriending", asked_for))
        turn.set_stage("ready" if _own_name(turn) else "unnamed")


class ActionBefriend(TurnAction):
    def act(self, turn: Turn) -> None:
        asked_for = turn.tracker.get_slot("befriending")
        side = _own_side(turn, asked_for["sharing"])
        turn.set_stage("unchanged" if asked_for["invitation"] else "asked")
        if not asked_for["invitation"]:
            _invite(turn, side)
        elif invitation := _usable(turn, asked_for["invitation"]):
            _accept(turn, invitation, side)


class ActionTellOfFriend(TurnAction):
    """The other side has accepted or confirmed."""

    def act(self, turn: Turn) -> None:
        known = turn.profile.friendships.get(turn.entity("friend") or "")
        if not (known and known.theirs):
            turn.stay_silent()
            return
        if known.mine:
            _announce(turn, known.theirs)
        else:
            turn.replies.append(request(turn, known.friend, known.theirs))
        if turn.form_is_open:  # its question can be answered only as the last message
            turn.events.append(FollowupAction(turn.tracker.active_loop_name))


class ActionConfirmFriend(TurnAction):
    def act(self, turn: Turn) -> None:
        known = turn.profile.friendships.get(turn.entity("friend") or "")
        if not (known and known.theirs):
            turn.say("friend_gone")
        elif known.mine:
            turn.say("friend_already")
        elif _has_room(turn):
            _agree(turn, known, _own_side(turn, turn.entity("sharing")))


def request(turn: Turn, friend: str, theirs: Side) -> Reply:
    return Reply(
        text=turn.words.text("friend_request", name=theirs.name),
        buttons=turn.words.buttons("friend_request", friend=friend),
        prompt=new_key(),
        aside=True,
        remark=True,
        mentions=[theirs.chat],
    )


def _invite(turn: Turn, side: Side) -> None:
    code = new_id()
    turn.visit.save(Invitation(hashed(code), side.chat, side.name))
    text = turn.words.text(
        "friend_invitation", name=side.name, days=friends.INVITATION_LIFETIME.days
    )
    buttons = turn.words.buttons("back") + turn.words.buttons("friend_invitation")
    reply = Reply(text=text, buttons=buttons, prompt=new_key(), aside=True)  # to cancel it later
    turn.invite(reply, "friend", code)
    turn.log("friend_invitation")
    turn.ask(reply)


def _accept(turn: Turn, invitation: Invitation, side: Side) -> None:
    if known := turn.profile.friendships.get(invitation.person):  # each has accepted the other's
        _agree(turn, known, side)
        return
    turn.visit.save(SaveSide(invitation.person, side, opening=True))
    turn.visit.save(Nudge(invitation.chat, payload("friend_news", friend=turn.person)))
    turn.say("friend_waiting")


def _agree(turn: Turn, known: Friendship, side: Side) -> None:
    assert known.theirs
    known.mine = side
    turn.visit.save(SaveSide(known.friend, side))
    turn.visit.save(Nudge(known.theirs.chat, payload("friend_news", friend=turn.person)))
    turn.log("friendship")
    _announce(turn, known.theirs)


def _announce(turn: Turn, theirs: Side) -> None:
    text = turn.words.text("friend_added", name=theirs.name)
    turn.replies.append(Reply(text=text, mentions=[theirs.chat]))
    turn.outdate_list()


def _usable(turn: Turn, id_: str) -> Invitation | None:
    """The invitation, or else None and a reply that says why not."""
    invitation = turn.visit.database.read_blocking(friends.find_invitation, id_)
    if turn.public:
        turn.say("only_in_private")
    elif invitation is None:
        turn.say("friend_invitation_gone")
    elif invitation.person == turn.person:
        turn.say("friend_invitation_own")
    elif (known := turn.profile.friendships.get(invitation.person)) and known.mine:
        turn.say("friend_already" if known.theirs else "friend_waiting")
    elif _has_room(turn):
        return invitation
    return None


def _has_room(turn: Turn) -> bool:
    full = sum(bool(each.mine) for each in turn.profile.friendships.values()) >= MOST_FRIENDS
    if full:
        turn.say("friends_too_many", most=MOST_FRIENDS)
    return not full


def _own_side(turn: Turn, sharing: str | None) -> Side:
    return Side(turn.visit.chat.id, _own_name(turn) or turn.words.text("guest"), sharing == "on")


def _own_name(turn: Turn) -> str:
    """As given in this conversation, or else as friends know it already."""
    identity = turn.visit.chat.address.identity
    return names.own_name(turn) or turn.visit.database.read_blocking(friends.name_of, identity)
