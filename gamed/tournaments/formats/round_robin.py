"""Round robin: everyone meets everyone once."""

from dataclasses import dataclass

from gamed.tournaments.formats.base import Format, Waits
from gamed.tournaments.formats.records import Pairing, Progress, Round, TeamId


@dataclass(frozen=True, kw_only=True)
class RoundRobin(Format):
    tiebreaks = ("Head to head", "Sonneborn-Berger", "Score difference")
    bye_points = 0.0  # Everyone has one.

    def round_count(self, teams: int) -> int:
        return teams if teams % 2 else max(teams - 1, 0)

    def _pair(self, progress: Progress, waits: Waits) -> Round:
        """The circle method: the top seed stays put, and meets the second in the last round."""
        places: list[TeamId | None] = list(progress.seeds)
        top, *others = [*places, None] if len(places) % 2 else places
        turn = len(others) - len(progress.rounds)
        circle = [top, *others[turn:], *others[:turn]]
        pairings = []
        for place in range(len(circle) // 2):
            teams = tuple(team for team in (circle[place], circle[~place]) if team is not None)
            if not progress.withdrawn.issuperset(teams):
                ordered = teams[::-1] if place == 0 and turn % 2 == 0 else teams
                pairings.append(Pairing(ordered).forfeited(progress.withdrawn))
        return tuple(sorted(pairings, key=lambda pairing: len(pairing.teams) == 1))
