"""Calling MediaWiki's Action API politely: named, one request at a time, and waiting when told."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any

import httpx

from recommender.errors import CatalogueError
from recommender.progress import unheard

Json = dict[str, Any]

# Wikimedia allows 200 requests a minute, on all its sites together, or 10 without a contact.
PAUSE, NAMELESS_PAUSE = 0.35, 6.5
WIKIMEDIA = ".wikidata.org", ".wikipedia.org"
TIMEOUT, TRIES = 30, 6
FIRST_WAIT, LONGEST_WAIT = 5, 600  # seconds; told to wait longer, it stops
BUSY_STATUSES = frozenset({429, 500, 502, 503, 504})
BUSY_CODES = "ratelimited", "maxlag", "readonly", "cirrussearch-too-busy", "cirrussearch-backend"
MOST_CONTINUATIONS = 10


class ServiceError(CatalogueError):
    """A service cannot be reached, refuses, or answers with something else than it should."""


class _BusyError(Exception):
    def __init__(self, cause: str, retry_after: str = "") -> None:
        super().__init__(cause)
        self.seconds = float(retry_after) if retry_after.isdecimal() else None
        with suppress(ValueError, TypeError):  # it may also be a date
            self.seconds = (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()


class Client:
    def __init__(
        self,
        contact: str | None = None,
        notify: Callable[[str], object] = unheard,
        sleep: Callable[[float], object] = time.sleep,
    ) -> None:
        """`contact` is the operator's email address or web page. `notify` hears of long waits."""
        agent = f"Rather/{version('rather')} ({contact or 'a recommender chatbot'}) httpx"
        headers = {"User-Agent": agent.encode("ascii", "backslashreplace").decode()}
        self._http = httpx.Client(headers=headers, timeout=TIMEOUT, follow_redirects=True)
        self._pause, self._notify, self._sleep = PAUSE if contact else NAMELESS_PAUSE, notify, sleep
        self._next_turn, self._reached = 0.0, set[str]()

    def close(self) -> None:
        self._http.close()

    def get(self, url: str, **parameters: str | int) -> Json:
        host, query = httpx.URL(url).host, {**parameters, "format": "json", "formatversion": 2}
        for attempt in range(TRIES):
            self._wait_for_turn(host)
            try:
                return self._once(url, host, query)
            except _BusyError as busy:
                cause = f"{host} is busy ({busy})"
                wait = max(busy.seconds or FIRST_WAIT * 2**attempt, 1)
            if wait > LONGEST_WAIT:
                raise ServiceError(f"{cause}, and asks to be left alone for {wait / 60:.0f} min.")
            if attempt < TRIES - 1:
                self._notify(f"{cause}; waiting {wait:.0f} s")
                self._sleep(wait)
        raise ServiceError(f"{cause}, after {TRIES} tries.")

    def query(self, url: str, **parameters: str | int) -> Iterator[Json]:
        """Each part of a query's result, following its continuation."""
        more: Json = {}
        for _ in range(MOST_CONTINUATIONS):
            reply = self.get(url, action="query", **parameters | more)
            yield reply["query"]
            if not (more := reply.get("continue", {})):
                return
        raise ServiceError(f"{httpx.URL(url).host} keeps continuing its answer.")

    def _wait_for_turn(self, host: str) -> None:
        if f".{host}".endswith(WIKIMEDIA):
            self._sleep(max(self._next_turn - time.monotonic(), 0))
            self._next_turn = time.monotonic() + self._pause

    def _once(self, url: str, host: str, query: Json) -> Json:
        try:
            response = self._http.get(url, params=query)
        except httpx.HTTPError as error:
            if host in self._reached:  # so the address is right, and this may pass
                raise _BusyError(str(error) or "no answer") from error
            raise ServiceError(f"Cannot reach {url}: {str(error) or 'no answer'}.") from error
        self._reached.add(host)
        retry_after = response.headers.get("Retry-After", "")
        if response.status_code in BUSY_STATUSES:
            raise _BusyError(f"HTTP {response.status_code}", retry_after)
        if not response.is_success:
            raise ServiceError(f"{url} refuses, with HTTP {response.status_code}.")
        reply: Json = response.json()
        if refusal := reply.get("error"):  # these come with HTTP 200
            if refusal["code"].startswith(BUSY_CODES):
                raise _BusyError(refusal["code"], retry_after)
            raise ServiceError(f"{url} refuses: {refusal.get('info', refusal['code'])}")
        return reply
