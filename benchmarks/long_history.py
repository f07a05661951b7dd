"""Turns with 20,000 imported ratings and with none: `python -m benchmarks.long_history`."""

import asyncio
import os
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

import aiohttp
import numpy as np
import polars as pl

from benchmarks.features.chats import serving
from benchmarks.features.inputs import Size
from benchmarks.learning.generate import generated
from benchmarks.talkers import RatherTalker
from recommender import Catalogue
from tests.support.server import Server
from tests.support.town import Runner

EDITIONS = 13  # of each generated item, so that there are over twice as many as the import names
WARM_UPS, CONVERSATIONS = 1, 8

Seconds = defaultdict[str, list[float]]


def wide_catalogue(scratch: Path) -> Size:
    ratings = generated(1)
    edition = pl.Series(np.random.default_rng(0).integers(EDITIONS, size=len(ratings)))
    ratings.with_columns(pl.col("movieId") * EDITIONS + edition).write_csv(scratch / "wide.csv")
    Catalogue.build(scratch / "wide.csv").save(scratch / "wide")
    return Size.large(scratch, scratch / "wide", scratch / "wide.csv")


async def converse(talker: RatherTalker, seconds: Seconds) -> None:
    await talker.converse()
    seconds["A button turn"] += talker.seconds["button"]
    seconds["A typed turn"] += talker.seconds["typed"]
    seconds["A further list"].append(talker.seconds["button"][-1])
    await talker.press(role="rate")
    seconds["A rating"].append(talker.seconds["button"][-1])


async def measure(server: Server, token: str) -> tuple[Seconds, Seconds]:
    """The two take turns, so that whatever else the machine does falls on both."""
    async with aiohttp.ClientSession() as session:
        for count in (WARM_UPS, CONVERSATIONS):
            old, new = Seconds(list), Seconds(list)
            for seed in range(count):
                importer = RatherTalker(session, server.url, count + seed)
                importer.token = token
                await converse(importer, old)
                await converse(RatherTalker(session, server.url, count + seed), new)
    return old, new


def main(scratch: Path) -> None:
    os.environ["RATHER_ENCODER"] = "off"  # it would read the whole catalogue, beside the turns
    size = wide_catalogue(scratch)
    with serving(size) as server:
        (importer := Runner(server)).upload(size.export(), "ratings.csv")
        ratings = len(importer.call("GET", "/api/me")[1]["ratings"])
        old, new = asyncio.run(measure(server, importer.token))
    print(f"{'ms':18}{f'{ratings:,} ratings':>16}{'newcomer':>10}{'ratio':>8}")
    for name in old:
        ours, theirs = (1000 * median(seconds[name]) for seconds in (old, new))
        print(f"{name:18}{ours:16.1f}{theirs:10.1f}{ours / theirs:8.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
