"""A turn, from any channel: read the chat, let Rasa and the actions work, commit, then answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from weakref import WeakValueDictionary

from actions.core.replies import Reply
from actions.core.turn_context import Heard, Options, Visit
from actions.core.wording import Wording
from actions.runner import FEATURES, ActionRunner
from bot.errors import TurnError
from bot.rasa.supervisor import Supervisor
from bot.rasa.worker import Frame
from bot.runtime import metrics
from bot.runtime.rate_limits import Limit, RateLimits
from bot.turn import confirmations, messages
from bot.turn.exchange import Outcome, converse
from bot.turn.input import Incoming, hear
from bot.turn.second_process import SecondProcess
from bot.turn.snapshot import Stored, load
from bot.turn.uploads import Importer, Upload
from recommender import Catalogue
from storage import Address, Change, Chat, ConflictError, Database, StoredMessage
from storage.chat import chats
from storage.chat.nudges import AnsweredError, Due
from storage.chat.outbox import Enqueue
from storage.errors import RenumberedError
from storage.item_ids import Numbered

logger = logging.getLogger(__name__)

# A turn loses only to another that is committed, so this is ample for a full room.
ATTEMPTS = 30
RELOAD_SECONDS = 1  # between attempts, while a renumbered catalogue is taken up
CODE_PAYLOADS = tuple(f"/{intent}" for each in FEATURES for intent in each.code_intents)


class Bot:
    def __init__(
        self,
        database: Database,
        dialogue: Supervisor,
        actions: ActionRunner,
        catalogue: Catalogue,
        catalogue_folder: Path,
        options: Options,
        limits: RateLimits,
    ) -> None:
        self.database, self.dialogue = database, dialogue
        self.catalogue, self.catalogue_name = catalogue, catalogue_folder.name
        self.numbering = ""  # of the catalogue's ids; the two are replaced together
        self.options, self.limits = options, limits
        # Called after each commit, with where it happened and what it changed.
        self.listeners: list[Callable[[Address, list[Change]], None]] = []
        self.second_process = SecondProcess(actions, catalogue_folder)
        self._importer = Importer(catalogue_folder)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def words(self) -> Wording:
        return Wording(self.dialogue.worker.domain, self.catalogue.noun, self.options.name)

    async def take_turn(self, address: Address, incoming: Incoming | Upload) -> list[StoredMessage]:
        """The bot's replies, once they are stored. A failed dialogue gives an apology."""

        @cache  # once, however often the turn is run
        def spend_code() -> None:
            self.limits.spend("codes", address.identity)

        async def play(stored: Stored) -> Outcome:
            if stored.pressed_on_deleted and stored.live:
                return Outcome(stored.chat.tracker, stored.live, [], Heard(""))
            if isinstance(incoming, Upload):
                heard = Heard(incoming.name)
            else:
                heard = hear(incoming, stored.pressed_on, stored.live, self.words, FEATURES)
            if (heard.payload or "").startswith(CODE_PAYLOADS):
                spend_code()
            try:
                if isinstance(incoming, Upload):
                    heard = await self._importer.read(incoming)
                outcome = await self._converse(stored, heard)
                if not outcome.replies:
                    raise TurnError("the dialogue had nothing to say")
            except TurnError:
                logger.exception("A turn failed, and the person got an apology.")
                metrics.failed_turns.inc()
                apology = Reply(text=self.words.text("apology"), failed=True)
                return Outcome(stored.chat.tracker, [apology, *stored.live[:1]], [], heard)
            return outcome

        with metrics.turn_seconds.labels(address.channel).time():
            if isinstance(incoming, Upload):
                return await self._run(address, play, "uploads", incoming.request_id)
            return await self._run(address, play, "messages", incoming.request_id, incoming.button)

    async def tell(self, address: Address, text: str, request_id: str) -> None:
        """A channel's own remark, stored and sent like a reply. The dialogue does not hear it."""

        async def play(stored: Stored) -> Outcome:
            # A confirmation is live only as the last message, so it is put there again.
            passing = [r for r in stored.live[:1] if not (r.is_screen or r.aside or r.shared)]
            return Outcome(stored.chat.tracker, [Reply(text=text), *passing], [], Heard(""))

        await self._run(address, play, "messages", request_id)

    async def answer_nudge(self, nudge: Due) -> None:
        """A turn that nobody typed, which leaves the dialogue as it was if it says nothing."""

        async def play(stored: Stored) -> Outcome:
            outcome = await self._converse(stored, Heard("", nudge.payload))
            outcome.changes.append(nudge)
            return outcome if outcome.replies else replace(outcome, tracker=stored.chat.tracker)

        with suppress(AnsweredError):
            await self._run(await self.database.read(chats.address_of, nudge.chat), play)

    async def _run(
        self,
        address: Address,
        play: Callable[[Stored], Awaitable[Outcome]],
        limit: Limit | None = None,
        request_id: str | None = None,
        button: str | None = None,
    ) -> list[StoredMessage]:
        """A turn has no effect until it commits, so one that read stale data just runs again."""
        async with self._locks.setdefault(address.identity, asyncio.Lock()):
            for attempt in range(ATTEMPTS):
                numbered = Numbered(self.numbering)
                stored = await self.database.read_few(load, address, button, request_id)
                if stored.replies_already_given:
                    return stored.replies_already_given
                if limit and attempt == 0:
                    self.limits.spend(limit, address.identity)
                try:
                    outcome = await play(stored)
                    outcome.changes.insert(0, numbered)
                    return await self._commit(stored.chat, outcome, request_id)
                except ConflictError as error:
                    metrics.repeated_turns.inc()
                    conflict = error
                    if isinstance(error, RenumberedError):
                        await asyncio.sleep(RELOAD_SECONDS)
        raise conflict

    async def _converse(self, stored: Stored, heard: Heard) -> Outcome:
        visit = Visit(
            self.catalogue,
            self.database,
            stored.chat,
            stored.profile,
            self.options,
            FEATURES,
            stored.loaded,
            heard,
        )
        outcome = await converse(self.dialogue.worker, self._act, visit)
        return replace(outcome, replies=confirmations.replies_keeping(stored.live, outcome))

    async def _act(self, call: Frame, visit: Visit) -> Frame:
        return await self.second_process.run(call, visit, people=len(self._locks))

    async def _commit(
        self, chat: Chat, outcome: Outcome, request_id: str | None
    ) -> list[StoredMessage]:
        heard = outcome.heard
        if not chat.address.place and any(reply.failed for reply in outcome.replies):
            request_id = None  # so that the client's retry is a new try, and not this apology again
        typed = {"text": heard.text, "role": heard.role} if heard.text else None
        said = messages.of_turn(chat, typed, outcome.replies, request_id)
        replies = [message for message in said if message.sender == "bot"]
        pairs = zip(replies, outcome.replies, strict=True)
        asking = [message.id for message, reply in pairs if reply.is_screen]
        open_message = asking[-1] if asking else chat.open_message
        chat = replace(chat, tracker=outcome.tracker, open_message=open_message)
        changes = [Enqueue(replies), *outcome.changes] if chat.address.place else outcome.changes
        await self.database.write(chats.commit_turn, chat, said, changes)
        for listener in self.listeners:
            listener(chat.address, changes)
        return replies
