"""How likely each item is to be news to a person."""

from collections.abc import Collection

from recommender.arrays import Floats
from recommender.data.items import Items

FAMOUS = 105  # the place by fame down to which a newcomer has probably seen what they would like
FRESH_AT_TOP = 0.77  # what is left of the chance for the very best known
STEEPNESS = 3.5
DOUBT = 4  # seen items' worth of belief in `FAMOUS`


def freshness(items: Items, seen: Collection[int]) -> Floats:
    """The less famous and the more the `seen` items are, the deeper a list must go."""
    usual = min(FAMOUS, 1 + len(items.by_fame) / 10)
    shown = 2 * items.place[list(seen)].clip(usual / 2, 5 * usual)
    reach = (DOUBT * usual + shown.sum()) / (DOUBT + len(seen))
    least = FRESH_AT_TOP * (usual / reach) ** 1.5
    fresh: Floats = 1 - (1 - least) / (1 + (items.place / reach) ** STEEPNESS)
    return fresh
