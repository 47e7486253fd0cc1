"""Knockout: a seeded bracket, in which the loser of a pairing is out."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from gamed.tournaments.formats.base import Format, Waits
from gamed.tournaments.formats.records import Outcome, Pairing, Progress, Round, TeamId
from gamed.tournaments.formats.tally import Tallies
from protocols.refusal import Refusal

EXTRA_GAMES = 1  # For a pairing that is level.
THIRD_PLACE = 1  # The slot of that pairing in the last round, beside the final.


@dataclass(frozen=True)
class Slot:
    """A box of the bracket. The winners of slots 2n and 2n + 1 meet in slot n of the next round."""

    teams: tuple[TeamId | None, TeamId | None]  # Upper and lower; None is nobody, or nobody yet.
    pairing: Pairing | None  # Once its round is paired.
    third_place: bool = False


@dataclass(frozen=True, kw_only=True)
class Knockout(Format):
    """The first team of each pairing is the higher seed."""

    third_place_match: bool = False  # Without one, the tie-breaks say who is third.

    tiebreaks = ("Score difference",)

    def round_count(self, teams: int) -> int:
        return max(teams - 1, 0).bit_length()

    def bracket(self, progress: Progress) -> list[list[Slot]]:
        """Every round to the final, filled in as far as is known."""
        count = self.round_count(len(progress.seeds))
        seeds = dict(enumerate(progress.seeds))
        line = [seeds.get(place) for place in _seeded_order(count)]
        rounds: list[list[Slot]] = []
        for index in range(count):
            paired = {each.slot: each for r in progress.rounds[index : index + 1] for each in r}
            sides = zip(line[::2], line[1::2], strict=True)
            slots = [Slot(teams, paired.get(slot)) for slot, teams in enumerate(sides)]
            line = [self._winner(slot.pairing) for slot in slots]
            if index == count - 1 and self.third_place_match and len(progress.seeds) > 3:
                upper, lower = (self._loser(slot.pairing) for slot in rounds[-1])
                slots.append(Slot((upper, lower), paired.get(THIRD_PLACE), third_place=True))
            rounds.append(slots)
        return rounds

    def revised(
        self,
        progress: Progress,
        round_index: int,
        index: int,
        pairing: Pairing,
        playing: Collection[TeamId],
    ) -> Progress:
        """A new winner takes the old one's place in later rounds, unless that one has played on."""
        changed = super().revised(progress, round_index, index, pairing, playing)
        if (outcome := self.outcome(pairing)) and outcome.drawn:
            raise Refusal("bad_value", "A knockout has no draws: name the winner.")
        redrawn = replace(changed, rounds=changed.rounds[: round_index + 1])
        for old in progress.rounds[round_index + 1 :]:
            kept = {(each.slot, each.teams): each for each in old}
            new = tuple(kept.pop((each.slot, each.teams), each) for each in self._pair(redrawn, {}))
            if self.undecided(redrawn) or any(_has_begun(each, playing) for each in kept.values()):
                raise Refusal(
                    "played_on", "The winner cannot change: a match that follows from it has begun."
                )
            redrawn = redrawn.with_round(new) if new else redrawn
        return redrawn

    def _pair(self, progress: Progress, waits: Waits) -> Round:
        pairings = []
        for number, slot in enumerate(self.bracket(progress)[len(progress.rounds)]):
            teams = sorted((t for t in slot.teams if t is not None), key=progress.seeds.index)
            if teams:
                pairings.append(Pairing(tuple(teams), slot=number).forfeited(progress.withdrawn))
        return tuple(pairings)

    def _has_more(self, progress: Progress) -> bool:
        if len(progress.rounds) >= self.round_count(len(progress.seeds)):
            return False
        return bool(self.undecided(progress) or self._pair(progress, {}))

    def _level(self, pairing: Pairing) -> Outcome | None:
        if len(pairing.games) < self.best_of + EXTRA_GAMES:
            return None
        return Outcome(pairing.teams[pairing.margin < 0], "score" if pairing.margin else "seed")

    def _merits(self, progress: Progress, tallies: Tallies) -> Mapping[TeamId, float]:
        """How far each team got. The third place lies between the semi-finals and the final."""
        reached = dict.fromkeys(progress.seeds, 0.0)
        last = self.round_count(len(progress.seeds)) - 1
        for index, round_ in enumerate(progress.rounds):
            for pairing in round_:
                if (winner := self._winner(pairing)) is not None:
                    third = index == last and pairing.slot == THIRD_PLACE
                    reached[winner] += 0.5 if third else 1
        return reached

    def _winner(self, pairing: Pairing | None) -> TeamId | None:
        outcome = self.outcome(pairing) if pairing else None
        return outcome.winner if outcome else None

    def _loser(self, pairing: Pairing | None) -> TeamId | None:
        if not pairing or (winner := self._winner(pairing)) is None:
            return None
        return next((team for team in pairing.teams if team != winner), None)


def _seeded_order(rounds: int) -> list[int]:
    """The seeds from the top of the bracket down, from 0: for two rounds, 0, 3, 1, 2."""
    order = [0]
    for _ in range(rounds):
        order = [seed for high in order for seed in (high, 2 * len(order) - 1 - high)]
    return order


def _has_begun(pairing: Pairing, playing: Collection[TeamId]) -> bool:
    corrected = pairing.ruling is not None and pairing.ruling.by == "correction"
    return bool(pairing.games) or corrected or any(team in playing for team in pairing.teams)
