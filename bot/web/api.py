"""The JSON API. See docs/api.md."""

import json
import secrets
from dataclasses import dataclass
from functools import partial

from aiohttp import web

from bot import messages
from bot.inputs import Incoming
from bot.turns import Bot
from storage import Address, Message, chats, people

CHANNEL = "web"
NO_FILTERS: dict[str, object] = {"genres": [], "not_genres": [], "year_min": None, "year_max": None}


@dataclass
class Service:
    bot: Bot | None = None  # none until set-up is done


SERVICE = web.AppKey("service", Service)
routes = web.RouteTableDef()


@routes.get("/healthz")
async def health(request: web.Request) -> web.Response:
    if not _bot(request).dialogue.ready:
        raise web.HTTPServiceUnavailable(text="The dialogue is restarting.")
    return web.json_response({"status": "ok"})


@routes.post("/api/sessions")
async def create_session(request: web.Request) -> web.Response:
    token = secrets.token_urlsafe(32)
    await _bot(request).database.write(people.identify, CHANNEL, token)
    return web.json_response({"token": token}, status=201)


@routes.post("/api/messages")
async def send_message(request: web.Request) -> web.Response:
    address = await _authenticate(request)
    incoming = Incoming.model_validate_json(await request.read())
    return _messages(await _bot(request).take_turn(address, incoming))


@routes.get("/api/messages")
async def read_messages(request: web.Request) -> web.Response:
    address = await _authenticate(request)
    after = request.query.get("after", "0")
    if not (after.isdecimal() and len(after) < 10):
        raise web.HTTPBadRequest(text='"after" must be the id of a message.')
    return _messages(await _bot(request).database.read(chats.transcript, address, int(after)))


@routes.get("/api/me")
async def read_person(request: web.Request) -> web.Response:
    address, database = await _authenticate(request), _bot(request).database
    profile = await database.read(people.profile, address.identity, address.catalogue)
    said = profile.opinions.items()
    summary = {
        "liked": [item for item, opinion in said if opinion.liked],
        "disliked": [item for item, opinion in said if opinion.disliked],
        "seen": [item for item, opinion in said if opinion.seen],
        "ratings": {item: opinion.stars for item, opinion in said if opinion.stars is not None},
        "filters": NO_FILTERS,
        "last_context": profile.last_context,
    }
    stored = await database.read(people.export, address.identity)
    return web.json_response(summary | stored, dumps=partial(json.dumps, default=str))


@routes.delete("/api/me")
async def forget_person(request: web.Request) -> web.Response:
    address = await _authenticate(request)
    await _bot(request).database.write(people.forget, address.identity)
    return web.Response(status=204)


def _bot(request: web.Request) -> Bot:
    if bot := request.app[SERVICE].bot:
        return bot
    raise web.HTTPServiceUnavailable(text="Rather is starting up.")


async def _authenticate(request: web.Request) -> Address:
    bot = _bot(request)
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() == "bearer" and (
        identity := await bot.database.read(people.find_identity, CHANNEL, token.strip())
    ):
        return Address(identity, CHANNEL, bot.catalogue_name)
    raise web.HTTPUnauthorized(
        text='Send "Authorization: Bearer TOKEN", with a token from POST /api/sessions.',
        headers={"WWW-Authenticate": "Bearer"},
    )


def _messages(stored: list[Message]) -> web.Response:
    return web.json_response({"messages": [messages.as_json(message) for message in stored]})
