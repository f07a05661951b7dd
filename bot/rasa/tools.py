"""Rasa's own commands, run on the project with Rather's actions behind them."""

import json
import secrets
import tempfile
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from aiohttp import web

from actions.visit import ActionRunner, Visit
from bot.catalogues import open_catalogue
from bot.project import Project
from bot.rasa.environment import RasaEnvironment
from bot.rasa.training import trained_model
from bot.settings import Settings
from recommender import Catalogue
from storage import Profile

NEED_MODEL = ("interactive", "run", "shell", "test")
NEED_ACTIONS = ("interactive", "run", "shell")


async def run_rasa(
    settings: Settings, project: Project, catalogue: str, arguments: Sequence[str]
) -> int:
    """Run `rasa ARGUMENTS` in the project's folder, and return its exit status."""
    rasa, given = RasaEnvironment(settings.cache), set(arguments)
    await rasa.install()
    command = "" if not arguments or given & {"-h", "--help"} else arguments[0]
    added: list[str | Path] = []
    if command in NEED_MODEL and not given & {"-m", "--model"}:
        added += ["--model", await trained_model(rasa, project)]
    if command == "test" and not given & {"nlu", "-s", "--stories"}:
        added += ["--stories", "tests/stories"]
    async with AsyncExitStack() as stack:
        if command in NEED_ACTIONS:
            endpoint = _serve_actions(open_catalogue(settings.home, catalogue))
            added += ["--endpoints", await stack.enter_async_context(endpoint)]
        async with rasa.run("rasa", *arguments, *added, cwd=project.folder) as process:
            return await process.wait()


@asynccontextmanager
async def _serve_actions(catalogue: Catalogue) -> AsyncIterator[Path]:
    """Serve the actions on loopback, and yield a private file that tells Rasa where and how."""
    secret = secrets.token_urlsafe()
    runner = web.AppRunner(action_endpoint(catalogue, secret), access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        url = f"http://127.0.0.1:{runner.addresses[0][1]}/"
        with tempfile.TemporaryDirectory() as private:
            endpoints = Path(private, "endpoints.yml")
            endpoints.write_text(json.dumps({"action_endpoint": {"url": url, "token": secret}}))
            yield endpoints
    finally:
        await runner.cleanup()


def action_endpoint(catalogue: Catalogue, secret: str) -> web.Application:
    """Rasa's webhook. Rasa believes any sender, so profiles are made up here and never stored."""
    runner = ActionRunner()
    profiles: dict[str, Profile] = {}

    async def run_action(request: web.Request) -> web.Response:
        if not secrets.compare_digest(request.query.get("token", "").encode(), secret.encode()):
            raise web.HTTPUnauthorized
        call = await request.json()
        visit = Visit(catalogue, profiles.setdefault(call["sender_id"], Profile()))
        return web.json_response(await runner.run(call, visit))

    # Stock Rasa sends the whole conversation with every call.
    app = web.Application(client_max_size=2**28)
    app.router.add_post("/", run_action)
    return app
