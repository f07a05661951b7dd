"""Simulated people who hold whole conversations with Rather or stock Rasa, checking each reply."""

import asyncio
import random
import secrets
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from typing import Any

import aiohttp

Message = dict[str, Any]

QUESTIONS, LIST_LENGTH, TURNS_EACH = 5, 6, 9

# None is a button's label, so each goes through Rasa's NLU on both sides.
TYPED_ASIDES = ("thanks a lot", "how does this work", "hello there", "how are you today")
TYPED_ANSWERS = ("the left one please", "I prefer the right side", "I'll take the ones on the left")


class Talker(ABC):
    pause = 0.0  # seconds to think, at most

    def __init__(self, session: aiohttp.ClientSession, url: str, seed: int) -> None:
        self.session, self.url, self.chance = session, url, random.Random(seed)
        self.latest: Message = {}
        self.seconds: dict[str, list[float]] = {"button": [], "typed": []}
        self.answers = 0

    @abstractmethod
    async def send(self, **body: str) -> Message:
        """The last reply to a `text`, or to a `button`."""

    @abstractmethod
    def key_of(self, button: Message) -> str: ...

    async def converse(self) -> None:
        """Nine turns: the start, five varied answers (one typed), two typed asides, and more."""
        await self.start()
        typed, *asides = self.chance.sample(range(1, QUESTIONS + 1), 3)
        for step in range(1, QUESTIONS + 1):
            if step in asides:
                await self.type_aside()
            await self.answer(typed=step == typed)
        first = self.listed()
        await self.press(title="More")
        assert not first & self.listed()

    async def start(self) -> None:
        self.latest = await self.send(text="/start")
        assert self.latest["progress"]["step"] == 1, self.latest

    async def answer(self, *, typed: bool = False) -> None:
        before = self.latest
        if typed:
            await self._timed("typed", text=self._varied(TYPED_ANSWERS))
        else:
            await self.press(role=self.chance.choice(("left", "right", "favourite", "favourite")))
        self.answers += 1
        if before["progress"]["step"] < QUESTIONS:
            assert self.latest["progress"]["step"] == before["progress"]["step"] + 1, self.latest
            assert self.latest["left"] not in ([], before["left"])

    async def undo(self) -> None:
        step = self.latest["progress"]["step"]
        await self.press(title="Undo last answer")
        self.answers -= 1
        assert self.latest["progress"]["step"] == step - 1, self.latest

    async def type_aside(self) -> None:
        before = self.latest
        await self._timed("typed", text=self._varied(TYPED_ASIDES))
        # A rebuild may have changed a card's figures meanwhile.
        same = [(each["prompt"], [c["id"] for c in each["left"]]) for each in (before, self.latest)]
        assert same[0] == same[1], self.latest

    async def press(self, **wanted: str) -> None:
        fitting = [each for each in self.latest["buttons"] if wanted.items() <= each.items()]
        await self._timed("button", button=self.key_of(self.chance.choice(fitting)))

    def listed(self) -> set[str]:
        ids = {card["id"] for card in self.latest["items"]}
        assert (self.latest["kind"], len(ids)) == ("recommendations", LIST_LENGTH), self.latest
        return ids

    def _varied(self, texts: Sequence[str]) -> str:
        """Hardly ever the same text twice, so that nothing can have been remembered of it."""
        return self.chance.choice(texts) + "".join(self.chance.choices(".!", k=8))

    async def _timed(self, kind: str, **body: str) -> None:
        await asyncio.sleep(random.uniform(0, self.pause))
        start = time.perf_counter()
        self.latest = await self.send(**body)
        self.seconds[kind].append(time.perf_counter() - start)


class RatherTalker(Talker):
    """It retries as docs/develop/api.md tells clients to, and counts why it had to."""

    token = ""
    spare_urls: Sequence[str] = ()  # with these, each request goes to any one server

    def __init__(self, session: aiohttp.ClientSession, url: str, seed: int) -> None:
        super().__init__(session, url, seed)
        self.retries: Counter[object] = Counter()
        self.refusal_seconds: list[float] = []

    async def send(self, **body: str) -> Message:
        self.token = self.token or (await self.call("POST", "/api/sessions"))["token"]
        body["request_id"] = secrets.token_hex()
        while (said := (await self.call("POST", "/api/messages", body))["messages"])[0]["failed"]:
            self.retries["apology"] += 1
            await asyncio.sleep(1)
        message: Message = said[-1]
        return message

    def key_of(self, button: Message) -> str:
        return str(button["id"])

    async def check_record(self) -> None:
        """Every acknowledged answer is stored, and none twice."""
        kinds = Counter(event["kind"] for event in (await self.call("GET", "/api/me"))["events"])
        assert kinds["answer"] - kinds["undo"] == self.answers, (kinds, self.answers)

    async def call(self, method: str, path: str, body: Message | None = None) -> Any:
        headers = {"Authorization": f"Bearer {self.token}"}
        while True:
            start, pause = time.perf_counter(), 1.0
            url = random.choice([self.url, *self.spare_urls]) + path
            try:
                async with self.session.request(method, url, json=body, headers=headers) as reply:
                    if reply.status not in (429, 503):
                        assert reply.ok, await reply.text()
                        return await reply.json()
                    pause = float(reply.headers["Retry-After"])
                    self.retries[reply.status] += 1
                    self.refusal_seconds.append(time.perf_counter() - start)
            except (aiohttp.ClientConnectionError, aiohttp.ClientPayloadError):
                self.retries["no connection"] += 1
            await asyncio.sleep(pause * random.uniform(1, 2))


class StockTalker(Talker):
    def __init__(self, session: aiohttp.ClientSession, url: str, seed: int) -> None:
        super().__init__(session, url, seed)
        self._sender = secrets.token_hex()

    async def send(self, **body: str) -> Message:
        said = {"sender": self._sender, "message": body.get("text") or body["button"]}
        async with self.session.post(f"{self.url}/webhooks/rest/webhook", json=said) as reply:
            *_, plain, custom = await reply.json()  # Rasa sends one reply in two parts
        return {**plain, **custom["custom"]}

    def key_of(self, button: Message) -> str:
        return str(button["payload"])
