"""What happens by itself: help for a team that is fenced in, and the end."""

from gamed.games.fencing.rules.bases import Corner
from gamed.games.fencing.rules.events import Ended, Event, Granted
from gamed.games.fencing.rules.match import Match
from gamed.games.fencing.rules.terms import Ending, Win


class Referee:
    """It judges a match that has begun, and changes nothing itself."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._by_entries = match.setup.win is Win.ENTRIES
        self._goal: int = match.setup.goal
        self._outwards: dict[int, list[int]] = {}  # Dear, and needed only by a team that is stuck.

    def due(self, now: int) -> list[Event]:
        match = self._match
        if match.ended:
            return []
        if ending := self._ending(now):
            return [Ended(now, self._winner(ending), ending)]
        patience = match.setup.stuck_ms if any(side.open for side in match.sides) else 0
        return [
            Granted(now, team, self._nearest_unsolved(team))
            for team, side in enumerate(match.sides)
            if not side.open and now >= side.fenced_at + patience
        ]

    def wait(self, now: int) -> int:
        """How long until time alone changes something that the players see."""
        match, waits = self._match, [self._match.time_left(now)]
        for team, side in enumerate(match.sides):
            if token_wait := match.tokens(team, now)[1]:
                waits.append(token_wait)
            if not side.open:
                waits.append(side.fenced_at + match.setup.stuck_ms - now)
        return min(waits)

    def _nearest_unsolved(self, team: int) -> int:
        if team not in self._outwards:
            self._outwards[team] = Corner(self._match.setup.puzzle, team).entries()
        return next(entry for entry in self._outwards[team] if not self._match.solved(entry))

    def _winner(self, ending: Ending) -> int | None:
        """A team with no rivals wins by filling the grid."""
        first, *others = sorted(standings := self._standings(), reverse=True)
        won = first > others[0] if others else ending is Ending.FULL
        return standings.index(first) if won else None

    def _ending(self, now: int) -> Ending | None:
        match, puzzle = self._match, self._match.setup.puzzle
        unclaimed = len(puzzle.through) - len(match.owners)
        unsolved = len(puzzle.entries) - sum(side.entries for side in match.sides)
        if not match.time_left(now):
            return Ending.TIME
        if 0 < self._goal <= max(side.entries for side in match.sides):
            return Ending.GOAL
        if not unclaimed:
            return Ending.FULL
        if len(match.sides) == 1:
            return None
        at_best = sorted(self._standings(unsolved, unclaimed))
        return Ending.UNCATCHABLE if max(self._standings()) > at_best[-2] else None

    def _standings(self, more_entries: int = 0, more_squares: int = 0) -> list[tuple[int, int]]:
        """For each team, something to compare: the greatest wins."""
        return [
            (side.entries + more_entries if self._by_entries else 0, side.squares + more_squares)
            for side in self._match.sides
        ]
