"""Each channel draws every part of a reply, or says here why not. The page has its own test."""

import inspect
import re

from pydantic import BaseModel
from rich.console import Console

from actions.core import replies
from actions.core.wording import Wording
from bot.channels.telegram.render.attachments import files_of
from bot.channels.telegram.render.keyboards import keyboard, location_keyboard
from bot.channels.telegram.render.texts import write
from bot.channels.terminal import render
from bot.project import Project
from tests.support.reply_parts import MODELS, parts_left_out

WORDS = Wording({"responses": Project.at(None).responses()}, "film")
NOT_IN_A_TERMINAL = {
    "Reply.kind": "every kind is printed alike",
    "Reply.aside": "every kind is printed alike",
    "Reply.area": "there is no map to pick a place on",
    "Reply.decided": "the text names the winner",
    "Reply.downloads": "the chat saves them as files, and prints where",
    "Card.picture": "there are no pictures",
    "Link.main": "such a link is its card's only one",
    "Button.id": "is sent when its key is typed",
    "Button.stars": "is part of its key",
    "Participant.done": "the state says it in words",
}
NOT_ON_TELEGRAM = {
    "Reply.kind": "every kind is written alike",
    "Reply.aside": "the courier tells by it which message to edit",
    "Reply.remark": "the courier tells by it which message to keep",
    "Reply.area": "Telegram has a map of its own",
    "Reply.takes_number": "a button is pressed, and has no number",
    "Link.main": "such a link is its card's only one",
    "Card.picture": "is fetched and sent beside the text, which has tests of its own",
}


async def test_the_terminal_draws_every_part():
    async def draw(reply):
        console = Console(width=100, force_terminal=True, color_system="standard")
        with console.capture() as screen:
            console.print(render.Drawing(reply))
        return re.sub(r"id=[\d-]+", "", screen.get())  # each link has a random id

    assert await parts_left_out(draw) == NOT_IN_A_TERMINAL.keys()


async def test_telegram_draws_every_part():
    async def draw(reply):
        keyboards = [keyboard("m", reply, WORDS, opened=fold) for fold in (0, 1)]
        keyboards += [location_keyboard(reply)] if reply.location_button else []
        keys = [each and each.to_dict() for each in keyboards]
        return write(reply, WORDS, 4096), keys, await files_of(None, None, reply)

    assert await parts_left_out(draw) == NOT_ON_TELEGRAM.keys()


def test_no_model_of_a_reply_is_overlooked():
    classes = (each for _, each in inspect.getmembers(replies, inspect.isclass))
    models = {each for each in classes if issubclass(each, BaseModel)} - {BaseModel}
    whole = {replies.Download, replies.Route, replies.Sight, replies.Elevation}  # files and maps
    assert models == {*MODELS, *whole}
