"""People, their opinions, chats and rooms, and the event log, in SQL."""

from storage import routes, studies
from storage.changes import (
    Forget,
    LogEvent,
    SaveAnswers,
    SaveContext,
    SaveContextuality,
    SaveOpinions,
)
from storage.database import Database
from storage.errors import ConflictError, FullError, StorageError
from storage.nudges import Nudge
from storage.people import ForgottenError
from storage.records import Address, Change, Chat, Message
from storage.taste import LIKED_STARS, Contextuality, Judgement, Opinion, PastQuiz, Profile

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
    "Message",
    "Nudge",
    "Opinion",
    "PastQuiz",
    "Profile",
    "SaveAnswers",
    "SaveContext",
    "SaveContextuality",
    "SaveOpinions",
    "StorageError",
    "routes",
    "studies",
]
