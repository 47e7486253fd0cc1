"""The values that formats take and give. `gamed.state` writes each as JSON."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Literal, Self

TeamId = int


@dataclass(frozen=True)
class GameResult:
    """One finished game of a pairing."""

    winner: TeamId | None  # None is a draw.
    scores: tuple[int, int] = (0, 0)  # In the order of the pairing's teams.
    match: int = 0  # Its id in storage.


@dataclass(frozen=True)
class Outcome:
    """How a pairing was decided. With no winner it is a draw, or a forfeit by both teams."""

    winner: TeamId | None
    by: Literal["games", "score", "seed", "bye", "forfeit", "correction"]

    @property
    def drawn(self) -> bool:
        return self.winner is None and self.by != "forfeit"


@dataclass(frozen=True)
class Pairing:
    """Two teams that meet in a round, or one that has a bye."""

    teams: tuple[TeamId, ...]
    games: tuple[GameResult, ...] = ()
    ruling: Outcome | None = None  # A forfeit or a correction, which stands above the games.
    slot: int = 0  # In a knockout, its place in its round of the bracket.

    def played(self, game: GameResult) -> Self:
        return replace(self, games=(*self.games, game))

    def forfeited(self, absent: Collection[TeamId]) -> Self:
        """Lost by those of its teams that are in `absent`. If neither is, it is as it was."""
        present = [team for team in self.teams if team not in absent]
        if len(present) == len(self.teams):
            return self
        return replace(self, ruling=Outcome(present[0] if present else None, "forfeit"))

    def corrected(self, winner: TeamId | None) -> Self:
        return replace(self, ruling=Outcome(winner, "correction"))

    def replayed(self) -> Self:
        return replace(self, games=(), ruling=None)

    @property
    def wins(self) -> tuple[int, ...]:
        """The games that each team has won."""
        return tuple(sum(game.winner == team for game in self.games) for team in self.teams)

    @property
    def margin(self) -> int:
        """What the first team has scored, less what the second has."""
        return sum(game.scores[0] - game.scores[1] for game in self.games)


Round = tuple[Pairing, ...]


@dataclass(frozen=True)
class Progress:
    """
    An event so far. `seeds` has every team that started, best first, and keeps those that
    withdraw. An arena or a Swiss event may add late entries at its end.
    """

    seeds: tuple[TeamId, ...]
    withdrawn: frozenset[TeamId] = frozenset()
    rounds: tuple[Round, ...] = ()
    time_up: bool = False  # Only an arena asks.

    @property
    def remaining(self) -> list[TeamId]:
        return [team for team in self.seeds if team not in self.withdrawn]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for round_ in self.rounds for pairing in round_]

    def with_round(self, round_: Round) -> Self:
        return replace(self, rounds=(*self.rounds, round_))

    def with_pairing(self, round_index: int, index: int, pairing: Pairing) -> Self:
        rounds, round_ = list(self.rounds), list(self.rounds[round_index])
        round_[index] = pairing
        rounds[round_index] = tuple(round_)
        return replace(self, rounds=tuple(rounds))


@dataclass(frozen=True)
class Standing:
    """A row of the table. Wins, draws and losses count pairings, and a bye is none of them."""

    rank: int  # From 1, and never shared.
    team: TeamId
    points: float  # A multiple of a half.
    wins: int
    draws: int
    losses: int
    tiebreaks: tuple[float, ...]  # As `Format.tiebreaks` names them; multiples of a quarter.
