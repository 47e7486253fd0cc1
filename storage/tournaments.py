"""Tournaments, their deals and schedules, and the wins that outlive them."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, Self

from storage import fixtures, resting
from storage.batches import Write
from storage.connection import Connection
from storage.sql import replacing

PAGE = 20
KEPT_WINS = 100  # Of each player.

_Json = dict[str, Any]


@dataclass(frozen=True)
class Part:
    """Someone's part in a tournament. Their `team` is None if they only direct it."""

    player: int
    directs: bool
    team: str | None = None
    won: bool = False


@dataclass(frozen=True)
class Stored:
    """A tournament's document, and the names of those of its people who still have an account."""

    format: int
    document: str
    names: dict[int, str]


class SaveTournament(Write, kind="tournament"):
    """
    The whole of one. The results of all but those `fixtures` are in it, and so are dropped. `parts`
    is None if they are as they were. A listed one has empty `keys`.
    """

    id: int
    format: int
    document: str
    head: _Json
    keys: list[str]
    ended_at: float | None
    busy: bool
    fixtures: list[str]
    parts: list[Part] | None
    bot_teams: int

    @property
    def subject(self) -> Hashable:
        return self.id

    @property
    def size(self) -> int:
        return super().size + len(self.document) + 50 * len(self.parts or ())

    def following(self, earlier: Self) -> Self:
        return replace(self, parts=earlier.parts) if self.parts is None else self

    def apply(self, db: Connection) -> int:
        state = self.busy, self.ended_at, json.dumps(self.head), self.format, self.document
        db.execute(
            "INSERT INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
            + replacing("id", "busy, ended_at, head, format, document"),
            (self.id, not any(self.keys), *self.keys, *state),
        )
        query = "SELECT fixture FROM fixture_results WHERE fixture > ? AND fixture < ?"
        stored = {fixture for (fixture,) in db.execute(query, (f"{self.id}.", f"{self.id}/"))}
        fixtures.drop(db, stored.difference(self.fixtures))
        if self.parts is not None:
            self._save_parts(db, self.parts)
        return self.id

    def _save_parts(self, db: Connection, parts: list[Part]) -> None:
        db.execute("DELETE FROM tournament_players WHERE tournament = ?", (self.id,))
        db.execute("DELETE FROM tournament_wins WHERE tournament = ?", (self.id,))
        db.executemany(
            "INSERT INTO tournament_players SELECT id, ?, ?, ? FROM players WHERE id = ?",
            [(self.id, part.directs, part.team, part.player) for part in parts],
        )
        about = [self.head[name] for name in ("name", "game", "format")]
        for part in (part for part in parts if part.won):
            field = self.head["teams"], self.bot_teams
            db.execute(
                "INSERT INTO tournament_wins SELECT id, ?, ?, ?, ?, ?, ?, ?, ? FROM players"
                " WHERE id = ?",
                (self.id, *about, part.team or None, *field, self.ended_at, part.player),
            )
            db.execute(
                "DELETE FROM tournament_wins WHERE player = ?1 AND tournament <= (SELECT tournament"
                " FROM tournament_wins WHERE player = ?1 ORDER BY 1 DESC LIMIT 1 OFFSET ?2)",
                (part.player, KEPT_WINS),
            )


class SaveSchedule(Write, kind="schedule"):
    """One that has been dropped meanwhile stays so."""

    id: int
    document: str

    @property
    def subject(self) -> Hashable:
        return self.id

    def apply(self, db: Connection) -> None:
        query = "UPDATE tournament_schedules SET document = ? WHERE id = ?"
        db.execute(query, (self.document, self.id))


def last_id(db: Connection) -> int:
    row = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'tournaments'").fetchone()
    return int(row[0]) if row else 0


def current(db: Connection, ended_since: float) -> list[int]:
    query = (
        "SELECT id FROM tournaments WHERE unlikely(busy)"
        " UNION SELECT id FROM tournaments WHERE ended_at > ? ORDER BY id"
    )
    return [number for (number,) in db.execute(query, (ended_since,))]


def load(db: Connection, number: int, key: str | None) -> Stored | None:
    """With no `key`, none is needed."""
    row = db.execute(
        "SELECT format, document FROM tournaments"
        " WHERE id = ?1 AND (listed = 1 OR coalesce(?2, key) IN (key, watch_key))",
        (number, key),
    ).fetchone()
    query = (
        "SELECT id, name FROM tournament_players JOIN players ON id = player WHERE tournament = ?"
    )
    return Stored(row[0], row[1], dict(db.execute(query, (number,)))) if row else None


def heads(db: Connection, before: int | None, only_listed: bool) -> list[_Json]:
    """The open ones, unless there is a `before`, and then a page of those that have ended."""
    which = "SELECT head FROM tournaments WHERE " + ("likely(listed) AND " if only_listed else "")
    rows = [] if before else db.execute(which + "ended_at IS NULL ORDER BY id DESC").fetchall()
    rows += db.execute(
        which + "ended_at IS NOT NULL AND id < ? ORDER BY id DESC LIMIT ?", (before or 2**62, PAGE)
    )
    return [json.loads(head) for (head,) in rows]


def wins(db: Connection, player: int) -> list[tuple[Any, ...]]:
    """Newest first. Only a tournament that is listed and still kept gives its id."""
    return db.execute(
        "SELECT (SELECT id FROM tournaments WHERE id = tournament AND listed = 1), name, game,"
        " format, team, teams, bot_teams, ended_at FROM tournament_wins WHERE player = ?"
        " ORDER BY tournament DESC",
        (player,),
    ).fetchall()


def erased(db: Connection, names: list[str], fold: Callable[[str], str], now: float) -> set[str]:
    """The folded forms of those that rest because their account was deleted."""
    owners = ((name, resting.owner(db, name, now)) for name in map(fold, names))
    query = "SELECT 1 FROM players WHERE id = ?"
    return {name for name, owner in owners if owner and not db.execute(query, (owner,)).fetchone()}


def deal(db: Connection, name: str) -> _Json | None:
    row = db.execute("SELECT content FROM tournament_deals WHERE deal = ?", (name,)).fetchone()
    return json.loads(row[0]) if row else None


def save_deal(db: Connection, tournament: int, name: str, content: _Json) -> None:
    values = name, tournament, json.dumps(content)
    query = "INSERT INTO tournament_deals VALUES (?, ?, ?)" + replacing(
        "deal", "tournament, content"
    )
    db.execute(query, values)


def drop_deal(db: Connection, name: str) -> None:
    db.execute("DELETE FROM tournament_deals WHERE deal = ?", (name,))


def schedules(db: Connection, format: int) -> list[tuple[int, str]]:
    query = "SELECT id, document FROM tournament_schedules WHERE format = ? ORDER BY id"
    return db.execute(query, (format,)).fetchall()


def add_schedule(db: Connection, format: int, document: str) -> int:
    query = "INSERT INTO tournament_schedules (format, document) VALUES (?, ?) RETURNING id"
    return int(db.execute(query, (format, document)).fetchone()[0])


def drop_schedule(db: Connection, number: int) -> None:
    db.execute("DELETE FROM tournament_schedules WHERE id = ?", (number,))
