"""Which two kinds a question sets against each other. Every gain is in nats of information."""

import numpy as np

from recommender.arrays import Floats, Integers, Mask, highest_first
from recommender.learning.niches import Niches
from recommender.quizzes.adaptive import fans
from recommender.quizzes.adaptive.candidates import Candidates

MOST_KINDS, MOST_PAIRS = 32, 80  # are set against each other, and weighed in full
APT = 0.7  # how far an item must belong to a niche to stand for it
REACH = 1.2  # the power of the share of fans for whom a side of that kind would have something
FOREMOST = 15  # candidates count about alike in judging that, and later ones less
ANSWERABLE = 5.5  # for being sure that someone like the raters finds something to tap
RANGING = 2.0  # for showing the niches that no question has had
NAMED = 0.3  # for each side that a word names well
SHARED = 0.25  # against a side that is of the other's kind too
EVEN = 0.25  # against each star between the two sides' means
# What is left of a word's worth:
UNSOUGHT = 0.15  # if it has next to no fans
VAGUE, COMMON = 0.6, 0.3  # if over this share of the candidates have it
NAMELESS = 0.4  # for an era or a corner of the item space, which has no word
NEAR_ENOUGH, NEARLY = 0.9, 0.5  # standard deviations from such a niche, and how far that belongs


def choose_kinds(candidates: Candidates, niches: Niches, size: int) -> Floats:
    """By side and candidate: how far it is of that side's kind. All are 0 without two kinds."""
    members = (candidates.belonging > APT).T
    aptness = _aptness(niches, candidates, members)
    able = np.flatnonzero(members.sum(axis=1) >= size)
    if len(able) < 2:
        return np.zeros((2, len(candidates.items)), np.float32)
    worth = aptness[able] * _reach(candidates, members[able], size) ** REACH
    kinds = able[highest_first(worth)[:MOST_KINDS]]
    pair = kinds[_best_pair(candidates, members[kinds], aptness[kinds], size)]
    # A nameless niche has no edge that a person could see, so what lies near it will do.
    near = candidates.draws[:, pair] > np.exp(fans.NEAR * NEAR_ENOUGH)
    near &= ~niches.named[candidates.niches[pair]]
    degrees: Floats = np.maximum(candidates.belonging[:, pair], NEARLY * near).T
    return degrees


def _aptness(niches: Niches, candidates: Candidates, members: Mask) -> Floats:
    """How well a word names each. "Horror" has fans, but "friendship" has few."""
    following = np.log(niches.prior[candidates.niches] * len(niches.prior))
    aptness: Floats = np.interp(following, [-0.5, 1.5], [UNSOUGHT, 1])
    aptness[members.mean(axis=1) > COMMON] *= VAGUE
    aptness[~niches.named[candidates.niches]] = NAMELESS
    return aptness


def _reach(candidates: Candidates, members: Mask, size: int) -> Floats:
    chances = members / (np.arange(members.shape[1], dtype=np.float32) + FOREMOST)
    usual = chances @ candidates.belonging / chances.sum(axis=1, keepdims=True)
    reach: Floats = (size * usual).clip(max=1) @ candidates.weights
    return reach


def _best_pair(candidates: Candidates, members: Mask, aptness: Floats, size: int) -> Integers:
    """Two rows of `members`, judged by a trial side of the most promising candidates of each."""
    sides = np.argsort(~members, axis=1, kind="stable")[:, :size]
    quality = candidates.quality[sides].mean(axis=1)
    merit = NAMED * aptness[:, None] - SHARED * members[:, sides].mean(axis=2)
    gains = merit + merit.T - EVEN * np.abs(quality - quality[:, None])
    gains -= ANSWERABLE * candidates.raters.left_out(sides)
    gains -= RANGING * candidates.unmet.left_out(sides)
    pairs = np.array(np.triu_indices(len(members), 1))
    pairs = pairs[:, highest_first(gains[tuple(pairs)])[:MOST_PAIRS]]
    told = candidates.information.between(sides, *pairs)
    return pairs[:, int((gains[tuple(pairs)] + told).argmax())]
