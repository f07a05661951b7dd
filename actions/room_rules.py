"""How a room moves from answering to a shortlist, and from votes to a winner."""

from collections import Counter

from actions.taste import Taste
from recommender import Catalogue, Group
from storage.rooms import Member, Room

FEWEST_MEMBERS, MOST_MEMBERS = 2, 12
SHORTLIST_LENGTH = 6


def ready(room: Room) -> list[Member]:
    return [member for member in room.members if member.taste is not None]


def votes(room: Room) -> Counter[str]:
    return Counter(member.vote for member in room.members if member.vote)


def is_done(room: Room, member: Member) -> bool:
    """Whether they have answered or, once there is a shortlist, voted."""
    return bool(member.vote if room.shortlist else member.taste)


def awaited(room: Room) -> list[Member]:
    return [member for member in room.members if member.awaited and not is_done(room, member)]


def can_go_on(room: Room) -> bool:
    """Whether the room has enough to do without those who are slow."""
    if room.winner or not awaited(room):
        return False
    return bool(votes(room)) if room.shortlist else len(ready(room)) >= FEWEST_MEMBERS


def advance(room: Room, catalogue: Catalogue, *, tastes_changed: bool = False) -> None:
    if room.winner:
        return
    if room.shortlist:
        if tastes_changed and ready(room):
            _make_shortlist(room, catalogue)
    elif len(ready(room)) >= FEWEST_MEMBERS and not awaited(room):
        _make_shortlist(room, catalogue)
    counted = votes(room)
    if counted and not awaited(room):
        # A tie goes to the item that suits the group better, which stands earlier.
        room.winner, room.place = max(room.shortlist, key=counted.__getitem__), None


def _make_shortlist(room: Room, catalogue: Catalogue) -> None:
    """Items that have votes stay on the list, so that a late joiner costs nobody theirs."""
    counted = ready(room)
    tastes = [Taste.model_validate(member.taste) for member in counted]
    group = Group([taste.quiz(catalogue) for taste in tastes])
    known = [item for taste in tastes for item in taste.opinions]
    kept = list(votes(room))
    exclude = [item for item in known if item not in kept]
    picks = group.shortlist(SHORTLIST_LENGTH, exclude=exclude, keep=kept)
    room.shortlist = [pick.item.id for pick in picks]
    for position, member in enumerate(counted):
        member.suited_by = [pick.item.id for pick in picks if position in pick.suits]
