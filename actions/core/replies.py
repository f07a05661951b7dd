"""The one reply model. Actions and Rasa's own responses become these; channels only draw them."""

import json
import re
from functools import lru_cache
from typing import Any, Literal, Self, get_args

from pydantic import BaseModel, Field

Kind = Literal[
    "text",
    "survey",
    "question",
    "recommendations",
    "rating",
    "room",
    "list",
    "item",
    "taste",
    "upload",
    "route",
]
CardRole = Literal[
    "rate", "unrate", "seen", "not_for_me", "save", "unsave", "remove", "details", "vote"
]
Role = Literal[
    "left",
    "right",
    "neither",
    "favourite",
    "steer",
    "filter",
    "facet",
    "room",
    "undo",
    "restore",  # brings back the card that a mark has taken off the list
    "search",  # asks for words to look for
    "order",  # sorts the list another way
    "location",  # asks the channel where the person is; whatever location comes next presses it
    "scale",  # one point of a scale, whose ends the reply names
    "pin",  # is pressed with a location from a map, so a channel without maps leaves it out
    "sight",  # takes a route past a landmark
    CardRole,
]
InvitationCommand = Literal["join", "link", "friend", "study"]
FactKind = Literal[
    "director", "actor", "author", "contributor", "language", "age", "keywords", "warnings"
]
Format = Literal["json", "csv"]
Point = tuple[float, float]  # latitude and longitude
Area = tuple[float, float, float, float]  # south, west, north and east

CARD_ROLES: tuple[Role, ...] = get_args(CardRole)
# These name their item or room, so they mean the same whenever they are pressed.
LASTING_ROLES: tuple[Role, ...] = (*CARD_ROLES, "room")


class Button(BaseModel):
    id: str = ""  # given when the message is stored
    title: str  # complete and unique in its message, so that it can be typed or read aloud
    label: str | None = None  # a shorter title, for a channel that draws it on its card
    role: Role | None = None
    item: str | None = None
    stars: int | None = None
    payload: str  # what Rasa hears; it never leaves the server


class Link(BaseModel):
    title: str
    url: str
    main: bool = False  # the operator's own page for the item, to draw as the card's main button


class Credit(BaseModel):
    text: str
    url: str | None = None


class Fact(BaseModel):
    """A line of an item's details, such as its director."""

    kind: FactKind
    label: str
    values: list[str]


class Card(BaseModel):
    id: str
    title: str
    author: str | None = None  # the first, where there are several
    year: int | None = None
    genres: tuple[str, ...] = ()
    picture: str | None = None
    mean_rating: float | None = None
    rating_count: int | None = None
    price: float | None = None
    price_text: str | None = None  # as in "from $8.99"
    why: str | None = None
    badge: str | None = None
    stars: float | None = None  # the person's own rating
    votes: int | None = None
    description: str | None = None  # on a list, no more than its beginning
    minutes: int | None = None
    facts: list[Fact] = Field(default_factory=list)  # this and the next two: in details alone
    provenance: str | None = None  # a sentence on how the description and the facts came about
    credit: Credit | None = None  # for the description and the picture
    links: list[Link] = Field(default_factory=list)

    @property
    def score(self) -> str | None:
        return (
            f"★ {self.mean_rating:.1f} ({self.rating_count or 0:,})" if self.mean_rating else None
        )


class Participant(BaseModel):
    name: str
    state: str
    done: bool  # the room is not waiting for their answers, or for their vote
    host: bool = False
    you: bool = False


class Invitation(BaseModel):
    """Something to open in another chat: by typing `/COMMAND CODE`, or by one of the links."""

    command: InvitationCommand
    code: str
    web_url: str | None = None
    telegram_url: str | None = None


class Leaning(BaseModel):
    word: str
    strength: float  # from -1, away from it, to 1


class Download(BaseModel):
    """A file that the channel hands over: the person's own data, or a route."""

    format: Format | Literal["gpx"]
    name: str
    content: str = ""  # of a route


class Progress(BaseModel):
    step: int
    of: int | None = None
    remaining: int | None = None


class Sight(BaseModel):
    """A landmark, or with a picture and its credit, a photo."""

    name: str
    latitude: float
    longitude: float
    on_route: bool = False
    named: bool = False  # the route's remark or a button has its name
    picture: str | None = None
    credit: Credit | None = None


class Elevation(BaseModel):
    levels: list[float]  # from 0 to 1, at even steps along the route
    low: str
    high: str


class Route(BaseModel):
    title: str
    line: list[Point]  # from the start
    pins: list[Point] = []
    passing: list[Point] = []  # the places that the person has added
    metres: int
    climb: int | None = None
    minutes: int | None = None
    figures: list[tuple[str, str]]  # those three in the person's units, each with what it measures
    profile: Elevation | None = None
    remark: str = ""
    sights: list[Sight] = []
    credit: Credit | None = None

    @property
    def summary(self) -> str:
        return " · ".join(f"{value} {name}".strip() for value, name in self.figures)

    @property
    def named_sights(self) -> list[Sight]:
        return [sight for sight in self.sights if sight.named]


class Reply(BaseModel):
    kind: Kind = "text"
    text: str
    buttons: list[Button] = Field(default_factory=list)
    # Names what the buttons answer. A message that shows the same thing again keeps it.
    prompt: str | None = None
    left: list[Card] = Field(default_factory=list)
    right: list[Card] = Field(default_factory=list)
    left_words: tuple[str, ...] = ()
    right_words: tuple[str, ...] = ()
    items: list[Card] = Field(default_factory=list)
    items_heading: str = ""  # where the text is about something else
    progress: Progress | None = None
    scale_ends: tuple[str, str] | None = None  # what the first and the last "scale" button mean
    takes_number: bool = False  # a typed number is an answer, so it must press no other button
    members: list[Participant] = Field(default_factory=list)
    chosen: str | None = None  # the person's vote, or the winner once the room has decided
    decided: bool = False
    invitation: Invitation | None = None
    subject: Card | None = None  # the item that the message is about; `items` are then like it
    leanings: list[Leaning] = Field(default_factory=list)
    routes: list[Route] = Field(default_factory=list)  # one, or two to choose between
    area: Area | None = None  # where a map to pick the asked location on should open
    # Long lists by their headings, to fold away or attach.
    appendix: dict[str, list[str]] = Field(default_factory=dict)
    downloads: list[Download] = Field(default_factory=list)
    aside: bool = False  # it leaves the open prompt open, and its own buttons never go stale
    remark: bool = False  # a side question, which can be answered whatever follows it
    confirmation: bool = False  # it asks for a yes or a no, and is put again if it is interrupted
    # The chats whose people it names, in the order of any `members`.
    mentions: list[str] = Field(default_factory=list)
    failed: bool = False  # an apology: the turn did not count, and its request can be sent again
    farewell: bool = False  # the person is deleted with this turn, so it is never stored
    shared: bool = False  # one message for a whole group, whose buttons any member may press

    @property
    def is_receipt(self) -> bool:
        """It says what was understood, or is a remark, and stays whatever follows it."""
        return self.remark or any(button.role == "undo" for button in self.buttons)

    @property
    def location_button(self) -> Button | None:
        return next((button for button in self.buttons if button.role == "location"), None)

    @property
    def is_screen(self) -> bool:
        """A question, list, room or route, which stays open beneath asides and confirmations."""
        main = self.kind in ("question", "recommendations", "rating", "room", "route")
        return main and not (self.aside or self.shared)

    def to_utterance(self) -> dict[str, Any]:
        """The arguments of rasa-sdk's `utter_message`."""
        custom = self.model_dump(mode="json", exclude_defaults=True)
        return {
            "text": custom.pop("text"),
            "buttons": custom.pop("buttons", []),
            "json_message": custom,
        }

    @classmethod
    def from_utterance(cls, utterance: dict[str, Any]) -> Self:
        """Read what Rasa said, whether it came from an action or straight from domain.yml."""
        buttons = utterance.get("buttons") or []
        plain = {
            "text": utterance.get("text") or "",
            "buttons": buttons,
            "prompt": utterance.get("utter_action", "prompt") if buttons else None,
        }
        return cls.model_validate(plain | (utterance.get("custom") or {}))


@lru_cache(maxsize=4096, typed=True)  # a list has some sixty buttons
def payload(intent: str, **entities: str | int) -> str:
    return f"/{intent}{json.dumps(entities) if entities else ''}"


@lru_cache(maxsize=4096)  # the same labels and titles come up in every turn
def as_typed(label: str) -> str:
    """What is left of a label when case, spacing and punctuation do not count."""
    return " ".join(re.findall(r"\w+", label.casefold())) or label.strip()
