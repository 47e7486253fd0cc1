"""What each team has earned, and the tie-breaks that are worked out from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from gamed.tournaments.formats.records import TeamId

WIN, DRAW, LOSS = 1.0, 0.5, 0.0


@dataclass
class Tally:
    points: float = 0.0
    margin: int = 0
    results: list[tuple[TeamId, float]] = field(default_factory=list)  # A rival, and the points.

    def count(self, result: float) -> int:
        return [points for _, points in self.results].count(result)


Tallies = Mapping[TeamId, Tally]

TIEBREAKS: dict[str, Callable[[Tally, Tallies], float]] = {
    "Head to head": lambda own, all_: sum(
        points for rival, points in own.results if all_[rival].points == own.points
    ),
    "Buchholz": lambda own, all_: sum(all_[rival].points for rival, _ in own.results),
    "Sonneborn-Berger": lambda own, all_: sum(
        all_[rival].points * points for rival, points in own.results
    ),
    "Score difference": lambda own, _: own.margin,
}
