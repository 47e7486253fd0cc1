"""What hangs on a match, and who has left it."""

import secrets
from dataclasses import dataclass, field, replace
from hashlib import blake2b

from protocols.limits.budget import Payer
from protocols.matches import Concession
from storage.matches import ScoreRow

_PLACE_KEY = secrets.token_bytes(32)  # It is never stored.


def place_of(payer: Payer) -> str:
    """A label that is equal for all at one address, until gamed stops. An exempt one has none."""
    return "" if payer.exempt else blake2b(payer.subnet.encode(), key=_PLACE_KEY).hexdigest()[:12]


@dataclass
class Terms:
    """
    What was settled when the match began. Only one that began rated, or a fixture, has `entrants`.
    Of those, the `absent` have left, or been away for longer than a seat is usually held. A rated
    match has their `places`, and a fixture the game's team for each side, as `side_teams`.
    The `early` left or dropped before the room's clock read `early_until`, and were not behind.
    `votes` are the wishes to give up. The teams that did so while others played on have `retired`,
    and the one that ended the match by it has `conceded`. Those that the game has knocked `out`
    have no more to lose, and their entrants' rows are final.
    """

    unrated: str
    entrants: list[ScoreRow]
    absent: set[int] = field(default_factory=set)
    places: dict[int, str] = field(default_factory=dict)
    early_until: float = 0
    early: set[int] = field(default_factory=set)
    aborted: bool = False
    votes: dict[int, Concession] = field(default_factory=dict)
    conceded: str | None = None
    side_teams: list[str] = field(default_factory=list)
    retired: list[str] = field(default_factory=list)
    out: set[str] = field(default_factory=set)

    @property
    def binding(self) -> bool:
        """Whether a team that leaves it loses."""
        return bool(self.entrants) and not self.aborted

    @property
    def rated(self) -> bool:
        return self.binding and not self.side_teams

    @property
    def staying_teams(self) -> set[str]:
        return {row.team for row in self.entrants if row.player not in self.absent}

    @property
    def playing_teams(self) -> set[str]:
        return self.staying_teams - self.out

    @property
    def sidelined(self) -> set[str]:
        """The teams that are out of play, though they may still have seats."""
        return {*self.retired, *self.out}

    @property
    def deserted_early(self) -> bool:
        """Whether one team is left, and all its rivals went in the first moments."""
        staying = self.staying_teams
        gone = (row.player for row in self.entrants if row.team not in staying)
        return len(staying) == 1 and all(player in self.early for player in gone)

    def is_early(self, now: float) -> bool:
        return now < self.early_until

    def team_of(self, player: int) -> str | None:
        return next((row.team for row in self.entrants if row.player == player), None)

    def contends(self, player: int) -> bool:
        """Whether they are an entrant whose team is in play."""
        return self.team_of(player) not in (None, "", *self.sidelined)

    def knock_out(self, rows: list[ScoreRow]) -> None:
        self.out |= {row.team for row in rows}
        scores = {row.player: row.score for row in rows if row.player}
        self.entrants = [
            replace(row, score=scores.get(row.player or 0, row.score)) for row in self.entrants
        ]

    def with_walkouts(self, scores: list[ScoreRow]) -> list[ScoreRow]:
        """A game may leave out those who have gone, but their loss must count."""
        scored = {row.player for row in scores}
        rows = scores + [entrant for entrant in self.entrants if entrant.player not in scored]
        return [replace(row, walked_out=row.player in self.absent) for row in rows]
