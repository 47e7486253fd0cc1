"""What every format answers, and the rules that they share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import ClassVar

from gamed.tournaments.formats.records import Outcome, Pairing, Progress, Round, Standing, TeamId
from gamed.tournaments.formats.tally import DRAW, LOSS, TIEBREAKS, WIN, Tallies, Tally
from protocols.refusal import Refusal

Waits = Mapping[TeamId, float]  # The teams that are free to play, and for how many seconds.


@dataclass(frozen=True, kw_only=True)
class Format(ABC):
    """
    A way to run an event. It holds its options and no state.

    When a team withdraws, the caller marks its undecided pairing as `forfeited`. The format sees
    to the rounds after that.
    """

    best_of: int = 1

    tiebreaks: ClassVar[tuple[str, ...]]
    bye_points: ClassVar[float] = WIN
    in_rounds: ClassVar[bool] = True  # Whether everyone waits for the last pairing of a round.

    @abstractmethod
    def round_count(self, teams: int) -> int | None:
        """How many rounds that many seeds play, or None if the clock decides."""

    def next_round(self, progress: Progress, waits: Waits | None = None) -> Round:
        """
        The pairings to add now: none while a round is undecided, or once the event is over. Byes
        and forfeits come decided, so a whole round may. Only an arena reads `waits`, and it pairs
        while others play.
        """
        if not self._has_more(progress) or (self.in_rounds and self.undecided(progress)):
            return ()
        return self._pair(progress, waits or {})

    def outcome(self, pairing: Pairing) -> Outcome | None:
        """How the pairing was decided, or None if it needs another game."""
        if pairing.ruling:
            return pairing.ruling
        if len(pairing.teams) == 1:
            return Outcome(pairing.teams[0], "bye")
        first, second = pairing.wins
        left = max(self.best_of - len(pairing.games), 0)
        if abs(first - second) > left:
            return Outcome(pairing.teams[second > first], "games")
        return None if left else self._level(pairing)

    def undecided(self, progress: Progress) -> list[Pairing]:
        rounds = progress.rounds[-1:] if self.in_rounds else progress.rounds
        return [pairing for round_ in rounds for pairing in round_ if not self.outcome(pairing)]

    def is_over(self, progress: Progress) -> bool:
        return not self._has_more(progress) and not self.undecided(progress)

    def standings(self, progress: Progress) -> list[Standing]:
        """Every seed, best first. The seeding settles what the tie-breaks leave level."""
        tallies = self._tallies(progress)
        merits = self._merits(progress, tallies)
        breaks = {
            team: tuple(float(TIEBREAKS[name](tally, tallies)) for name in self.tiebreaks)
            for team, tally in tallies.items()
        }
        order = sorted(progress.seeds, key=lambda team: (merits[team], breaks[team]), reverse=True)
        return [
            Standing(
                rank,
                team,
                tallies[team].points,
                wins=tallies[team].count(WIN),
                draws=tallies[team].count(DRAW),
                losses=tallies[team].count(LOSS),
                tiebreaks=breaks[team],
            )
            for rank, team in enumerate(order, 1)
        ]

    def revised(
        self,
        progress: Progress,
        round_index: int,
        index: int,
        pairing: Pairing,
        playing: Collection[TeamId],
    ) -> Progress:
        """
        The event after a director has `corrected`, `forfeited` or `replayed` a pairing, with all
        that follows from it, or a refusal. `playing` has the teams that are in a match now.
        """
        if len(pairing.teams) == 1:
            raise Refusal("bad_value", "A bye has no result to change.")
        outcome = self.outcome(pairing)
        if outcome and outcome.winner not in (None, *pairing.teams):
            raise Refusal("bad_value", "The winner must be one of the two teams that met.")
        if not outcome:
            if progress.withdrawn.intersection(pairing.teams):
                raise Refusal("bad_value", "It cannot be replayed: one of its teams has withdrawn.")
            if self._has_moved_on(progress, round_index, pairing):
                raise Refusal(
                    "played_on",
                    "It is too late for a replay: a later round is paired. Correct the result.",
                )
        return progress.with_pairing(round_index, index, pairing)

    @abstractmethod
    def _pair(self, progress: Progress, waits: Waits) -> Round:
        """The next pairings, when it is time for some."""

    def _has_more(self, progress: Progress) -> bool:
        """Whether there are pairings still to be made."""
        count = self.round_count(len(progress.seeds)) or 0
        return len(progress.rounds) < count and len(progress.remaining) > 1

    def _level(self, pairing: Pairing) -> Outcome | None:
        """What comes of a pairing that is level after all its games."""
        return Outcome(None, "games")

    def _has_moved_on(self, progress: Progress, round_index: int, pairing: Pairing) -> bool:
        return round_index < len(progress.rounds) - 1

    def _merits(self, progress: Progress, tallies: Tallies) -> Mapping[TeamId, float]:
        """What ranks the teams before any tie-break."""
        return {team: tally.points for team, tally in tallies.items()}

    def _tallies(self, progress: Progress) -> Tallies:
        tallies = {team: Tally() for team in progress.seeds}
        for pairing in progress.pairings:
            if not (outcome := self.outcome(pairing)):
                continue
            if len(pairing.teams) == 1:
                tallies[pairing.teams[0]].points += self.bye_points
                continue
            first, second = pairing.teams
            margin = 0 if pairing.ruling else pairing.margin
            for team, rival, lead in ((first, second, margin), (second, first, -margin)):
                points = WIN if outcome.winner == team else DRAW if outcome.drawn else LOSS
                tally = tallies[team]
                tally.points += points
                tally.margin += lead
                tally.results.append((rival, points))
        return tallies
