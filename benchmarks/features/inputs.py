"""The small and the large inputs."""

import csv
import io
import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle, islice
from pathlib import Path

from bot.home.catalogues import STARTER, catalogues_in, open_catalogue
from bot.home.starter import FOLDER, edition
from recommender import Catalogue, Details
from recommender.routes import add_routes
from tests.recommender.routes.towns import gpx_of, hill, walked

Timings = Iterator[tuple[str, str, float]]  # row, column and seconds

LETTERBOXD = "Date,Name,Year,Rating,Letterboxd URI"
IMDB = "Date Rated,Title,Year,Your Rating,Const"


@dataclass
class Size:
    """A home whose default catalogue is the one to time, beside a town of GPX files."""

    name: str
    home: Path
    ratings: Path
    times: int  # how much larger the other inputs are

    @classmethod
    def small(cls, scratch: Path) -> "Size":
        return cls("small", scratch / "small", FOLDER, 1)

    @classmethod
    def large(cls, scratch: Path, folder: Path, ratings: Path) -> "Size":
        titled = _titled(Catalogue.open(folder), open_catalogue(scratch / "small", STARTER))
        dataset = replace(titled.dataset, edition=edition())  # or the real one would replace it
        replace(titled, dataset=dataset).save(catalogues_in(scratch / "large") / STARTER)
        return cls("large", scratch / "large", ratings.absolute(), 20)

    def __post_init__(self) -> None:
        self.folder = catalogues_in(self.home) / STARTER
        self.catalogue = open_catalogue(self.home, STARTER)

    def add_town(self) -> None:
        (town := self.home / "town").mkdir()
        edge = 250 * round(4 * self.times**0.5)
        for at in range(-edge, edge + 1, 250):
            for way, ends in enumerate(([(at, -edge), (at, edge)], [(-edge, at), (edge, at)])):
                (town / f"{way}{at}.gpx").write_bytes(gpx_of(walked(*ends), height=hill))
        add_routes(self.home / "routes", [town])

    def export(self, rows: int = 1000, header: str = LETTERBOXD) -> bytes:
        """Ratings of the less popular half, so that the rest can be asked about."""
        films = self.catalogue.browse(rows * self.times, offset=len(self.catalogue) // 2).items
        writer = csv.writer(text := io.StringIO())
        writer.writerow(header.split(","))
        for row, film in enumerate(islice(cycle(films), rows * self.times)):
            writer.writerow(["2024-01-01", film.title, film.year, 1 + row % 5, ""])
        return text.getvalue().encode()


def _titled(catalogue: Catalogue, starter: Catalogue) -> Catalogue:
    """The best-known items become the starter's films, and the rest get titles of their words."""
    films = [starter.dataset.details[starter.items.ids[i]] for i in starter.items.by_popularity]
    words, chance = (
        [word for film in films for word in re.findall(r"\w{4,}", film.title)],
        random.Random(0),
    )
    for like in chance.choices(films, k=len(catalogue)):
        films.append(Details(" ".join(chance.sample(words, 3)), like.year, like.genres))
    ids = (catalogue.items.ids[item] for item in catalogue.items.by_popularity)
    return replace(catalogue.described(dict(zip(ids, films, strict=False)), {}), noun="film")
