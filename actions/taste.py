"""From what is known of the person to the library's quiz, and from its picks to list entries."""

from collections.abc import Iterable
from typing import Any

from pydantic import BaseModel

from actions.state import Entry
from actions.turn import Turn
from recommender import Answer, Catalogue, EarlierRule, Filters, Pick, Quiz
from storage import Opinion


class Taste(BaseModel):
    """All the evidence about one person. A room keeps a copy for each member."""

    method: str
    answers: list[Answer]
    opinions: dict[str, Opinion]
    earlier: list[Answer]
    earlier_rule: EarlierRule
    filters: Filters

    def quiz(self, catalogue: Catalogue, only: list[str] | None = None) -> Quiz[Any]:
        said = self.opinions.items()
        return catalogue.quiz(
            self.method,
            ratings={item: opinion.stars for item, opinion in said if opinion.stars is not None},
            likes=[item for item, opinion in said if opinion.likes is True],
            dislikes=[item for item, opinion in said if opinion.likes is False],
            answers=self.answers,
            earlier=self.earlier,
            earlier_rule=self.earlier_rule,
            filters=self.filters,
            only=only,
        )


def taste_of(turn: Turn, *, with_history: bool) -> Taste:
    conversation, rule = turn.conversation, turn.visit.options.answer_rule
    quizzes = turn.profile.quizzes if with_history and rule else {}
    return Taste(
        method=conversation.quiz.method,
        answers=conversation.quiz.answers,
        opinions=turn.profile.opinions if with_history else _judged_here(turn),
        earlier=[a for key, answers in quizzes.items() if key != conversation.id for a in answers],
        earlier_rule=rule or "4/2",
        filters=conversation.filters,
    )


def opinions(turn: Turn) -> dict[str, Opinion]:
    """The opinions that may shape what this conversation shows."""
    return turn.profile.opinions if turn.shows_history else _judged_here(turn)


def current_quiz(turn: Turn) -> Quiz[Any]:
    return taste_of(turn, with_history=turn.shows_history).quiz(turn.catalogue)


def shortlist(
    turn: Turn, quiz: Quiz[Any], n: int, *, exclude: Iterable[str] = (), beside: Iterable[str] = ()
) -> list[Entry]:
    """The best `n` of which the person has said nothing yet."""
    steer = turn.conversation.quiz.steer
    picks = quiz.shortlist(n, exclude=[*opinions(turn), *exclude], beside=beside, steer=steer)
    return [entry(turn, pick) for pick in picks]


def _judged_here(turn: Turn) -> dict[str, Opinion]:
    known = turn.profile.opinions
    return {item: known[item] for item in turn.conversation.judged if item in known}


def entry(turn: Turn, pick: Pick) -> Entry:
    titles = turn.words.join([item.title for item in pick.because])
    why = turn.words.text(f"why_{pick.basis}", titles=titles, mean=f"{pick.item.mean_rating:.1f}")
    badge = turn.words.text("badge_find") if pick.find else None
    return Entry(id=pick.item.id, why=why, badge=badge)
