from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import TestServer

from bot.settings import Settings
from bot.startup import running_bot
from bot.telegram.channel import Telegram
from bot.telegram.pacing import Rate, Rates
from bot.web.api import Service
from bot.web.server import create_app
from tests.telegram.phone import Phone, soon
from tests.telegram.stand_in import TOKEN, Loop, StandIn

SPEED = 40  # a group's minute takes a second and a half


@pytest.fixture(scope="package")
def polling(new_home):
    """A bot in this process with web chat beside it, at Telegram's rates on a faster clock."""
    stand_in, loop, stack = StandIn(SPEED), Loop(), AsyncExitStack()
    rates = Rates(*(Rate(each.messages, each.seconds / SPEED) for each in vars(Rates()).values()))

    async def start():
        bot = await stack.enter_async_context(running_bot(None, "starter"))
        await stack.enter_async_context(Telegram(Settings(), rates).running(bot))
        web = await stack.enter_async_context(TestServer(create_app(Service(bot))))
        return SimpleNamespace(telegram=stand_in, bot=bot, url=f"http://127.0.0.1:{web.port}")

    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("RATHER_DATABASE_URL", raising=False)
        patch.setenv("RATHER_HOME", str(new_home()))
        patch.setenv("RATHER_PUBLIC_URL", "http://rather.test")
        patch.setenv("RATHER_TELEGRAM_TOKEN", TOKEN)
        patch.setenv("RATHER_TELEGRAM_API_URL", stand_in.url)
        running = loop.run(start())
    soon(lambda: stand_in.description)
    yield running
    loop.run(stack.aclose())
    stand_in.stop()


@pytest.fixture
def telegram(polling):
    yield polling.telegram
    broken, polling.telegram.broken = polling.telegram.broken, []
    assert not broken


@pytest.fixture
def phone(telegram):
    return Phone(telegram)
