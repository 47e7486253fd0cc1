"""How much a match says of a player, given who their rivals were."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Self

from gamed.limits import Limits
from storage.matches import ScoreRow
from storage.players import DAY_SECONDS
from storage.ratings import Rating
from storage.rivals import Rival


@dataclass(frozen=True)
class Rules:
    """The settings that rate a match, as they were when it ended."""

    listed_matches: int
    listed_rivals: int
    newcomer_points: int
    repeat_percent: int
    repeat_days: int

    @classmethod
    def of(cls, limits: Limits) -> Self:
        return cls(**{name: getattr(limits, name) for name in cls.__annotations__})

    def needs(self, rating: Rating) -> tuple[int, int]:
        """The matches and the rivals that the leaderboard still asks for."""
        rivals = max(0, self.listed_rivals - rating.rivals)
        return max(rivals, self.listed_matches - rating.counted), rivals


@dataclass(frozen=True)
class Contender:
    """Someone in a rated match. Their `place` is empty if their address is unknown or exempt."""

    player: int
    row: ScoreRow
    rating: Rating
    place: str
    past: Sequence[Rival]


def weight(own: Contender, rivals: Sequence[Contender], rules: Rules, now: float) -> float:
    """What a result against that team is worth, from 0 to 1."""
    recent = _recent(own, rules, now).values()
    return fmean(
        (rules.repeat_percent / 100) ** sum(one.meetings for one in recent if _is(rival, one))
        if rival.rating.listed
        else 0
        for rival in rivals
    )


def credit(
    own: Contender, rivals: Sequence[Contender], rules: Rules, now: float
) -> tuple[Rating, list[Rival]]:
    """Their rating with the match counted towards the leaderboard, and the rivals to remember."""
    rating = own.rating
    # Newcomers must count for each other, or nobody on a new server could ever be listed. They do
    # not for the listed, whose memory of real rivals they could crowd out.
    real = [one for one in rivals if one.rating.listed or not (one.row.walked_out or rating.listed)]
    if not real or own.row.walked_out or is_beside(own, rivals):
        return rating, []
    fresh = any(not any(_is(rival, one) for one in own.past) for rival in real)
    rating = replace(rating, counted=rating.counted + 1, rivals=rating.rivals + fresh)
    recent = _recent(own, rules, now)
    met = [
        Rival(rival.player, rival.place, one.since, one.meetings + 1)
        if (one := recent.get(rival.player))
        else Rival(rival.player, rival.place, now, 1)
        for rival in real
    ]
    return replace(rating, listed=not any(rules.needs(rating))), met


def is_beside(own: Contender, rivals: Sequence[Contender]) -> bool:
    """Whether one of them is at their own address, and so could have thrown the whole match."""
    return bool(own.place) and any(rival.place == own.place for rival in rivals)


def _is(rival: Contender, met: Rival) -> bool:
    """Two accounts at one address are one rival."""
    return met.player == rival.player or (bool(met.place) and met.place == rival.place)


def _recent(own: Contender, rules: Rules, now: float) -> Mapping[int, Rival]:
    horizon = now - rules.repeat_days * DAY_SECONDS
    return {one.player: one for one in own.past if one.since > horizon}
