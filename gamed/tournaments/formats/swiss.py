"""Swiss: a few rounds, in each of which teams meet new rivals with about as many points."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from gamed.tournaments.formats.base import Format, Waits
from gamed.tournaments.formats.matching import cheapest_pairs, neighbours
from gamed.tournaments.formats.records import Pairing, Progress, Round, TeamId
from gamed.tournaments.formats.round_robin import RoundRobin

REACH = 12  # How far along the line a rival is sought at first.
SMALL_FIELD = 12  # Up to this many teams, a round is chosen with an eye on those to come.

# Each cost outweighs any sum of those below it, and of distances in the line.
REPEAT_COST = 10**24
BYE_COST = 10**16  # For each place above the last.
GAP_COST = 10**8  # For the square of the difference in half points.

Meeting = frozenset[TeamId]  # Two teams, or one with a bye.


@dataclass(frozen=True, kw_only=True)
class Swiss(Format):
    rounds: int | None = None  # By default as many as a knockout would have.

    tiebreaks = ("Buchholz", "Sonneborn-Berger", "Score difference")

    def round_count(self, teams: int) -> int:
        return self.rounds or max(teams - 1, 0).bit_length()

    def _pair(self, progress: Progress, waits: Waits) -> Round:
        tallies = self._tallies(progress)
        ranked = sorted(progress.remaining, key=lambda team: -tallies[team].points)
        halves = {team: round(2 * tallies[team].points) for team in ranked}
        met = Counter(frozenset(pairing.teams) for pairing in progress.pairings)
        most = RoundRobin().round_count(len(ranked))  # No more can pass without a repeat.
        left = min(self.round_count(len(progress.seeds)), most) - len(progress.rounds)
        meetings = _farsighted(halves, met, left)
        places = {team: place for place, team in enumerate(ranked)}
        pairs = [sorted(meeting, key=places.__getitem__) for meeting in meetings]
        pairs.sort(key=lambda teams: (len(teams) == 1, places[teams[0]]))
        sides = -1 if len(progress.rounds) % 2 else 1  # The leaders are not always named first.
        return tuple(Pairing(tuple(teams[::sides])) for teams in pairs)


def _farsighted(halves: Mapping[TeamId, int], met: Counter[Meeting], left: int) -> list[Meeting]:
    """The best round, or in a small field the nearest to it that forces no repeat later on."""
    best = _best(halves, met)
    if len(halves) > SMALL_FIELD or _lasts(halves, met, best, left):
        return best
    others = (_best(halves, met + Counter([meeting])) for meeting in reversed(best))
    return next((other for other in others if _lasts(halves, met, other, left)), best)


def _lasts(
    halves: Mapping[TeamId, int], met: Counter[Meeting], first: list[Meeting], rounds: int
) -> bool:
    """Whether that many rounds can be seen to follow each other with no repeat, from `first`."""
    if any(met[meeting] for meeting in first):
        return False
    after = met + Counter(first)
    return rounds <= 1 or _lasts(halves, after, _best(halves, after), rounds - 1)


def _best(halves: Mapping[TeamId, int], met: Counter[Meeting]) -> list[Meeting]:
    """One round with the fewest repeats. `halves` has each team's half points, the leader first."""
    due = _due_a_bye(halves, met) if len(halves) % 2 else []
    line = _line({team: points for team, points in halves.items() if team not in due[:1]}) + due[:1]
    size, reach = len(line), REACH
    while True:
        costs = {
            (a, b): met.get(frozenset((line[a], line[b])), 0) * REPEAT_COST
            + (halves[line[a]] - halves[line[b]]) ** 2 * GAP_COST
            + (a // 2 - b // 2) ** 2
            for a, b in neighbours(size, reach)
        }
        costs |= {(line.index(team), size): place * BYE_COST for place, team in enumerate(due)}
        pairs = cheapest_pairs(size + 1, costs)
        if reach >= size or all(costs[pair] < REPEAT_COST for pair in pairs):
            return [frozenset(line[place] for place in pair if place < size) for pair in pairs]
        reach *= 2


def _due_a_bye(ranked: Iterable[TeamId], met: Counter[Meeting]) -> list[TeamId]:
    """Those who have had the fewest, from the bottom up."""
    byes = {team: met[frozenset([team])] for team in ranked}
    fewest = min(byes.values())
    return [team for team in reversed(byes) if byes[team] == fewest]


def _line(halves: Mapping[TeamId, int]) -> list[TeamId]:
    """
    The teams two by two, as they would meet if nobody had met before: among those level on points
    the upper half meets the lower, and an odd one out meets the best of the next group.
    """
    line: list[TeamId] = []
    for _, level in groupby(halves, halves.__getitem__):
        group = list(level)
        if len(line) % 2:
            line.append(group.pop(0))
        half = len(group) // 2
        line += [team for place in range(half) for team in (group[place], group[half + place])]
        line += group[2 * half :]
    return line
