"""How the fan of a niche answers: each shown item, and "neither", is chosen by its draw.

An item of their niche draws them most. Failing that, a picky fan says "neither", and an easy-going
one taps the lesser evil: whatever lies nearest to their niche.
"""

import numpy as np

from recommender.arrays import Floats

HIT = 500.0  # the draw of an item of the niche, against 1 for an item that is neither near nor far
NEAR = 0.7  # the log of any item's draw, for each standard deviation of nearness
NEAREST = 3.0  # standard deviations; beyond that, only belonging counts
BARS = 45.0, 5.0  # the draw of "neither", for the picky and for the easy-going
PICKY = 0.5  # of all fans
STRAY = 0.06  # the share of answers that have nothing to do with the niche


def hits(belonging: Floats) -> Floats:
    """The part of a draw that is for the niche's own sake."""
    draws: Floats = HIT * belonging * np.sqrt(belonging)
    return draws


def draws(belonging: Floats, nearness: Floats) -> Floats:
    """By item and niche."""
    near: Floats = np.exp(NEAR * nearness.clip(max=NEAREST))
    return hits(belonging) + near


def neither(draws: Floats) -> tuple[Floats, Floats]:
    """Its chance from the picky, and from the easy-going."""
    total = draws.sum(axis=0)
    picky, easy = (bar / (bar + total) for bar in BARS)
    return picky, easy


def with_strays(chances: Floats) -> Floats:
    return (1 - STRAY) * chances + STRAY / len(chances)
