"""The results of a tournament's matches, and the seals on their replays."""

from collections.abc import Collection
from dataclasses import dataclass

from storage.connection import Connection


@dataclass(frozen=True)
class FixtureResult:
    """
    How a fixture ended, by side. `winner` is 0 or 1, or None for a draw. A side `gave_up` if it
    resigned, or all its people left or stayed away. If both did, there is no winner. `match` is
    known once it is stored, and that match may have been pruned since.
    """

    fixture: str
    winner: int | None
    scores: list[int]
    gave_up: list[bool]
    match: int = 0


def record(db: Connection, result: FixtureResult, match: int) -> None:
    """A fixture's first result stands."""
    db.execute(
        "INSERT INTO fixture_results VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        (result.fixture, match, result.winner, *result.scores, *result.gave_up),
    )


def results(db: Connection, fixtures: Collection[str]) -> dict[str, FixtureResult]:
    """Of those that have one."""
    query = (
        "SELECT fixture, match, winner, first_score, second_score, first_gave_up, second_gave_up"
        " FROM fixture_results WHERE fixture = ?"
    )
    rows = (row for fixture in fixtures for row in db.execute(query, (fixture,)))
    return {
        fixture: FixtureResult(fixture, winner, [first, second], [*map(bool, gave_up)], match)
        for fixture, match, winner, first, second, *gave_up in rows
    }


def drop(db: Connection, fixtures: Collection[str]) -> None:
    db.executemany("DELETE FROM fixture_results WHERE fixture = ?", [(one,) for one in fixtures])


def begin_deal(db: Connection, deal: str) -> None:
    db.execute("INSERT INTO secret_deals VALUES (?) ON CONFLICT DO NOTHING", (deal,))


def end_deal(db: Connection, deal: str) -> None:
    """Its seals go with it."""
    db.execute("DELETE FROM secret_deals WHERE deal = ?", (deal,))


def seal(db: Connection, match: int, deal: str) -> None:
    """Nothing is sealed if the deal is no secret, or is over."""
    db.execute(
        "INSERT INTO deal_seals SELECT ?, deal FROM secret_deals WHERE deal = ?", (match, deal)
    )


def is_sealed(db: Connection, match: int) -> bool:
    return bool(db.execute("SELECT 1 FROM deal_seals WHERE match = ?", (match,)).fetchone())


def delay(db: Connection, match: int, opens_at: float) -> None:
    db.execute("INSERT INTO delayed_replays VALUES (?, ?)", (match, opens_at))


def is_delayed(db: Connection, match: int, now: float) -> bool:
    query = "SELECT 1 FROM delayed_replays WHERE match = ? AND opens_at > ?"
    return bool(db.execute(query, (match, now)).fetchone())
