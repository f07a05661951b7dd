"""From what is known of the person to the library's quiz, and from its picks to list entries."""

import math
from collections import ChainMap, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from operator import attrgetter
from typing import Any

from actions.core.state import Conversation, Entry
from actions.core.turn import Turn
from recommender import Answer, Item, Pick, Quiz
from recommender.arrays import Floats
from recommender.data.keywords import BROAD, kind_of, said
from recommender.data.scale import DISLIKE_STARS, LIKE_STARS
from recommender.quizzes.history import Known, Said
from recommender.quizzes.resemblance import part_of
from storage import Opinion, Opinions, PastQuiz, Profile, SaveAnswers

QUIZZES_COUNTED = 10
LATEST_COUNTED, OLDER_COUNTED = 200, 800  # opinions; more would tell little else of a taste
JUDGED, LIKED, DISLIKED = map(attrgetter, ("judged", "liked", "disliked"))
ROOM, ROOM_TO_STEER = 8, 80  # items, for taste and variety to choose among


def quiz_of(turn: Turn, conversation: Conversation, profile: Profile, **options: Any) -> Quiz[Any]:
    if rule := turn.visit.options.answer_rule:
        others = [quiz for key, quiz in profile.quizzes.items() if key != conversation.id]
        options |= {"earlier": answers_in(others[-QUIZZES_COUNTED:]), "earlier_rule": rule}
    return turn.catalogue.quiz(
        conversation.quiz.method,
        today=conversation.judged,
        answers=conversation.quiz.answers,
        filters=conversation.filters,
        wish=_wish(turn, conversation, profile, whole=options.get("only") is not None),
        said=profile.opinions.derive(said_in),
        **options,
    )


def said_in(opinions: Opinions) -> Said:
    """Of a long history, a sample tells the taste. The rest is only kept from being shown."""
    judged = opinions.that(JUDGED)
    said = _sample(judged).items()
    unjudged = _sample(opinions.that(_is_unjudged)).items()
    known = Known()
    if len(said) < len(judged):  # what has changed since is among the latest, if it is judged
        known = opinions.origin.derive(_known).but(opinions.since)
    return Said(
        ratings={item: opinion.stars for item, opinion in said if opinion.stars is not None},
        likes=[item for item, opinion in said if opinion.likes is True],
        dislikes=[item for item, opinion in said if opinion.likes is False],
        seen=[item for item, opinion in chain(said, unjudged) if opinion.seen],
        known=known,
    )


def _known(opinions: Opinions) -> Known:
    return Known(opinions.that(JUDGED).keys())


def _sample(opinions: Mapping[str, Opinion]) -> Mapping[str, Opinion]:
    """The latest, and an even spread of those before."""
    if (step := math.ceil((len(opinions) - LATEST_COUNTED) / OLDER_COUNTED)) <= 1:
        return opinions
    items = list(opinions)
    return {item: opinions[item] for item in items[:-LATEST_COUNTED:step] + items[-LATEST_COUNTED:]}


def _is_unjudged(opinion: Opinion) -> bool:
    return not opinion.judged


def _wish(
    turn: Turn, conversation: Conversation, profile: Profile, *, whole: bool
) -> Floats | None:
    """A list takes only what fits the request well, and reaches further as that is used up."""
    quiz = conversation.quiz
    shown = (item for answer in quiz.answers for item in (*answer.left, *answer.right))
    room = len(turn.catalogue) if whole or turn.together else ROOM_TO_STEER if quiz.steer else ROOM
    spent = chain(profile.opinions, quiz.listed, shown)
    return turn.catalogue.meanings.wish(conversation.filters, spent, max(room, quiz.length or 0))


def current_quiz(turn: Turn, only: list[str] | None = None) -> Quiz[Any]:
    profile = shown_profile(turn)
    added = ChainMap(*(feature.quiz_options(turn, profile) for feature in turn.features))
    return quiz_of(turn, turn.conversation, profile, only=only, **added)


def opinions(turn: Turn) -> Opinions:
    return shown_profile(turn).opinions


def liked_and_disliked(turn: Turn) -> tuple[list[str], list[str]]:
    """What the person has liked or picked, and disliked, latest first."""
    profile = shown_profile(turn)
    liked, disliked = (profile.opinions.that(test) for test in (LIKED, DISLIKED))
    answers = reversed([*answers_in(profile.quizzes.values()), *turn.conversation.quiz.answers])
    picked = [item for answer in answers for item in answer.picked if item not in disliked]
    return [*list(liked)[::-1], *picked], list(disliked)[::-1]


def shortlist(
    turn: Turn, quiz: Quiz[Any], n: int, *, exclude: Iterable[str] = (), beside: Iterable[str] = ()
) -> list[Entry]:
    """The best `n` of which the person has said nothing yet."""
    steer, unjudged = turn.conversation.quiz.steer, opinions(turn).that(_is_unjudged)
    picks = quiz.shortlist(n, exclude=[*unjudged, *exclude], beside=beside, steer=steer)
    return [entry(turn, pick) for pick in picks]


def shown_profile(turn: Turn) -> Profile:
    """What may shape the things that this conversation shows."""
    profile = turn.profile
    return profile.as_taste() if turn.shows_history else profile.only(turn.conversation.judged)


def entry(turn: Turn, pick: Pick) -> Entry:
    badge = turn.words.text("badge_find") if pick.find else None
    return Entry(id=pick.item.id, why=_why(turn, pick), badge=badge, friends=pick.friends)


def _why(turn: Turn, pick: Pick) -> str:
    titles = turn.words.join([_beside(item, pick.item) for item in pick.because])
    if pick.because and pick.words:
        return turn.words.text("why_alike", titles=titles, words=_phrase(turn, pick))
    popular = f"popular_{turn.catalogue.scale.kind}" if pick.item.rating_count else "unrated"
    if pick.find and turn.catalogue.scale.kind != "ratings":
        popular = "find"  # without stars, all that is known of it is that few have it
    basis = {"friends": "circle", "popular": popular}.get(pick.basis, pick.basis)
    side = "_side" if pick.by_side else ""
    why = turn.words.text(f"why_{basis}{side}", titles=titles, **figures(pick.item))
    if pick.basis == "popular" and any(kind_of(word) for word in pick.words):
        return turn.words.text("why_described", words=_phrase(turn, pick), why=why)
    return why


def _beside(item: Item, card: Item) -> str:
    """Its title, which for a remake's original needs the year."""
    return f"{item.title} ({item.year})" if item.title == card.title and item.year else item.title


def _phrase(turn: Turn, pick: Pick) -> str:
    """The pick's words as in "Tense crime story by Michael Mann about a heist"."""
    parts: dict[str, list[str]] = defaultdict(list)
    for word in pick.words:
        parts[part_of(word, pick.item)].append(word)
    kinds = parts["form"] + parts["genre"]
    kinds = [
        word.lower() if word.casefold() in BROAD and not kind_of(word) else word for word in kinds
    ]
    kind = said(kinds[0]) if len(kinds) == 1 else turn.words.join(kinds)
    lead = " ".join([*map(said, parts["mood"]), kind]).strip()
    pieces = [turn.words.text("comma").join(filter(None, [lead, *parts["tag"]]))]
    for part in ("studio", "maker", "theme"):
        pieces += [turn.words.text(f"why_{part}", name=said(word)) for word in parts[part]]
    phrase = " ".join(pieces).strip()
    return phrase[0].upper() + phrase[1:]


def figures(item: Item) -> dict[str, str]:
    return {"mean": f"{item.mean_rating:.1f}", "count": f"{item.rating_count:,}"}


def stars_of(opinion: Opinion) -> float | None:
    """Its stars, or else those that the quiz gives a like or a dislike."""
    return opinion.stars or {True: LIKE_STARS, False: DISLIKE_STARS, None: None}[opinion.likes]


def answers_in(quizzes: Iterable[PastQuiz]) -> list[Answer]:
    return [Answer(**answer) for quiz in quizzes for answer in quiz.answers]


def save_answers(turn: Turn) -> None:
    answers = [vars(answer) for answer in turn.conversation.quiz.answers]
    turn.visit.save(SaveAnswers(turn.conversation.id, PastQuiz(answers, turn.context)))
