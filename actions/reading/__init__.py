"""Reading a typed message against the live catalogue. See docs/typing.md.

Rasa's model knows no catalogue, so it is given `masked`, in which titles and filters are
placeholders. It tells what the person wants, and actions take the particulars from here.
"""

from dataclasses import dataclass
from functools import lru_cache

from actions.reading.clauses import split_clauses
from actions.reading.lexicon import Lexicon
from actions.reading.sentence import read_phrases
from actions.reading.verdicts import Verdict, read_verdicts
from actions.reading.wishes import Wishes, read_wishes
from actions.reading.words import NAMES, TARGETS, Kind, Phrase
from recommender import Catalogue

# As the examples in data/nlu spell them.
TITLE, FILTER, STARS = "_title_", "_filter_", "_stars_"


@dataclass(frozen=True)
class Reading:
    message: str
    phrases: list[Phrase]
    verdicts: dict[Phrase, Verdict]
    wishes: Wishes

    @property
    def targets(self) -> list[Phrase]:
        return [phrase for phrase in self.phrases if phrase.kind in TARGETS]

    @property
    def masked(self) -> str:
        masks = dict.fromkeys(self.wishes.phrases, FILTER)
        for phrase in self.phrases:
            if phrase.kind in NAMES | {Kind.PLACE, Kind.STARS}:
                masks[phrase] = STARS if phrase.kind is Kind.STARS else TITLE
        text = self.message
        for phrase in sorted(masks, key=lambda each: -each.span.start):
            text = f"{text[: phrase.span.start]} {masks[phrase]} {text[phrase.span.stop :]}"
        return " ".join(text.split())

    def as_typed(self, phrase: Phrase) -> str:
        return self.message[phrase.span]


@lru_cache(maxsize=32)  # a message is read before Rasa has it, and again by its action
def read(message: str, catalogue: Catalogue) -> Reading:
    phrases = read_phrases(message, _lexicon(catalogue), catalogue.titles)
    clauses = split_clauses(phrases)
    return Reading(message, phrases, read_verdicts(clauses), read_wishes(clauses, catalogue))


@lru_cache(maxsize=4)
def _lexicon(catalogue: Catalogue) -> Lexicon:
    return Lexicon(catalogue)
