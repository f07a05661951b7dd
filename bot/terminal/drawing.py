"""Replies as text for a terminal, with a short key for each button."""

import string

from rich.console import Group, RenderableType
from rich.style import Style
from rich.table import Table
from rich.text import Text

from actions.replies import CARD_ROLES, Button, Card, Reply

KEY = "bold cyan"
SIDE_KEYS = {"left": "l", "right": "r", "neither": "n"}
CARD_KEYS = {"seen": "s", "not_for_me": "x", "vote": "v"}
HINTS = {
    "rate": '"a4" to give [a] four stars',
    "seen": '"as" for seen it',
    "not_for_me": '"ax" for not for me',
    "vote": '"av" to vote for [a]',
}


def keys_of(reply: Reply) -> dict[str, Button]:
    """A key for every button: l, r and n for sides, "b4" or "bs" on card b, else a number."""
    letters = dict(zip((card.id for card in reply.items), string.ascii_lowercase, strict=False))
    keys, numbered = {}, []
    for button in reply.buttons:
        if button.role in SIDE_KEYS:
            keys[SIDE_KEYS[button.role]] = button
        elif button.role in CARD_ROLES and button.item in letters:
            ending = button.stars or CARD_KEYS[button.role]
            keys[f"{letters[button.item]}{ending}"] = button
        else:
            numbered.append(button)
    return keys | {str(number): button for number, button in enumerate(numbered, start=1)}


def draw(reply: Reply) -> RenderableType:
    keys = keys_of(reply)
    heading = Text(reply.text, style="bold" if reply.buttons else "")
    if progress := reply.progress:
        rest = f" of {progress.of}" if progress.of else f", {progress.remaining:,} left"
        heading.append(f"  (question {progress.step}{rest})", style="dim not bold")
    parts: list[RenderableType] = [heading]
    if reply.left:
        parts.append(
            _sides(reply, {b.item: key for key, b in keys.items() if b.role == "favourite"})
        )
    if reply.members:
        parts.append(Text("  " + ", ".join(f"{m.name} ({m.state})" for m in reply.members)))
    if invitation := reply.invitation:
        ways = [invitation.web_url, invitation.telegram_url]
        ways += [f"/join {invitation.code}"] if invitation.command == "join" else []
        parts += [Text(f"  {way}") for way in ways if way]
    if reply.items:
        parts += _list(reply)
    drawn_elsewhere = ("favourite", *CARD_ROLES)
    options = [(key, b.title) for key, b in keys.items() if b.role not in drawn_elsewhere]
    if options:
        # No-break spaces keep each option on one line.
        parts.append(Text("  ").join(_keyed(k, t.replace(" ", "\xa0"), "\xa0") for k, t in options))
    return Group(*parts)


def _sides(reply: Reply, keys: dict[str | None, str]) -> Table:
    table = Table("Left", "Right", box=None, padding=(0, 2))
    columns = [
        Group(
            *(_keyed(keys.get(card.id), _name(card)) for card in cards),
            Text(", ".join(words), style="italic dim"),
        )
        for cards, words in ((reply.left, reply.left_words), (reply.right, reply.right_words))
    ]
    table.add_row(*columns)
    return table


def _list(reply: Reply) -> list[RenderableType]:
    lines: list[RenderableType] = [Text("The best so far:")] if reply.left else []
    for letter, card in zip(string.ascii_lowercase, reply.items, strict=False):
        line = Text("  ") + _keyed(letter, _name(card))
        notes = [
            ", ".join(card.genres),
            card.badge,
            "★" * round(card.stars or 0),
            "✓" * (card.votes or 0),
        ]
        lines.append(line.append("  " + " · ".join(filter(None, notes)), style="dim"))
        if reply.kind in ("recommendations", "room"):
            links = [Text(link.title, style=Style(link=link.url)) for link in card.links]
            lines.append(Text("      ") + Text(" · ").join([Text(card.why or ""), *links]))
    hints = dict.fromkeys(HINTS[b.role] for b in reply.buttons if b.role in CARD_ROLES)
    return [*lines, Text(f"  Type {', '.join(hints)}.", style="dim")] if hints else lines


def _keyed(key: str | None, text: str, gap: str = " ") -> Text:
    return Text.assemble((f"[{key}]{gap}", KEY), text) if key else Text(text)


def _name(card: Card) -> str:
    return f"{card.title} ({card.year})" if card.year else card.title
