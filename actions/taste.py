"""From what is known of the person to the library's quiz, and from its picks to list entries."""

from collections.abc import Iterable
from typing import Any

from actions.state import Entry
from actions.turn import Turn
from recommender import Answer, Pick, Quiz
from storage import Opinion


def opinions(turn: Turn) -> dict[str, Opinion]:
    """The opinions that count in this conversation."""
    known = turn.profile.opinions
    if turn.conversation.use_history:
        return known
    return {item: known[item] for item in turn.conversation.judged if item in known}


def earlier_answers(turn: Turn) -> list[Answer]:
    if not (turn.conversation.use_history and turn.visit.options.answer_rule):
        return []
    others = (given for key, given in turn.profile.quizzes.items() if key != turn.conversation.id)
    return [Answer(**answer) for given in others for answer in given]


def current_quiz(turn: Turn) -> Quiz[Any]:
    said, state = opinions(turn), turn.conversation.quiz
    return turn.catalogue.quiz(
        state.method,
        ratings={item: each.stars for item, each in said.items() if each.stars is not None},
        likes=[item for item, each in said.items() if each.likes is True],
        dislikes=[item for item, each in said.items() if each.likes is False],
        answers=state.answers,
        earlier=earlier_answers(turn),
        earlier_rule=turn.visit.options.answer_rule or "4/2",
    )


def shortlist(
    turn: Turn, quiz: Quiz[Any], n: int, *, exclude: Iterable[str] = (), beside: Iterable[str] = ()
) -> list[Entry]:
    """The best `n` of which the person has said nothing yet."""
    steer = turn.conversation.quiz.steer
    picks = quiz.shortlist(n, exclude=[*opinions(turn), *exclude], beside=beside, steer=steer)
    return [_entry(turn, pick) for pick in picks]


def _entry(turn: Turn, pick: Pick) -> Entry:
    titles = turn.words.join([item.title for item in pick.because])
    why = turn.words.text(f"why_{pick.basis}", titles=titles, mean=f"{pick.item.mean_rating:.1f}")
    badge = turn.words.text("badge_find") if pick.find else None
    return Entry(id=pick.item.id, why=why, badge=badge)
