"""The order of the cards: news before old hat, and a share for each strand of a person's taste.

All terms are added to the log of the chance that the person likes an item.
"""

import numpy as np

from recommender.arrays import Floats, Mask, highest_first
from recommender.quizzes.adaptive.freshness import freshness
from recommender.quizzes.adaptive.posterior import Posterior

SAFE = 1.6  # the power of an item's general favour
STEEPEST = 1.5  # where a few hits have more of all likes than this, the power is lowered to match
LATE = 1.9  # the weight of an item's lateness
RECENT = 1.4  # and of being among the newest, which fewer people have had time for
SAFE_BETS = 8  # the best cards for just anybody count alike, or the first would be on every list
BOLD = 0.8  # the list follows the answers this much further than is safe for a ranking
FOLLOWERS = 0.7  # the weight of what those who answer alike went on to like, item by item
ENOUGH_ANSWERS = 5  # after fewer, the raters who answer alike are too mixed to follow so far
KNOWN = 2.1  # the weight of the chance that people who answer alike have not seen an item
# For what a question showed, each for anyone and for a sure fan. Most say "neither" to what they
# do not know, but a fan has weighed every title.
UNANSWERED, PASSED_OVER = (-0.35, -1.5), (-0.2, -4.0)
CONTRAST = 1.1, 0.0  # for being like the picks, and unlike the items that lost to them
UNWANTED = -1.3  # for all that was shown to someone who taps nothing
SEQUELS = -2.5  # for all but the best of the picks' series, as their fans have heard of them
# Again for anyone and for a fan: how much a strand minds its niche, its source and quality, and
# how much all mind the main niche.
NICHE = 0.12, 1.35
SOURCE = 0.7, 1.7
QUALITY = 0.2, 1.0
MAIN_NICHE = 0.05, 0.45
FEW_SOURCES = 2.2  # shared among the sources, as the fewer there are, the more each must tell
ERA = 0.65  # against the distance in time from a strand's source
MAKER = 2.0, 8.0  # for having its source's author or director, if it is like the source too
TOGETHER = 2.0  # what the third to fifth tap on an item each add to the strand of all answers
SAY = 0.5  # the power of a strand's weight
SATED = 0.4  # the power by which each further card of a strand counts less
FIRST = 0.85  # taken off each card's number, so that a strand's first comes before most seconds
FAINT = 0.02  # of the strongest strand's weight; a fainter one would get no early card
LEVEL, LEAD = 3, 0.1  # strands are compared by their third-best cards, and better ones gain little
LESSER_EVIL = 1.2  # against the weight of a fan's tap that was only the nearest thing to theirs
TELLING = 1.0  # the log of what a tap's weight gains if few raters would give it
OLD_HAT, OWN_FAMOUS = 0.6, 12  # against the fame of this many of a fan's niche, as they know those
DEPTH = 1000
SHUT_OUT = -1e3


def list_scores(posterior: Posterior, chances: Floats, listable: Mask) -> Floats:
    """Each item goes to the strand that wants it most, and the strands take turns."""
    worth: Floats = np.log(chances.clip(1e-9)) + _as_news(posterior) + _after_questions(posterior)
    worth += _as_raters(posterior) + SHUT_OUT * ~listable
    worth -= OLD_HAT * posterior.devotion * _fame_among_fans(posterior)
    worth += _as_sequels(posterior, worth)
    if not posterior.belief.strands:
        return worth
    weights, affinities = _strands(posterior)
    wants = affinities + worth
    level = min(LEVEL, max(listable.sum(), 1))
    wants -= np.partition(wants, -level)[:, [-level]]
    wants = np.minimum(wants, LEAD * wants) + SAY * np.log(weights)[:, None]
    best = wants.max(axis=0)
    top = np.sort(np.argpartition(-best, min(DEPTH, len(best)) - 1)[:DEPTH])
    top = top[highest_first(best[top])]
    own = wants[:, top].argmax(axis=0) == np.arange(len(wants))[:, None]
    places = np.full(len(best), DEPTH)
    places[top] = (own * own.cumsum(axis=1)).sum(axis=0)
    scores: Floats = best - SATED * np.log(places - FIRST)
    return scores


def _strands(posterior: Posterior) -> tuple[Floats, Floats]:
    """The weight of each, and its affinity to every item. The last is all that is known, as one."""
    crowd, every = posterior.crowd, posterior.belief.strands
    least = FAINT * max(each.weight for each in every)
    strands = [each for each in every if each.weight >= least]
    main = _between(MAIN_NICHE, posterior.devotion) * np.log(posterior.inside)
    affinities = np.zeros((len(strands) + 1, len(main)), np.float32)
    for row, strand in zip(affinities, strands, strict=False):
        sure = max(posterior.devotion, strand.stated, strand.telling / len(every))
        row += (1 - strand.apart) * main
        row += _between(NICHE, sure) * np.log(crowd.inside(strand.niches))
        row += _between(QUALITY, sure) * crowd.standing
        if sources := strand.sources:
            likeness = crowd.vectors @ (strand.shares @ crowd.vectors[sources]).astype(np.float32)
            alone = max(1 / len(every), posterior.devotion * strand.apart)
            row += (_between(SOURCE, sure) + FEW_SOURCES * alone) * likeness
            row += _between(MAKER, sure) * crowd.by_makers(sources, strand.shares) * likeness**2
            row -= ERA * np.abs(crowd.eras - strand.shares @ crowd.eras[sources])
    picks = sum(bool(choice.picked) for choice in posterior.choices)
    whole = posterior.fullness / (1 + picks) if strands[0].sources else 1
    on_items = sum(choice.favourite is not None for choice in posterior.choices)
    whole += TOGETHER * (1 - posterior.fandom) * np.clip(on_items - 2, 0, 3)
    doubt = LESSER_EVIL * posterior.devotion
    weights = [s.weight * np.exp(TELLING * s.telling - doubt * s.lesser_evil) for s in strands]
    return np.array([*weights, whole]).clip(1e-20), affinities


def _as_raters(posterior: Posterior) -> Floats:
    """What the raters who answer alike went on to like, as far as the person is one of them."""
    lift = BOLD * (1 - posterior.fullness) * posterior.lift
    lift += FOLLOWERS * (1 - posterior.devotion) * posterior.panel.next_lift
    return lift * min(1, len(posterior.choices) / ENOUGH_ANSWERS) ** 2


def _fame_among_fans(posterior: Posterior) -> Floats:
    """How far each item stands above all but the best-known few of the person's own niche."""
    crowd = posterior.crowd
    fame, few = np.log(crowd.liked * posterior.inside), min(OWN_FAMOUS, 1 + len(crowd.items) // 20)
    above: Floats = (fame - np.partition(fame, -few)[-few]).clip(0)
    return above


def _as_news(posterior: Posterior) -> Floats:
    crowd, history = posterior.crowd, posterior.history
    news: Floats = LATE * np.log(crowd.lateness) + RECENT * crowd.newness
    if history.seen_is_all:
        return news
    favour = np.log(crowd.liked)
    usual = news + SAFE * STEEPEST / max(crowd.steepness, STEEPEST) * favour
    usual += np.log(freshness(crowd.items, {*history.seen, *history.ratings}))
    safe_bets = min(SAFE_BETS, 1 + len(usual) // 20)
    fresh: Floats = usual.clip(max=np.partition(usual, -safe_bets)[-safe_bets]) - favour
    fresh[crowd.pool] += KNOWN * np.log1p(-posterior.panel.known)
    return fresh


def _after_questions(posterior: Posterior) -> Floats:
    crowd, choices, devotion = posterior.crowd, posterior.choices, posterior.devotion
    picked = [item for choice in choices for item in choice.picked]
    change: Floats = np.zeros(len(crowd.items))
    for choice in choices:
        shown = UNANSWERED if choice.side == "neither" else PASSED_OVER
        change[list(choice.shown)] += _between(shown, devotion) if picked else UNWANTED
    if lost := [item for c in choices if c.picked for item in c.shown if item not in c.picked]:
        lead = crowd.vectors[picked].mean(axis=0) - crowd.vectors[lost].mean(axis=0)
        change += _between(CONTRAST, devotion) * (crowd.vectors @ lead)
    return change


def _as_sequels(posterior: Posterior, worth: Floats) -> Floats:
    picked = [item for choice in posterior.choices for item in choice.picked]
    sequels = posterior.crowd.series.named_like(picked)
    sequels[picked] = False
    return np.where(sequels & (worth < worth[sequels].max(initial=SHUT_OUT)), SEQUELS, 0)


def _between(ends: tuple[float, float], sureness: float) -> float:
    return ends[0] + sureness * (ends[1] - ends[0])
