"""Putting a bot together, with whatever set-up is still missing."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager, closing

from threadpoolctl import threadpool_limits

from actions.core.turn_context import Options
from bot.extensions import extensions
from bot.home import renumbering
from bot.home.backups import clear_drafts
from bot.home.catalogues import catalogues_in, open_catalogue
from bot.home.encoder import Teacher
from bot.home.folder import open_database
from bot.project import Project
from bot.rasa.supervisor import Supervisor
from bot.rasa.worker import Worker
from bot.runtime.housekeeping import keep_house, keep_scrubbing
from bot.runtime.jobs import in_background, restarted
from bot.runtime.rate_limits import RateLimits
from bot.settings import Settings
from bot.turn.catalogue_reload import follow_catalogue, warmed
from bot.turn.engine import Bot
from bot.turn.nudges import Nudger
from bot.turn.project_actions import check_actions, runner_for

OPEN_FILES = 10_240  # the most that macOS allows


@asynccontextmanager
async def running_bot(project: Project, name: str, first: Awaitable[Worker]) -> AsyncIterator[Bot]:
    """A bot on the catalogue called `name`. The quick steps come first, to fail early."""
    settings = Settings.from_environment()
    actions = runner_for(project)
    check_actions(project, actions)
    _allow_many_files()
    folder, limits = catalogues_in(settings.home) / name, RateLimits(settings.rate_limit)
    with open_database() as database, closing(Teacher(settings, name)) as teacher:
        clear_drafts(settings.home)
        catalogue = await asyncio.to_thread(open_catalogue, settings.home, name)
        ids = await asyncio.to_thread(renumbering.follow, database, name, catalogue.dataset)
        threadpool_limits(1)  # a turn's sums are small, and further threads would only spin
        warming = asyncio.get_running_loop().run_in_executor(None, warmed, catalogue)
        teacher.teach(catalogue)
        async with Supervisor.start(project, first) as dialogue:
            options = _options(settings)
            bot = Bot(database, dialogue, actions, await warming, folder, options, limits)
            bot.numbering = ids.numbering
            del catalogue, warming  # or a replaced catalogue would stay open
            for extension in extensions():
                extension.start(settings)
            gc.freeze()  # or each full collection would walk all that start-up has loaded
            kept_days = settings.keep_messages_days, settings.keep_events_days
            async with in_background(
                restarted("nudges", Nudger(bot).run),
                restarted("the second process", bot.second_process.keep_at_hand),
                restarted("following the catalogue", follow_catalogue, bot, folder, teacher),
                restarted("housekeeping", keep_house, database, *kept_days),
                restarted("scrubbing", keep_scrubbing, database),
            ):
                yield bot


def _options(settings: Settings) -> Options:
    return Options(
        ask_context_first=settings.ask_context_first,
        answer_rule=None if settings.answer_rule == "off" else settings.answer_rule,
        web_url=settings.public_url,
        name=settings.name,
        greeting=settings.greeting,
        routes_folder=settings.routes_folder,
        link_text=settings.link_text,
        link_parameters=settings.link_parameters,
        order_help=settings.order_help,
    )


def _allow_many_files() -> None:
    """Each connection takes one, and so does each array of a catalogue."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:
            wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
