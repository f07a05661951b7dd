"""Replies as text for a terminal, with a short key for each button."""

import itertools
import string
from collections.abc import Iterator
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.style import Style
from rich.text import Text

from actions.core.replies import CARD_ROLES, Button, Card, Leaning, Participant, Reply
from bot.channels.terminal.layout import Layout, Row, beside, printable
from bot.extensions import extensions

KEY = "bold cyan"
UNDO_KEY = "u"
REMARK_MARK = "?"
LASTING_KEYS = (UNDO_KEY, REMARK_MARK)  # keys that start so outlast the question that follows
ROLE_KEYS = {"left": "l", "right": "r", "neither": "n", "undo": UNDO_KEY}
CARD_KEYS = {
    "unrate": "0",
    "seen": "s",
    "not_for_me": "x",
    "save": "w",
    "unsave": "w",
    "remove": "x",
    "details": "d",
    "vote": "v",
}
IMPORT = "/import "
BAR_LENGTH = 12
INDENT, BETWEEN_SIDES = 2, 4


def keys_of(reply: Reply) -> dict[str, Button]:
    """A key for every button: l, r and n for sides, "b4" or "bs" on card b, else a number."""
    letters = dict(zip((card.id for card in cards_of(reply)), string.ascii_lowercase, strict=False))
    keys, numbered = {}, []
    for button in reply.buttons:
        if button.role in ROLE_KEYS:
            keys[ROLE_KEYS[button.role]] = button
        elif button.role in CARD_ROLES and button.item in letters:
            ending = button.stars or CARD_KEYS[button.role]
            keys[f"{letters[button.item]}{ending}"] = button
        elif button.role == "scale":
            keys[button.title] = button
        elif button.role not in ("location", "pin"):
            numbered.append(button)
    numbers = (f"{REMARK_MARK * reply.remark}{number}" for number in itertools.count(1))
    free = (k for k in (string.ascii_lowercase if reply.takes_number else numbers) if k not in keys)
    return keys | dict(zip(free, numbered, strict=False))


@dataclass(frozen=True)
class Drawing:
    reply: Reply

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        reply, layout, keys = self.reply, Layout(console, options.max_width), keys_of(self.reply)
        rows = layout.wrapped(_heading(reply))
        yield printable(rows + _sides(layout, reply, keys) if reply.left else rows)
        yield from filter(None, (extension.drawing(reply) for extension in extensions()))
        rows = [row for line in _notes(reply, keys) for row in layout.wrapped(line)]
        rows += _list(layout, reply, keys) if cards_of(reply) else []
        drawn_elsewhere = ("favourite", "scale", *CARD_ROLES)
        others = [_keyed(key, b.title) for key, b in keys.items() if b.role not in drawn_elsewhere]
        yield printable(rows + layout.grid(others))


def _heading(reply: Reply) -> Text:
    heading = Text(reply.text, style="bold" if reply.buttons else "")
    if progress := reply.progress:
        rest = f" of {progress.of}" if progress.of else f", {progress.remaining or 0:,} left"
        heading.append(f"  (question {progress.step}{rest})", style="dim not bold")
    return heading


def _notes(reply: Reply, keys: dict[str, Button]) -> Iterator[Text]:
    if reply.members:
        yield Text("  " + ", ".join(map(_member, reply.members)))
    if invitation := reply.invitation:
        ways = [invitation.web_url, invitation.telegram_url]
        ways += [f"/{invitation.command} {invitation.code}"] if invitation.command != "link" else []
        yield from (Text(f"  {way}") for way in ways if way)
    if reply.kind == "upload":
        yield Text(f"  Type {IMPORT}and the file's path.", style="dim")
    if reply.location_button:
        yield Text("  Type coordinates, such as 47.6062, -122.3321.", style="dim")
    if points := [(f" [{key}]", KEY) for key, b in keys.items() if b.role == "scale"]:
        low, high = reply.scale_ends or ("", "")
        yield Text.assemble(f"  {low} ", *points, f"  {high}")
    for heading, rows in reply.appendix.items():
        yield Text("\n  ".join([f"{heading}:", *rows]))
    yield from map(_bar, reply.leanings)


def _sides(layout: Layout, reply: Reply, keys: dict[str, Button]) -> list[Row]:
    marks = {b.item: f"[{key}] " for key, b in keys.items() if b.role == "favourite"}
    half, columns = layout.narrowed((layout.width - INDENT - BETWEEN_SIDES) // 2), []
    for name, cards, words in (
        ("Left", reply.left, reply.left_words),
        ("Right", reply.right, reply.right_words),
    ):
        rows = half.wrapped(Text(name, "bold"))
        for card in cards:
            rows += half.hanging(Text(marks.get(card.id, ""), KEY), [Text(_name(card))])
        columns.append(rows + half.wrapped(Text(", ".join(words), "italic dim")))
    return beside(columns, INDENT, BETWEEN_SIDES)


def _list(layout: Layout, reply: Reply, keys: dict[str, Button]) -> list[Row]:
    rows = layout.wrapped(Text("The best so far:")) if reply.left else []
    for letter, card in zip(string.ascii_lowercase, cards_of(reply), strict=False):
        if reply.items_heading and [card] == reply.items[:1]:
            rows += layout.wrapped(Text(f"{reply.items_heading}:"))
        rows += layout.hanging(Text(f"  [{letter}] ", KEY), _card(reply, card))
    hints = [
        f"{key} {(button.label or 'four stars').lower()}"
        for key, button in keys.items()
        if button.role in CARD_ROLES and key[0] == "a" and button.stars in (None, 4)
    ]
    if hints:
        rows += layout.hanging(Text("  "), [Text(f"For [a], type: {', '.join(hints)}.", "dim")])
    return rows


def _card(reply: Reply, card: Card) -> list[Text]:
    stars, votes = "★" * round(card.stars or 0), "✓" * (card.votes or 0)
    genres = ", ".join(card.genres)
    length = f"{card.minutes} min" if card.minutes else None
    own = "your vote" if card.id == reply.chosen and not reply.decided else None
    facts = card.author, card.price_text, genres, length, card.score, card.badge
    notes = filter(None, [*facts, stars, votes, own])
    lines = [Text.assemble(_name(card), ("  " + " · ".join(notes), "dim"))]
    if card.description and not reply.left and reply.subject in (None, card):
        lines.append(Text(card.description))
    lines += [Text.assemble((f"{f.label}: ", "dim"), ", ".join(f.values)) for f in card.facts]
    if card.provenance:
        lines.append(Text(card.provenance, "dim"))
    if card.credit:
        lines.append(Text(card.credit.text, Style(dim=True, link=card.credit.url)))
    if not reply.left and (card.why or card is reply.subject):
        links = [Text(link.title, style=Style(link=link.url)) for link in card.links]
        lines.append(Text(" · ").join([Text(card.why), *links] if card.why else links))
    return lines


def cards_of(reply: Reply) -> list[Card]:
    return ([reply.subject] if reply.subject else []) + reply.items


def _member(member: Participant) -> str:
    notes = filter(None, ["you" * member.you, "host" * member.host, member.state])
    return f"{member.name} ({', '.join(notes)})"


def _bar(leaning: Leaning) -> Text:
    bar = "█" * max(round(abs(leaning.strength) * BAR_LENGTH), 1)
    away, towards = (bar, "") if leaning.strength < 0 else ("", bar)
    return Text.assemble(
        (away.rjust(BAR_LENGTH + 2), "red"),
        "│",
        (towards.ljust(BAR_LENGTH), "green"),
        f" {leaning.word}",
    )


def _keyed(key: str, text: str) -> Text:
    return Text.assemble((f"[{key}] ", KEY), text)


def _name(card: Card) -> str:
    return f"{card.title} ({card.year})" if card.year else card.title
