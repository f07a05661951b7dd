"""Making two people one, when they turn out to be the same."""

from datetime import datetime

import sqlalchemy as sa

from storage import rows
from storage.person.people import note_change, references
from storage.person.taste import Opinion
from storage.tables import friends, opinions, people


def can_merge(connection: sa.Connection, *both: str) -> bool:
    """Not if each has a row in a table that tells people apart, as the operator's customers do."""
    telling = (column for column in references() if column.table.info.get("tells_apart"))
    counts = (sa.select(sa.func.count(each.distinct())).where(each.in_(both)) for each in telling)
    return all(connection.execute(count).scalar_one() < 2 for count in counts)


def merge(connection: sa.Connection, kept: str, absorbed: str) -> None:
    if kept == absorbed or not can_merge(connection, kept, absorbed):
        return
    _share_only_what_both_did(connection, kept, absorbed)
    _merge_opinions(connection, kept, absorbed)
    for column in references():
        _hand_over(connection, column, kept, absorbed)
    connection.execute(friends.delete().filter_by(person=kept, friend=kept))
    note_change(connection, kept)
    older, own = (rows.find(connection, people, id=each) for each in (absorbed, kept))
    rows.update(
        connection, people, {"last_context": older.last_context | own.last_context}, id=kept
    )
    connection.execute(people.delete().filter_by(id=absorbed))


def _share_only_what_both_did(connection: sa.Connection, *both: str) -> None:
    """Nobody may come to see ratings that were not shared with them."""
    judged = opinions.c.stars.is_not(None) | opinions.c.likes.is_not(None)
    raters = sa.select(opinions.c.person).where(opinions.c.person.in_(both), judged).distinct()
    rated = set(connection.scalars(raters))
    own, theirs = friends.c.person.in_(both), friends.c.friend.in_(both)
    sides = connection.execute(sa.select(friends).where(own | theirs)).all()
    for side in (each for each in sides if each.shares):
        if side.person in both:
            pair = [each for each in sides if each.friend == side.friend and each.person in both]
            agreed = rated <= {each.person for each in pair}
        else:
            pair, agreed = [each for each in sides if each.person == side.person], True
        if not (agreed and all(each.shares for each in pair)):
            key = {"person": side.person, "friend": side.friend}
            rows.update(connection, friends, {"shares": False}, **key)


def _merge_opinions(connection: sa.Connection, kept: str, absorbed: str) -> None:
    """Where both judged an item, the later opinion stands."""
    both = opinions.c.person.in_([kept, absorbed])
    merged: dict[tuple[str, str], tuple[Opinion, datetime]] = {}
    for row in connection.execute(sa.select(opinions).where(both).order_by(opinions.c.judged_at)):
        older, _ = merged.get((row.catalogue, row.item), (Opinion(), None))
        merged[row.catalogue, row.item] = Opinion.from_row(row).over(older), row.at
    connection.execute(opinions.delete().where(both))
    kept_rows = [
        {"person": kept, "catalogue": catalogue, "item": item, "at": at, **opinion.as_row()}
        for (catalogue, item), (opinion, at) in merged.items()
    ]
    rows.insert(connection, opinions, kept_rows)


def _hand_over(connection: sa.Connection, column: sa.Column[str], kept: str, absorbed: str) -> None:
    """Give `kept` the rows of `absorbed`, but for those of which they have their own."""
    table, name = column.table, column.name
    moving, own = table.update().where(column == absorbed), table.alias()
    for key in table.constraints:
        if isinstance(key, sa.PrimaryKeyConstraint | sa.UniqueConstraint) and name in key:
            same = [own.c[each.name] == each for each in key.columns if each.name != name]
            moving = moving.where(~sa.exists().where(own.c[name] == kept, *same))
    connection.execute(moving.values({name: kept}))
