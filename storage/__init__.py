"""People, their opinions, chats and rooms, and the event log, in SQL."""

from storage.changes import LogEvent, SaveAnswers, SaveContext, SaveOpinion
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
    "ForgottenError",
    "LogEvent",
    "Message",
    "Nudge",
    "Opinion",
    "Profile",
    "SaveAnswers",
    "SaveContext",
    "SaveOpinion",
    "StorageError",
]
