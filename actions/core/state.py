"""What a conversation keeps in its slots. Everything else is derived from this."""

import secrets
from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AliasChoices,
    BaseModel,
    Field,
    PlainSerializer,
    ValidationError,
    model_validator,
)

from actions.core.replies import Kind
from recommender import METHODS, Answer, Filters, Steer
from storage import Opinion

FIRST_QUESTIONS = 5
QUESTIONS_AT_PURCHASE = 3

# The values of the `stage` slot, on which stories branch.
Stage = Literal[
    "context_first",
    "ready",
    "unnamed",
    "warm_up",
    "asking",
    "asked",
    "exhausted",
    "complete",
    "unchanged",
]
Order = Literal["latest", "highest", "lowest", "title"]
GivenFilters = Annotated[Filters, PlainSerializer(lambda filters: filters.given)]


def new_key() -> str:
    return secrets.token_hex(8)


class QuizState(BaseModel):
    method: str = METHODS[0]
    answers: list[Answer] = []
    goal: int | None = None  # how many answers lead to a list, once "Keep asking" has moved that
    most: int | None = None  # how many questions the method has
    exhausted: bool = False
    steer: list[Steer] = []
    length: int | None = None  # of a list, if the person has asked for so many
    listed: list[str] = []  # what the next list leaves out


class Entry(BaseModel):
    """An item on a list, with what was said of it when it was put there."""

    id: str
    why: str | None = None
    badge: str | None = None
    friends: tuple[str, ...] = ()  # who loved it; named only if they still share when it is drawn


class Removal(BaseModel):
    """Where a card stood before a tap took it off a list, and what took its place."""

    place: int
    entry: Entry
    successors: list[str]


class Note(BaseModel):
    """What a typed message or a mark changed, each as before and after."""

    id: str = Field(default_factory=new_key)
    answers: int | None  # how many of the quiz's came before it; none if it is of an earlier quiz
    title: str = ""  # of the button that undoes it
    tapped_at: str | None = None  # the prompt of the screen that was open, which a tap leaves open
    removal: Removal | None = None
    view: str | None = None  # the aside in which it was tapped
    opinions: dict[str, tuple[Opinion, Opinion]] = {}
    filters: tuple[Filters, Filters] | None = None
    marks: list[dict[str, str]] = []  # what was said of each item, as entities of `tell_taste`
    judged: list[str] = []  # what it added to the conversation's
    refusal: str | None = None  # the response that says why it cannot be undone


class Choice(BaseModel):
    """A question of which item is meant. The answer goes to `intent`, with `entities`."""

    text: str
    items: list[str]
    intent: str
    entities: dict[str, str]


class Conversation(BaseModel):
    id: str = Field(default_factory=new_key)
    quiz: QuizState = QuizState()
    filters: GivenFilters = Filters()
    for_family: bool = False  # the filters were given its age limit, which may since be lifted
    use_history: bool = True
    shown: list[str] = []  # every card that its lists have held
    earlier_survey: dict[str, str] = {}  # holds while the survey is asked again, and if skipped
    greeted: bool = False
    area: str | None = None  # roughly where the person is, if they have offered it
    surprised: str | None = None  # the item whose rating Rather has asked about
    judged: list[str] = []  # items rated or marked here, which count even without history
    notes: list[Note] = []
    choices: list[Choice] = []  # still to be answered
    focus: list[str] = []  # the items last spoken of, which "it" and "them" mean

    @model_validator(mode="after")
    def _listed_is_shown(self) -> Self:
        """A conversation that was stored without `shown` still knows its latest lists."""
        if "shown" not in self.model_fields_set:
            self.shown = list(self.quiz.listed)
        return self

    @property
    def latest_note(self) -> Note | None:
        """Unless a question has been answered since."""
        note = self.notes[-1] if self.notes else None
        return note if note and note.answers == len(self.quiz.answers) else None


class Screen(BaseModel):
    """The open question or list, exactly as shown, so that it can be answered and shown again.

    `subject`, here and in an aside, is the id of what a feature shows. It was once stored under
    other names.
    """

    kind: Kind  # any but those of the quiz is drawn by its feature
    text: str = ""
    prompt: str = Field(default_factory=new_key)
    left: tuple[str, ...] = ()
    right: tuple[str, ...] = ()
    left_words: tuple[str, ...] = ()
    right_words: tuple[str, ...] = ()
    remaining: int | None = None
    subject: str | None = Field(None, validation_alias=AliasChoices("subject", "room"))
    entries: list[Entry] = []
    outdated: bool = False  # the person has said something since that calls for a new one

    @property
    def is_of_quiz(self) -> bool:
        return self.kind in ("question", "recommendations", "rating")

    @property
    def listed(self) -> list[str]:
        return [entry.id for entry in self.entries]


class Aside(BaseModel):
    """A view beside the open screen. Its buttons carry it whole, so they work at any later time."""

    intent: str  # the one that shows it
    prompt: str = Field(default_factory=new_key)
    item: str | None = None
    subject: str | None = Field(None, validation_alias=AliasChoices("subject", "friend"))
    like: list[str] = []
    text: str = ""
    filters: Filters = Filters()
    offset: int = 0
    back: str | None = None  # the payload of the list that an item was opened from
    choosing: Literal["genre", "decade", "query"] | None = None
    order: Order = "latest"
    outdated: bool = False  # one of its cards has changed
    listed: list[str] = []


SLOT_TYPES: dict[str, type[BaseModel]] = {
    "conversation": Conversation,
    "screen": Screen,
    "aside": Aside,
}


def conversation_in(tracker: list[dict[str, Any]]) -> Conversation:
    """The conversation as a stored tracker has it."""
    state = _slots(tracker).get("conversation") if is_readable(tracker, SLOT_TYPES) else None
    return Conversation.model_validate(state or {})


def is_readable(tracker: list[dict[str, Any]], types: Mapping[str, type[BaseModel]]) -> bool:
    slots = _slots(tracker)
    try:
        for name, model in types.items():
            if slots.get(name):
                model.model_validate(slots[name])
    except ValidationError:
        return False
    return True


def _slots(tracker: list[dict[str, Any]]) -> dict[str, Any]:
    return {event["name"]: event["value"] for event in tracker if event["event"] == "slot"}
