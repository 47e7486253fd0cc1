"""The waits of those who keep leaving matches as they begin, or declining them."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from math import ceil

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player
from gamed.limits import Limits
from protocols.refusal import Refusal

MOST_DOUBLINGS = 5


class Tally:
    """A count for each key, which is forgotten once it has not risen for `seconds`."""

    def __init__(self, clock: IReactorTime, seconds: Callable[[], float]) -> None:
        self._clock = clock
        self._seconds = seconds
        self._counts: OrderedDict[Hashable, tuple[int, float]] = OrderedDict()  # Oldest first.

    def add(self, key: Hashable) -> None:
        self._counts[key] = self.of(key)[0] + 1, self._clock.seconds()
        self._counts.move_to_end(key)

    def of(self, key: Hashable) -> tuple[int, float]:
        """The count, and the seconds since it last rose."""
        counts, now = self._counts, self._clock.seconds()
        while counts and next(iter(counts.values()))[1] <= now - self._seconds():
            counts.popitem(last=False)
        count, at = counts.get(key, (0, now))
        return count, now - at


class Waits:
    """
    Who has spoilt matches lately. A player's own wait doubles each time. A fresh name would escape
    that, so newcomers also share a wait with their address. That one never grows, and in a queue it
    only delays them, so one pupil cannot lock out a school.
    """

    def __init__(self, clock: IReactorTime, limits: Limits, free: Callable[[], int]) -> None:
        self._limits = limits
        self._free = free
        self._by_player = Tally(clock, lambda: limits.abort_memory_seconds)
        self._by_address = Tally(clock, lambda: limits.abort_memory_seconds)

    def note(self, players: Sequence[Player], game: str) -> None:
        """They have spoilt one match between them."""
        for player in players:
            self._by_player.add(player.id)
        for subnet in {one.payer.subnet for one in players if _answers_for_address(one, game)}:
            self._by_address.add(subnet)

    def wait(self, player: Player) -> int:
        """The seconds until they may play people again."""
        limits, (count, age) = self._limits, self._by_player.of(player.id)
        if count <= self._free():
            return 0
        doublings = min(count - self._free() - 1, MOST_DOUBLINGS)
        return max(0, ceil((limits.abort_wait_seconds << doublings) - age))

    def address_wait(self, players: Sequence[Player], game: str) -> int:
        limits = self._limits
        tallies = (
            self._by_address.of(p.payer.subnet) for p in players if _answers_for_address(p, game)
        )
        ages = (age for count, age in tallies if count > limits.free_aborts_per_address)
        return max([0, *(ceil(limits.address_abort_wait_seconds - age) for age in ages)])


class Declines(Waits):
    """Those who fail ready checks. Their waits are for queues alone."""

    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        super().__init__(clock, limits, lambda: limits.free_declines)

    def check_players(self, players: Sequence[Player]) -> None:
        for player in players:
            if wait := self.wait(player):
                raise Refusal(
                    "free_declines",
                    f"{player.name} was not ready for too many matches,"
                    f" and can queue again in {wait} s.",
                )


class Aborts(Waits):
    """Those who abort matches."""

    def __init__(self, clock: IReactorTime, limits: Limits) -> None:
        super().__init__(clock, limits, lambda: limits.free_aborts)

    def check_players(self, players: Sequence[Player]) -> None:
        for player in players:
            if wait := self.wait(player):
                raise Refusal(
                    "free_aborts",
                    f"{player.name} has left too many matches as they began,"
                    f" and can play again in {wait} s.",
                )

    def check_match(self, players: Sequence[Player], game: str) -> None:
        """For a challenge or a rematch. Those who share an address may always play each other."""
        self.check_players(players)
        strangers = len({player.payer.subnet for player in players}) > 1
        if strangers and (wait := self.address_wait(players, game)):
            raise Refusal(
                "free_aborts_per_address",
                "New players at one team's address have left too many matches as they began."
                f" Try again in {wait} s.",
            )


def _answers_for_address(player: Player, game: str) -> bool:
    return not (player.payer.exempt or (game in player.ratings and player.ratings[game].listed))
