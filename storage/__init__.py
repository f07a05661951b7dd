"""People, their opinions, their chats and the event log, in SQL."""

from storage.changes import Address, Change, LogEvent, SaveAnswers, SaveContext, SaveOpinion
from storage.chats import Chat, Message
from storage.database import Database, StorageError
from storage.people import Opinion, Profile

__all__ = [
    "Address",
    "Change",
    "Chat",
    "Database",
    "LogEvent",
    "Message",
    "Opinion",
    "Profile",
    "SaveAnswers",
    "SaveContext",
    "SaveOpinion",
    "StorageError",
]
