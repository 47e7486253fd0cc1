"""
Reports. Each is about one target, and holds the complaints that were made of it while it was open.

A reader has a `rank`, and finds only the reports about those whose role is below it.
"""

import json
from dataclasses import astuple, dataclass
from enum import Enum, auto
from typing import Any

from storage.connection import Connection
from storage.players import DELETED
from storage.pruning import CHUNK_ROWS

PAGE = 25
MOST_COMPLAINTS = 50
COMPLAINTS_PER_REPORTER = 5
PRIVATE = "private"  # The place of a private message, whose id is not that of a line.

Row = dict[str, Any]

_SELECT = "SELECT id, player, room, opened_at, changed_at, outcome, resolver, note FROM reports r"
_BELOW_RANK = "coalesce((SELECT role FROM players WHERE id = r.player), 0) < :rank"


@dataclass(frozen=True)
class Quote:
    """A line of evidence. It is `reported` if the complaint is of that very line."""

    line: int
    at: float
    place: str
    author: int
    text: str
    reported: bool = False


@dataclass(frozen=True)
class Target:
    """
    What is reported: a player, or a room of theirs. `subject` tells one reporter's complaints of it
    apart.
    """

    player: int
    subject: str
    evidence: list[Quote]
    room: int = 0
    room_name: str = ""


class Filing(Enum):
    """What became of a complaint. Only the first two store it."""

    OPENED = auto()
    MERGED = auto()
    REPEATED = auto()
    ENOUGH = auto()
    NO_SPACE = auto()


def file(
    db: Connection,
    target: Target,
    reporter: int,
    offence: str,
    note: str,
    now: float,
    most_open: int,
) -> tuple[Filing, int]:
    """Gives the report's id too."""
    query = "SELECT id FROM reports WHERE player = ? AND room = ? AND outcome IS NULL"
    if found := db.execute(query, (target.player, target.room)).fetchone():
        report = found[0]
        query = "SELECT reporter, subject FROM complaints WHERE report = ?"
        earlier = db.execute(query, (report,)).fetchall()
        own = [subject for who, subject in earlier if who == reporter]
        if target.subject in own or len(own) >= COMPLAINTS_PER_REPORTER:
            return Filing.REPEATED, report
        if len(earlier) >= MOST_COMPLAINTS:
            return Filing.ENOUGH, report
        db.execute("UPDATE reports SET changed_at = ? WHERE id = ?", (now, report))
    elif _open_count(db) >= most_open:
        return Filing.NO_SPACE, 0
    else:
        (report,) = db.execute(
            "INSERT INTO reports (player, room, opened_at, changed_at) VALUES (?1, ?2, ?3, ?3)"
            " RETURNING id",
            (target.player, target.room, now),
        ).fetchone()
    evidence = json.dumps([astuple(quote) for quote in target.evidence], ensure_ascii=False)
    db.execute(
        "INSERT INTO complaints (report, reporter, subject, at, offence, note, room_name, evidence)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (report, reporter, target.subject, now, offence, note, target.room_name, evidence),
    )
    return Filing.MERGED if found else Filing.OPENED, report


def open_by_role(db: Connection) -> dict[int, int]:
    """How many are open, by the role of whom they are about."""
    counts = dict(
        db.execute(
            "SELECT role, count(*) FROM players p CROSS JOIN reports r ON r.player = p.id"
            " WHERE unlikely(role) AND outcome IS NULL GROUP BY role"
        )
    )
    return counts | {0: _open_count(db) - sum(counts.values())}


def page(
    db: Connection, rank: int, closed: bool, player: int | None, before: int | None
) -> list[Row]:
    """The newest before that id: the open or the closed ones, or all that are about a player."""
    which = "player = :player" if player else f"outcome IS {'NOT NULL' if closed else 'NULL'}"
    rows = db.execute(
        f"{_SELECT} WHERE {which} AND id < :before AND {_BELOW_RANK} ORDER BY id DESC LIMIT {PAGE}",
        {"rank": rank, "player": player, "before": before or 2**62},
    )
    return [_summary(db, *row) for row in rows.fetchall()]


def whole(db: Connection, rank: int, report: int) -> Row | None:
    """With its complaints, and their evidence."""
    query = f"{_SELECT} WHERE id = :id AND {_BELOW_RANK}"
    if (row := db.execute(query, {"rank": rank, "id": report}).fetchone()) is None:
        return None
    rows = db.execute(
        "SELECT reporter, at, offence, note, room_name, evidence FROM complaints WHERE report = ?"
        " ORDER BY rowid",
        (report,),
    )
    return _summary(db, *row) | {"complaints": [_complaint(db, *each) for each in rows.fetchall()]}


@dataclass(frozen=True)
class Closed:
    """A report that has just been closed, and when each reporter first complained."""

    id: int
    player: int
    room: int
    reporters: dict[int, float]


def is_reported(db: Connection, message: int, sender: int) -> bool:
    """Whether that private message is among the evidence against its sender."""
    query = "SELECT evidence FROM reports JOIN complaints ON report = id WHERE player = ?"
    quotes = (Quote(*each) for (text,) in db.execute(query, (sender,)) for each in json.loads(text))
    return any((quote.line, quote.place) == (message, PRIVATE) for quote in quotes)


def resolve(
    db: Connection,
    rank: int,
    report: int | None,
    player: int | None,
    outcome: str,
    resolver: int | None,
    note: str,
    now: float,
) -> list[Closed]:
    """Closes that report, or else every open one about that player."""
    values = {"rank": rank, "report": report, "player": player, "now": now}
    rows = db.execute(
        "UPDATE reports AS r"
        " SET outcome = :outcome, resolver = :resolver, note = :note, changed_at = :now"
        f" WHERE {'id = :report' if report else 'player = :player'} AND outcome IS NULL"
        f" AND {_BELOW_RANK} RETURNING id, player, room",
        values | {"outcome": outcome, "resolver": resolver, "note": note},
    )
    query = (
        "SELECT reporter, min(at) FROM complaints JOIN players ON id = reporter WHERE report = ?"
        " GROUP BY reporter"
    )
    return [
        Closed(number, accused, room, dict(db.execute(query, (number,))))
        for number, accused, room in rows.fetchall()
    ]


def prune(db: Connection, changed_before: float, most_closed: int) -> bool:
    """One chunk. Says whether to call again."""
    surplus = db.execute("SELECT count(*) FROM reports").fetchone()[0] - _open_count(db)
    surplus = max(0, min(CHUNK_ROWS, surplus - most_closed))
    gone = db.execute(
        "DELETE FROM reports WHERE id IN (SELECT id FROM reports WHERE changed_at < ? LIMIT ?)"
        " OR id IN (SELECT id FROM reports WHERE outcome IS NOT NULL ORDER BY id LIMIT ?)",
        (changed_before, CHUNK_ROWS, surplus),
    )
    return gone.rowcount >= CHUNK_ROWS


def _open_count(db: Connection) -> int:
    return int(db.execute("SELECT count(*) FROM reports WHERE outcome IS NULL").fetchone()[0])


def _name(db: Connection, player: int) -> str:
    row = db.execute("SELECT name FROM players WHERE id = ?", (player,)).fetchone()
    return str(row[0]) if row else f"{DELETED} #{player}"


def _summary(
    db: Connection,
    report: int,
    player: int,
    room: int,
    opened_at: float,
    changed_at: float,
    outcome: str | None,
    resolver: int | None,
    note: str,
) -> Row:
    query = "SELECT reporter, offence, room_name FROM complaints WHERE report = ? ORDER BY rowid"
    reporters, offences, room_names = zip(*db.execute(query, (report,)), strict=True)
    return {
        "id": report,
        "player": player,
        "name": _name(db, player),
        "room": room or None,
        "room_name": room_names[0] or None,
        "offences": sorted(set(offences)),
        "reporters": len(set(reporters)),
        "opened_at": opened_at,
        "changed_at": changed_at,
        "outcome": outcome,
        "resolver": resolver and _name(db, resolver),
        "note": note,
    }


def _complaint(
    db: Connection, reporter: int, at: float, offence: str, note: str, room_name: str, evidence: str
) -> Row:
    quotes = [Quote(*each) for each in json.loads(evidence)]
    names = {author: _name(db, author) for author in {quote.author for quote in quotes}}
    return {
        "reporter": _name(db, reporter),
        "at": at,
        "offence": offence,
        "note": note,
        "room_name": room_name or None,
        "evidence": [vars(quote) | {"name": names[quote.author]} for quote in quotes],
    }
