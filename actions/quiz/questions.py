"""Asking questions and taking their answers."""

from typing import Any, cast

from actions.core import filters, picks
from actions.core.confirmations import asks_first
from actions.core.occasion import is_sharing
from actions.core.replies import Reply
from actions.core.screens import open_screen
from actions.core.state import Entry, QuizState, Screen
from actions.core.turn import Turn, TurnAction
from actions.taste import undo
from actions.taste.undo import LAST_ANSWER
from recommender import METHODS, Answer, Quiz, Side

FURTHER_QUESTIONS = 3
WARM_UP_RATINGS = 10
BEST_SO_FAR = 5


class ActionStartQuiz(TurnAction):
    is_brief = True

    def act(self, turn: Turn) -> None:
        asked_for = (turn.entity("method") or "").lower()
        method = asked_for if asked_for in METHODS else turn.conversation.quiz.method
        labels = [*METHODS, *(each.title for each in turn.words.labels("start_over"))]
        if turn.conversation.quiz.answers and asks_first(turn, labels, method=method):
            return
        _set_answers(turn, [])
        turn.conversation.quiz = QuizState(method=method)
        if turn.screen:  # what was typed before the first question belongs to this quiz
            for note in turn.conversation.notes:
                note.answers = None
        turn.log("quiz", method=method, context=turn.context)
        wants_ratings = is_sharing(turn.survey) and not turn.screen
        needs_ratings = method == "bounds" and not turn.in_a_hurry and _ratings_lacking(turn)
        warm_up = (wants_ratings or needs_ratings) and not turn.public
        turn.set_stage("warm_up" if warm_up else "asking")


class ActionOfferWarmUp(TurnAction):
    def act(self, turn: Turn) -> None:
        count = WARM_UP_RATINGS if is_sharing(turn.survey) else _ratings_lacking(turn)
        known = [item for item, opinion in picks.opinions(turn).items() if opinion.known]
        items = turn.catalogue.best_known(count, known, filters=turn.conversation.filters.age_limit)
        entries = [Entry(id=item.id) for item in items]
        open_screen(turn, Screen(kind="rating", text=turn.words.text("warm_up"), entries=entries))


class ActionAskQuestion(TurnAction):
    is_brief = True

    def act(self, turn: Turn) -> None:
        if advice := filters.advice(turn, turn.conversation.filters):
            turn.replies.append(Reply(text=advice))
        quiz, state = picks.current_quiz(turn), turn.conversation.quiz
        question = quiz.question()
        _log_bounds(turn, quiz)
        state.exhausted, state.most = question is None, quiz.most_questions
        turn.set_stage("exhausted" if question is None else "asked")
        if question is None:
            return
        screen = Screen(
            kind="question",
            text=turn.words.text("question"),
            left=tuple(item.id for item in question.left),
            right=tuple(item.id for item in question.right),
            left_words=question.left_words,
            right_words=question.right_words,
            remaining=quiz.remaining,
        )
        if screen.remaining is not None:
            pair = screen.left + screen.right
            screen.entries = picks.shortlist(turn, quiz, BEST_SO_FAR, exclude=pair)
        open_screen(turn, screen)


class ActionRecordAnswer(TurnAction):
    is_brief = True

    def act(self, turn: Turn) -> None:
        screen, state = turn.screen, turn.conversation.quiz
        if screen is None or screen.kind != "question":
            turn.set_stage("unchanged")
            return
        side = cast(Side, turn.intent.removeprefix("answer_"))
        answer = Answer(screen.left, screen.right, side, turn.entity("favourite"))
        _set_answers(turn, [*state.answers, answer])
        turn.log("answer", method=state.method, context=turn.context, **vars(answer))
        # A quiz that narrows the catalogue goes on until few items are left.
        counted = screen.remaining is None or turn.in_a_hurry
        enough = counted and len(state.answers) >= turn.answers_needed
        turn.set_stage("complete" if enough else "asking")


class ActionUndo(TurnAction):
    """Takes back the latest answer, or a typed message or a mark if that came later."""

    is_brief = True

    def act(self, turn: Turn) -> None:
        if (note := undo.note_to_undo(turn)) or turn.entity("note") not in (None, LAST_ANSWER):
            if note:
                undo.undo(turn, note)
            else:
                turn.say("stale_button")
            turn.set_stage("ready")
            return
        answers = turn.conversation.quiz.answers
        turn.set_stage("asking" if answers else "unchanged")
        if answers:
            _set_answers(turn, answers[:-1])
            turn.log("undo")


class ActionExtendQuiz(TurnAction):
    is_brief = True

    def act(self, turn: Turn) -> None:
        state = turn.conversation.quiz
        if len(state.answers) >= turn.answers_needed:
            state.goal = len(state.answers) + FURTHER_QUESTIONS


class ActionOfferMethods(TurnAction):
    def act(self, turn: Turn) -> None:
        text, buttons = turn.words.text("methods"), turn.words.buttons("methods")
        turn.ask(Reply(text=text, buttons=buttons, prompt="methods"))


def _set_answers(turn: Turn, answers: list[Answer]) -> None:
    state = turn.conversation.quiz
    if answers != state.answers:
        state.answers = answers
        state.length = None
        picks.save_answers(turn)
    for note in turn.conversation.notes:
        note.answers = note.answers and min(note.answers, len(answers))
    state.listed = []


def _ratings_lacking(turn: Turn) -> int:
    rated = sum(each.stars is not None for each in picks.opinions(turn).values())
    return max(WARM_UP_RATINGS - rated, 0)


def _log_bounds(turn: Turn, quiz: Quiz[Any]) -> None:
    """Where the answers have moved the bounds to, for a method that has any."""
    if quiz.remaining is not None:
        limits, answers = quiz.limits, len(quiz.answers)
        turn.log("bounds", answers=answers, count=limits.min_count, quality=limits.min_quality)
