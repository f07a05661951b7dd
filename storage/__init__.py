"""People, their opinions, chats and rooms, and the event log, in SQL."""

from storage.chat.nudges import Nudge
from storage.database import Database
from storage.erasure import Forget
from storage.errors import ConflictError, FullError, StorageError
from storage.features import customers, routes, studies
from storage.person.changes import (
    LogEvent,
    SaveAnswers,
    SaveContext,
    SaveContextuality,
    SaveOpinions,
)
from storage.person.people import ForgottenError
from storage.person.taste import (
    LIKED_STARS,
    Contextuality,
    Judgement,
    Opinion,
    Opinions,
    PastQuiz,
    Profile,
)
from storage.records import Address, Change, Chat, StoredMessage

__all__ = [
    "LIKED_STARS",
    "Address",
    "Change",
    "Chat",
    "ConflictError",
    "Contextuality",
    "Database",
    "Forget",
    "ForgottenError",
    "FullError",
    "Judgement",
    "LogEvent",
    "Nudge",
    "Opinion",
    "Opinions",
    "PastQuiz",
    "Profile",
    "SaveAnswers",
    "SaveContext",
    "SaveContextuality",
    "SaveOpinions",
    "StorageError",
    "StoredMessage",
    "customers",
    "routes",
    "studies",
]
