"""What a person sends, and what Rasa is to hear of it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Self, get_args

from pydantic import BaseModel, Field, ValidationError, field_validator, model_validator
from pydantic_core import PydanticCustomError

from actions.core.hooks import Feature
from actions.core.locations import PIN, Location, take_location
from actions.core.replies import LASTING_ROLES, InvitationCommand, Reply, as_typed
from actions.core.turn_context import Heard
from actions.core.wording import Wording
from actions.quiz.sides import side_named

LONGEST_TEXT = 2000
LONGEST_ID = 200
STALE_BUTTON = "/stale_button"
# The end of an invitation's link, to the web page or to Telegram.
INVITATION = re.compile(
    rf"\S(?:#|\?start=)({'|'.join(get_args(InvitationCommand))})[=_]([0-9a-z]+)\b"
)


class Incoming(BaseModel, strict=True):
    """Typed text, a button's id, a location, or a button with the location that it asked for.

    A repeated `request_id` repeats the replies, not the turn.
    """

    text: str | None = Field(None, max_length=LONGEST_TEXT)
    button: str | None = Field(None, min_length=1, max_length=LONGEST_ID)
    location: Location | None = None
    request_id: str | None = Field(None, min_length=1, max_length=LONGEST_ID)

    @field_validator("text")
    @classmethod
    def _not_blank(cls, text: str | None) -> str | None:
        if text is not None and not text.strip():
            raise PydanticCustomError("blank", "The message is empty")
        return text

    @model_validator(mode="after")
    def _text_or_button(self) -> Self:
        if (self.text is None) == (self.button is None and self.location is None):
            raise PydanticCustomError("one_of", 'Send either "text" or "button", or a "location"')
        return self


def describe(error: ValidationError) -> str:
    """Why a message is refused, in one sentence."""
    problem = error.errors()[0]
    if problem["type"] == "string_too_long" and problem["loc"] == ("text",):
        return f"The message is too long: the limit is {LONGEST_TEXT:,} characters."
    return "".join(f'"{field}": ' for field in problem["loc"]) + f"{problem['msg']}."


def hear(
    incoming: Incoming,
    pressed_on: Reply | None,
    live: list[Reply],
    words: Wording,
    features: Iterable[Feature],
) -> Heard:
    if incoming.button:
        return replace(_hear_button(incoming.button, pressed_on, live), location=incoming.location)
    asking = next(filter(None, (reply.location_button for reply in live)), None)
    text, typed = take_location(incoming.text or PIN, expected=asking is not None)
    location = incoming.location or typed
    if location and not as_typed(text).strip(PIN + " ()[]."):
        heard = Heard(PIN, asking.payload if asking else None, location=location)
    else:
        heard = replace(_hear_text(text, live, words), location=location, confidential=bool(asking))
    for feature in features:
        heard = feature.hear(heard, live)
    return heard


def _hear_text(text: str, live: list[Reply], words: Wording) -> Heard:
    """A command, the label of a button on the screen, or else just text."""
    pasted = INVITATION.search(text)
    parts = [f"/{pasted[1]}", pasted[2]] if pasted else text.casefold().split()
    code = parts[-1] if parts[-1].isalnum() else "0"  # it goes into a payload
    for command in words.commands(code):
        if parts == command.title.casefold().split():
            return Heard(text, command.payload)
    if not text.lstrip().startswith("/"):
        typed = as_typed(text)
        # A title may answer what was asked since, such as what to search for.
        beneath = [b for reply in live[1:] for b in reply.buttons if b.role != "favourite"]
        for button in [b for reply in live[:1] for b in reply.buttons] + beneath:
            if as_typed(button.title) == typed:
                return Heard(text, button.payload)
        for side in filter(None, (side_named(text, reply) for reply in live)):
            return Heard(text, side.payload)
    return Heard(text)


def _hear_button(button_id: str, origin: Reply | None, live: list[Reply]) -> Heard:
    """The button, if what it answers is still open. `origin` is the message that it is on."""
    buttons = origin.buttons if origin else []
    button = next((each for each in buttons if each.id == button_id), None)
    if origin is None or button is None:
        return Heard("", STALE_BUTTON)
    still_open = any(origin.prompt == reply.prompt for reply in live)
    if still_open or origin.aside or button.role in LASTING_ROLES:
        return Heard(button.title, button.payload, button.role)
    return Heard(button.title, STALE_BUTTON)
