"""What each rated match did to each player's rating."""

import json
from dataclasses import dataclass

from storage.connection import Connection


@dataclass(frozen=True)
class Step:
    """What was added to `mu` and `sigma`. With rivals `met`, it counted towards the leaderboard."""

    mu: float
    sigma: float
    won: bool
    met: list[int]


def save(db: Connection, match: int, steps: dict[int, Step]) -> None:
    db.executemany(
        "INSERT INTO rating_steps VALUES (?, ?, ?, ?, ?, ?)",
        [(match, player, s.mu, s.sigma, s.won, json.dumps(s.met)) for player, s in steps.items()],
    )


def take(db: Connection, match: int) -> dict[int, Step]:
    """Deletes them, and gives them by player."""
    query = "DELETE FROM rating_steps WHERE match = ? RETURNING player, mu, sigma, won, met"
    rows = db.execute(query, (match,))
    return {
        player: Step(mu, sigma, bool(won), json.loads(met)) for player, mu, sigma, won, met in rows
    }
