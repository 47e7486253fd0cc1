"""
The nodes of a cluster, and their leases.

A run's writes count only while it has its row: `check` begins each of its transactions, and its
rooms go to others in the transaction that deletes the row. No safety rests on a clock.
"""

import json
import secrets
from dataclasses import asdict, dataclass, fields

from storage import owners
from storage.database import Connection, Unavailable

LEASE_SECONDS = 4


class Fenced(Unavailable):
    """The run has been ended, and others have its rooms."""


@dataclass(frozen=True)
class Report:
    """What a node says of itself. `load` is a share of one core."""

    on_bus: bool = True
    full: bool = False
    load: float = 0
    rooms: int = 0
    connections: int = 0


@dataclass(frozen=True)
class Node:
    run: int
    name: str
    version: str
    games: list[str]
    coordinator: bool
    leaving: bool
    report: Report


@dataclass(frozen=True)
class Roster:
    """The nodes by their runs. `arriving` has the rooms that wait to be taken up, and by whom."""

    nodes: dict[int, Node]
    last_run: int
    arriving: dict[int, int]

    def has_ended(self, run: int) -> bool:
        return run <= self.last_run and run not in self.nodes


@dataclass(frozen=True)
class Admitted:
    run: int
    cluster: str
    secret: str


@dataclass(frozen=True)
class Holder:
    """The run that has a name, and the end of its lease."""

    run: int
    until: float


def check(db: Connection, run: int) -> None:
    if not db.execute("SELECT 1 FROM nodes WHERE run = ?", (run,)).fetchone():
        raise Fenced("this node's lease has ended")


def holder(db: Connection, name: str) -> Holder | None:
    query = "SELECT run, until FROM nodes JOIN leases USING (run) WHERE name = ?"
    row = db.execute(query, (name,)).fetchone()
    return Holder(*row) if row else None


def join(
    db: Connection, name: str, version: str, games: list[str], dead: Holder | None
) -> Admitted | Holder:
    """It takes the name from a holder who is just as when they were found `dead`."""
    if (held := holder(db, name)) and held != dead:
        return held
    db.execute("DELETE FROM nodes WHERE name = ?", (name,))
    if not db.execute("SELECT 1 FROM cluster").fetchone():
        db.execute(
            "INSERT INTO cluster VALUES (?, ?, 0)", (secrets.token_hex(8), secrets.token_hex(32))
        )
    query = "UPDATE cluster SET last_run = last_run + 1 RETURNING last_run, name, secret"
    admitted, now = Admitted(*db.execute(query).fetchone()), _now(db)
    db.execute(
        "INSERT INTO nodes (run, name, version, games) VALUES (?, ?, ?, ?)",
        (admitted.run, name, version, json.dumps(games)),
    )
    db.execute(
        "INSERT INTO leases VALUES (?, ?, ?, '{}')", (admitted.run, now, now + LEASE_SECONDS)
    )
    owners.offer_waiting(db, admitted.run)
    owners.share_out(db, _takers(db, now))
    return admitted


def renew(db: Connection, run: int, report: Report) -> Roster:
    """
    It also ends the runs whose leases are over, but only once this one has been in touch for a
    whole lease. Otherwise the end of an outage would look like the death of all the others.
    """
    now = _now(db)
    row = db.execute(
        "UPDATE leases SET since = CASE WHEN until < ? THEN ? ELSE since END, until = ?, report = ?"
        " WHERE run = ? RETURNING since",
        (now + LEASE_SECONDS / 2, now, now + LEASE_SECONDS, json.dumps(asdict(report)), run),
    ).fetchone()
    if row is None:
        raise Fenced("this node's lease has ended")
    nodes, ends = _nodes(db)
    if now - row[0] >= LEASE_SECONDS and (over := [n for n in nodes if ends[n] < now]):
        db.executemany("DELETE FROM nodes WHERE run = ?", [(each,) for each in over])
        owners.share_out(db, _takers(db, now))
        nodes, _ = _nodes(db)
    if not (nodes[run].leaving or any(node.coordinator for node in nodes.values())):
        db.execute("UPDATE nodes SET coordinator = 1 WHERE run = ?", (run,))
        nodes, _ = _nodes(db)
    (last_run,) = db.execute("SELECT last_run FROM cluster").fetchone()
    return Roster(nodes, last_run, owners.arriving(db))


def begin_leaving(db: Connection, run: int) -> None:
    db.execute("UPDATE nodes SET leaving = 1 WHERE run = ?", (run,))


def leave(db: Connection, run: int) -> None:
    db.execute("DELETE FROM nodes WHERE run = ?", (run,))
    owners.share_out(db, _takers(db, _now(db)))


def _nodes(db: Connection) -> tuple[dict[int, Node], dict[int, float]]:
    """And when each one's lease ends."""
    rows = db.execute(
        "SELECT run, name, version, games, coordinator, leaving, report, until"
        " FROM nodes JOIN leases USING (run) ORDER BY name"
    ).fetchall()
    nodes = {
        run: Node(run, name, version, json.loads(games), bool(leads), bool(leaving), _read(report))
        for run, name, version, games, leads, leaving, report, _ in rows
    }
    return nodes, {row[0]: row[-1] for row in rows}


def _read(report: str) -> Report:
    """A newer node may say more."""
    said = json.loads(report)
    return Report(**{each.name: said[each.name] for each in fields(Report) if each.name in said})


def _takers(db: Connection, now: float) -> list[int]:
    """Those that stay. If none of them is known to be alive, one that may be will do."""
    nodes, ends = _nodes(db)
    staying = [run for run, node in nodes.items() if not node.leaving]
    return [run for run in staying if ends[run] >= now] or staying


def _now(db: Connection) -> float:
    return float(db.execute("SELECT now_seconds()").fetchone()[0])
