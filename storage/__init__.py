"""People, their opinions, chats and rooms, and the event log, in SQL."""

from storage.changes import Forget, LogEvent, SaveAnswers, SaveContext, SaveOpinions
from storage.database import ConflictError, Database, StorageError
from storage.nudges import Nudge
from storage.people import ForgottenError, Opinion, Profile
from storage.records import Address, Change, Chat, Message

__all__ = [
    "Address",
    "Change",
    "Chat",
    "ConflictError",
    "Database",
    "Forget",
    "ForgottenError",
    "LogEvent",
    "Message",
    "Nudge",
    "Opinion",
    "Profile",
    "SaveAnswers",
    "SaveContext",
    "SaveOpinions",
    "StorageError",
]
