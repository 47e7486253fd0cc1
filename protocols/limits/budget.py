"""
The budget of work: each player and each address pays for what it makes the daemon do.

Work is measured in seconds: the processor time of the reactor or a thread, and a price in the
same unit for what it sends and stores.
"""

from collections.abc import Awaitable, Callable, Generator, Hashable
from functools import partial
from types import coroutine
from typing import Any, NamedTuple, TypeVar

from twisted.internet.interfaces import IReactorTime

from protocols.limits.addresses import subnet_of
from protocols.limits.interfaces import IWorkLimits
from protocols.limits.outbox import Outbox
from protocols.limits.traffic import Traffic
from protocols.limits.turns import Turns
from protocols.limits.usage import Usage
from protocols.refusal import Refusal

SECONDS_PER_BYTE_SENT = 0.001 / 20_000
SECONDS_PER_SEND = 0.000_01  # For one that the outbox makes later, when nobody is being timed.
SECONDS_PER_BYTE_STORED = 0.001 / 100_000
SECONDS_PER_WRITE = 0.000_1

LIGHT_USAGE = 0.002  # Whoever asks for no more is never refused, and seldom waits.
LIGHT_UNTIL_SHARE = 1.5  # Of an address's budget. Past it, only moves are spared for being light.
# Light moves wait in the order of so short a past, or a flood of newcomers would come first.
MOVES_RANKED_SECONDS = 0.5

# Bots pay any price. These stop at what ordinary play can still afford.
HIGHEST_PRICE_FOR_PLAYERS, HIGHEST_PRICE_FOR_ADDRESSES, HIGHEST_PRICE_OF_TICKS = 4, 16, 8

T = TypeVar("T")


class Payer(NamedTuple):
    """A player at an address. With no player, it is all who are there and have not logged in."""

    subnet: str
    player: int = 0
    exempt: bool = False  # From the limit for an address.

    @property
    def pool(self) -> Hashable:
        """The address's account. It has two, so that a flood of HTTP does not stop its players."""
        return self.subnet, bool(self.player)


NOBODY = Payer("", exempt=True)  # For the work of the daemon itself, and of an operator.

Charge = Callable[[Payer, float], None]


class Budget:
    """
    The accounts of what each payer's work has cost lately, and the limits on them.

    Requests come first in a payer's budget, then their rooms' ticks, and then those rooms' bots.
    A player's moves in a game are requests that are judged by themselves while they are light.

    `payer` is whose work is being done now. `price` multiplies what work counts for.
    """

    def __init__(
        self, clock: IReactorTime, limits: IWorkLimits, stopwatch: Callable[[], float]
    ) -> None:
        self.payer = NOBODY
        self.price = 1
        self.traffic = Traffic()
        self.outbox = Outbox()
        self.stopwatch = stopwatch
        self._limits = limits
        self.turns = Turns(clock)
        self._requests, self._moves, self._ticks, self._bots = (Usage(clock) for _ in range(4))
        self._latest_moves = Usage(clock, MOVES_RANKED_SECONDS)
        self._offset = 0.0

    def payer_at(self, address: str, player: int = 0) -> Payer:
        return Payer(subnet_of(address), player, self._limits.exempts(address))

    def share_of_requests(self, payer: Payer) -> float:
        """The share that is used of the player's budget or the address's, whichever is greater."""
        return max(self._shares(payer, self._requests))

    def affords_ticks(self, payer: Payer) -> bool:
        return max(self._shares(payer, self._requests, self._ticks)) <= 1

    def affords_bots(self, payer: Payer) -> bool:
        return max(self._shares(payer, self._requests, self._ticks, self._bots)) <= 1

    def check(self, payer: Payer, move: bool = False) -> None:
        of_player, of_address = self._shares(payer, self._requests)
        if self.is_light(payer, move) and (move or of_address <= LIGHT_UNTIL_SHARE):
            return
        if of_player * min(self.price, HIGHEST_PRICE_FOR_PLAYERS) > 1:
            detail = "You are asking too much of the server. Try again soon."
            raise Refusal("work_ms_per_second", detail)
        if of_address * min(self.price, HIGHEST_PRICE_FOR_ADDRESSES) > 1:
            detail = "Your address is asking too much of the server. Try again soon."
            raise Refusal("address_work_ms_per_second", detail)

    async def turn(self, payer: Payer, move: bool = False) -> None:
        """Waits until a request may be handled. Whoever has asked for least goes first."""
        if not self.turns.is_free(light := self.is_light(payer, move)):
            usage = self._latest_moves if light and move else self._requests
            await self.turns.wait(partial(self._rank, payer, usage), light and move)

    def call(self, payer: Payer, work: Callable[..., T], *args: Any) -> T:
        """Does a request's work, and charges for it."""
        return self.measure(payer, self.charge, work, args, request=True)

    def measure(
        self,
        payer: Payer,
        charge: Charge,
        work: Callable[..., T],
        args: tuple[Any, ...],
        request: bool = False,
    ) -> T:
        """Does the work, and gives `charge` its cost, less that of any work measured inside."""
        outer, self.payer = self.payer, payer
        began, sent, offset = self.stopwatch(), self._cost_of_sending(), self._offset
        try:
            return work(*args)
        finally:
            self.payer, took = outer, self.stopwatch() - began
            cost = took + (self._offset - offset) + (self._cost_of_sending() - sent)
            self._offset -= cost
            charge(payer, cost)
            if request:
                self.turns.note(took)

    @coroutine
    def follow(
        self, payer: Payer, work: Awaitable[T], charge: Charge | None = None
    ) -> Generator[Any, Any, T]:
        """Awaits the work, and measures each stretch of it: as a request, by default."""
        steps = work.__await__()
        resume: Callable[[Any], Any] = steps.send
        given: Any = None
        while True:
            try:
                awaited = self.measure(payer, charge or self.charge, resume, (given,), not charge)
            except StopIteration as end:
                result: T = end.value
                return result
            if not charge:
                awaited.addBoth(self.turns.pass_on)
            try:
                resume, given = steps.send, (yield awaited)
            except Exception as error:
                resume, given = steps.throw, error

    def odometer(self) -> float:
        """A reading that rises by the cost of all work that `measure` has not counted."""
        return self.stopwatch() + self._offset + self._cost_of_sending()

    def add(self, seconds: float) -> None:
        """Makes the work that is being measured cost that much more."""
        self._offset += seconds

    def stored(self, size: int) -> None:
        self.add(SECONDS_PER_WRITE + size * SECONDS_PER_BYTE_STORED)

    def charge(self, payer: Payer, seconds: float) -> None:
        """Books the cost of a request."""
        _book(self._requests, payer, seconds)

    def charge_ticks(self, payer: Payer, seconds: float) -> None:
        _book(self._ticks, payer, seconds * min(self.price, HIGHEST_PRICE_OF_TICKS))

    def charge_bots(self, payer: Payer, seconds: float) -> None:
        _book(self._bots, payer, seconds * self.price)

    def charge_moves(self, payer: Payer, seconds: float) -> None:
        self.charge(payer, seconds)
        self._moves.add(payer.player, seconds)
        _book(self._latest_moves, payer, seconds)

    def is_light(self, payer: Payer, move: bool = False) -> bool:
        usage = self._moves if move else self._requests
        return usage.of(payer.player or payer.pool) <= LIGHT_USAGE

    def _cost_of_sending(self) -> float:
        postponed = self.outbox.postponed * SECONDS_PER_SEND
        return postponed + self.traffic.sent_bytes * SECONDS_PER_BYTE_SENT

    def _shares(self, payer: Payer, *usages: Usage) -> tuple[float, float]:
        of_player = sum(usage.of(payer.player) for usage in usages)
        of_address = 0 if payer.exempt else sum(usage.of(payer.pool) for usage in usages)
        return (
            1000 * of_player / self._limits.work_ms_per_second,
            1000 * of_address / self._limits.address_work_ms_per_second,
        )

    def _rank(self, payer: Payer, usage: Usage) -> float:
        limits = self._limits
        return (
            usage.of(payer.player or payer.pool) / limits.work_ms_per_second
            + usage.of(payer.pool) / limits.address_work_ms_per_second
        )


def _book(usage: Usage, payer: Payer, seconds: float) -> None:
    if payer.player:
        usage.add(payer.player, seconds)
    if payer.subnet:
        usage.add(payer.pool, seconds)
