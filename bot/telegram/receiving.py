"""The two ways in which updates come: polling, and a webhook."""

import hmac
import logging

import telegram
from aiohttp import web

from bot.telegram.inbox import Inbox
from bot.telegram.retrying import persistently
from bot.telegram.updates import WANTED

logger = logging.getLogger(__name__)

PATH = "/telegram"
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
POLL_SECONDS = 25
OVERTAKEN_SECONDS = 1
LARGEST_UPDATE = 2**20


async def poll(api: telegram.Bot, inbox: Inbox) -> None:
    """Runs until cancelled."""
    offset: int | None = None

    async def fetch() -> None:
        nonlocal offset
        # An offset acknowledges all below it, so it is used once: ids can start over lower down.
        acknowledged, offset = offset, None
        batch = await api.get_updates(acknowledged, timeout=POLL_SECONDS, allowed_updates=WANTED)
        for update in batch:
            await inbox.accept(update)
            offset = update.update_id + 1

    await persistently("switch to polling", api.delete_webhook)
    logger.info("Telegram: @%s is polling.", api.username)
    while True:
        await persistently("fetch updates", fetch)


class Webhook:
    def __init__(self, token: str, public_url: str) -> None:
        self._url = public_url + PATH
        # The same after a restart, and no clue to the token.
        self._secret = hmac.new(token.encode(errors="replace"), b"webhook", "sha256").hexdigest()
        self._expected: int | None = None
        self.inbox: Inbox | None = None

    async def register(self, api: telegram.Bot) -> None:
        await persistently(
            f"set the webhook {self._url}",
            lambda: api.set_webhook(self._url, allowed_updates=WANTED, secret_token=self._secret),
        )
        logger.info("Telegram: @%s has its webhook at %s.", api.username, self._url)

    async def receive(self, request: web.Request) -> web.Response:
        """Any answer but a success has Telegram send the update again."""
        given = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(given, self._secret.encode()):
            raise web.HTTPForbidden(text="The webhook's secret is wrong.")
        try:
            data = await request.clone(client_max_size=LARGEST_UPDATE).json()
            update = telegram.Update.de_json(data)
            following = update.update_id + 1
        except (ValueError, TypeError, KeyError, AttributeError) as error:
            raise web.HTTPBadRequest(text="That is not an update.") from error
        if self.inbox is None:
            raise web.HTTPServiceUnavailable(text="Rather is starting up.")
        if update.update_id != self._expected:
            self.inbox.hold(OVERTAKEN_SECONDS)
        self._expected = following
        await self.inbox.accept(update)
        return web.Response()
