"""Arena: teams are paired again as soon as they are free, until the time is up."""

from dataclasses import dataclass

from gamed.tournaments.formats.base import Format, Waits
from gamed.tournaments.formats.matching import cheapest_pairs, neighbours
from gamed.tournaments.formats.records import Pairing, Progress, Round

PATIENCE_SECONDS = 30  # How long two who have just met wait for somebody else to come free.
REACH = 8  # How many of the free teams below it a team may be paired with.

# Each cost outweighs any sum of those below it, and of distances in rank.
REPEAT_COST = 10**24
WAIT_COST = 10**10  # Taken off for each millisecond, so the last to come free is the odd one out.


@dataclass(frozen=True, kw_only=True)
class Arena(Format):
    """Each batch of pairings is kept as a round."""

    tiebreaks = ("Sonneborn-Berger", "Score difference")
    in_rounds = False

    def round_count(self, teams: int) -> None:
        return None

    def _pair(self, progress: Progress, waits: Waits) -> Round:
        if len(waits) < 2:
            return ()
        busy = {team for pairing in self.undecided(progress) for team in pairing.teams}
        free = waits.keys() - busy - progress.withdrawn
        line = [row for row in self.standings(progress) if row.team in free]
        latest = {team: pairing.teams for pairing in progress.pairings for team in pairing.teams}
        costs = {}
        for a, b in neighbours(len(line), REACH):
            upper, lower = line[a].team, line[b].team
            repeat = lower in latest.get(upper, ()) or upper in latest.get(lower, ())
            if repeat and busy and min(waits[upper], waits[lower]) < PATIENCE_SECONDS:
                continue
            waited = round(1000 * waits[upper]) + round(1000 * waits[lower])
            distance = line[b].rank - line[a].rank
            costs[a, b] = repeat * REPEAT_COST - waited * WAIT_COST + distance**2
        pairs = cheapest_pairs(len(line), costs)
        return tuple(Pairing((line[a].team, line[b].team)) for a, b in pairs)

    def _has_more(self, progress: Progress) -> bool:
        return not progress.time_up

    def _has_moved_on(self, progress: Progress, round_index: int, pairing: Pairing) -> bool:
        later = (each for round_ in progress.rounds[round_index + 1 :] for each in round_)
        return any(team in pairing.teams for each in later for team in each.teams)
