"""Token buckets and quotas, which bound how often something happens. None keeps a timer."""

from collections import Counter, deque
from collections.abc import Callable, Hashable

from twisted.internet.interfaces import IReactorTime

from protocols.limits.addresses import subnet_of


class TokenBucket:
    """A steady rate, with bursts. `asked_at` is the time of the last `take`."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second = per_second
        self._burst = float(burst)
        self._tokens = float(burst)
        self.asked_at = 0.0

    def take(self, now: float) -> bool:
        if self._tokens < self._burst:
            tokens = self._tokens + (now - self.asked_at) * self._per_second
            self._tokens = min(tokens, self._burst)
        self.asked_at = now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True

    def grant(self, seconds: float) -> None:
        """Adds that time's worth of tokens, even past the burst."""
        self._tokens += seconds * self._per_second


class Quota:
    """
    At most `limit` uses for each key in any span of `seconds`. Old keys are forgotten. Both are
    asked for each time, since settings can be reloaded.
    """

    def __init__(
        self,
        clock: IReactorTime,
        limit: Callable[[], int],
        seconds: Callable[[], float] = lambda: 60,
    ) -> None:
        self._clock = clock
        self._limit = limit
        self._seconds = seconds
        self._uses: deque[tuple[float, Hashable]] = deque()
        self._counts: Counter[Hashable] = Counter()

    def allows(self, key: Hashable) -> bool:
        horizon = self._clock.seconds() - self._seconds()
        while self._uses and self._uses[0][0] <= horizon:
            _, old = self._uses.popleft()
            self._counts[old] -= 1
            if not self._counts[old]:
                del self._counts[old]
        return self._counts[key] < self._limit()

    def take(self, key: Hashable) -> bool:
        if allowed := self.allows(key):
            self._uses.append((self._clock.seconds(), key))
            self._counts[key] += 1
        return allowed


class AddressQuota:
    """A `Quota` for each subnet that is not exempt."""

    def __init__(
        self,
        clock: IReactorTime,
        exempts: Callable[[str], bool],
        limit: Callable[[], int],
        seconds: Callable[[], float] = lambda: 60,
    ) -> None:
        self._exempts = exempts
        self._quota = Quota(clock, limit, seconds)

    def allows(self, address: str) -> bool:
        return self._exempts(address) or self._quota.allows(subnet_of(address))

    def take(self, address: str) -> bool:
        return self._exempts(address) or self._quota.take(subnet_of(address))
