"""Taking up a catalogue that was rebuilt, enriched or restocked, between one turn and the next."""

import asyncio
import gc
import logging
from pathlib import Path

from actions.language import read
from bot.home import renumbering
from bot.home.encoder import Teacher
from bot.turn.engine import Bot
from recommender import METHODS, Catalogue, CatalogueError, upkeep
from storage import Database

logger = logging.getLogger(__name__)

CHECK_SECONDS = 1


async def follow_catalogue(bot: Bot, folder: Path, teacher: Teacher) -> None:
    """Runs until cancelled. A turn that is under way finishes on the catalogue that it began on."""
    tried = bot.catalogue.stamp
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        if (stamp := await asyncio.to_thread(upkeep.stamp, folder)) == tried:
            continue
        tried = stamp
        try:
            bot.catalogue, bot.numbering = await asyncio.to_thread(_taken_up, bot.database, folder)
        except CatalogueError as error:
            logger.error("%s\nThe catalogue from before is still serving.", error)
            continue
        teacher.teach(bot.catalogue)
        logger.info("The changed catalogue is now serving.")
        await asyncio.sleep(CHECK_SECONDS)  # for the turns that are under way
        gc.unfreeze()  # the old one's files stay open until its cycles are collected
        gc.collect()
        gc.freeze()


def _taken_up(database: Database, folder: Path) -> tuple[Catalogue, str]:
    catalogue = Catalogue.open(folder)
    numbering = renumbering.follow(database, folder.name, catalogue.dataset).numbering
    return warmed(catalogue), numbering


def warmed(catalogue: Catalogue) -> Catalogue:
    """Build what a catalogue builds on first use, so that no person waits for it."""
    read("something about the sea", catalogue)
    catalogue.quiz(METHODS[0]).question()
    return catalogue
