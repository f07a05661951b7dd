"""Which parts of the occasion matter to a person (Hurrell, 7.3), and what follows from that."""

import zlib
from collections import defaultdict
from datetime import datetime

from actions.core.occasion import NOT_ASKED, SURVEY_SLOTS, is_buying_now, is_sharing
from actions.core.picks import answers_in
from actions.core.turn import Turn
from recommender import Answer
from recommender.context import Occasion, Scene, Verdict, judge
from storage import Contextuality, Opinion, Profile, SaveContextuality
from storage.person import people

OTHERS_CONSULTED = 200

Sitting = tuple[str, str | None]  # a conversation, and the company in it


def occasions(profile: Profile) -> list[Occasion]:
    """What the person said in each sitting, oldest first. A change of company begins a new one."""
    contexts: dict[Sitting, dict[str, str]] = {}
    ratings: defaultdict[Sitting, dict[str, float]] = defaultdict(dict)
    answers: dict[Sitting, tuple[Answer, ...]] = {}
    times: dict[Sitting, datetime] = {}
    for conversation, quiz in profile.quizzes.items():
        sitting = conversation, quiz.context.get("company")
        contexts[sitting], times[sitting] = quiz.context, quiz.at
        answers[sitting] = tuple(answers_in([quiz]))
    for item, opinion in profile.opinions.that(_is_given_in_context).items():
        for judgement in opinion.judgements:
            sitting = judgement.conversation, judgement.context.get("company")
            contexts.setdefault(sitting, judgement.context)
            # Only an item's latest judgement has a time, so the earliest is the best guess.
            at = opinion.judged_at or datetime.max
            times[sitting] = min(at, times.get(sitting, at))
            ratings[sitting][item] = judgement.stars
    return [
        Occasion(contexts[sitting], ratings=ratings[sitting], answers=answers.get(sitting, ()))
        for sitting in sorted(times, key=times.__getitem__)
    ]


def _is_given_in_context(opinion: Opinion) -> bool:
    return bool(opinion.judgements)


def verdict_in(profile: Profile) -> Verdict:
    stored = profile.contextuality.verdicts
    return Verdict.from_json(stored) if stored else Verdict()


def scene(turn: Turn, profile: Profile) -> Scene:
    verdict = verdict_in(profile)
    return Scene.of(turn.catalogue, occasions(profile), verdict, turn.context)


def reconsider(turn: Turn) -> Verdict:
    """Judge afresh if the person has said or corrected anything since the last time."""
    profile = turn.profile
    past = occasions(profile)
    evidence = zlib.crc32(repr(past).encode()) >> 1 if past else 0  # fits a signed 32-bit column
    if evidence != profile.contextuality.evidence:
        address, read = turn.visit.chat.address, turn.visit.database.read_blocking
        stored = read(people.others_verdicts, address.identity, address.catalogue, OTHERS_CONSULTED)
        verdict = judge(turn.catalogue, past, others=[Verdict.from_json(each) for each in stored])
        profile.contextuality = Contextuality(verdict.as_json(), evidence)
        turn.visit.save(SaveContextuality(profile.contextuality))
    return verdict_in(profile)


def assumed_answers(turn: Turn) -> dict[str, str]:
    """Fills the slots of the survey questions that need not be asked of this person."""
    if not turn.shows_history:
        return {}
    verdict = verdict_in(turn.profile)
    assumed = {name: NOT_ASKED for name in SURVEY_SLOTS if not verdict.worth_asking(name)}
    if "company" not in verdict.ignored:  # whoever has always come alone may yet bring someone
        assumed.pop("company", None)
    for occasion in occasions(turn.profile):
        # Whatever they do to taste, these answers have changed the course of a conversation.
        for name, changes_course in (("purpose", is_sharing), ("place", is_buying_now)):
            if changes_course(occasion.context):
                assumed.pop(name, None)
    return {name: verdict.steady.get(name, value) for name, value in assumed.items()}
