import pytest
from twisted.internet.address import IPv4Address, IPv6Address, UNIXAddress
from twisted.internet.task import Clock

from gamed.limits import Limits
from protocols.limits import stopwatch
from protocols.limits.address_limits import AddressLimit
from protocols.limits.addresses import address_of
from protocols.limits.rates import Quota, TokenBucket
from protocols.refusal import Refusal


@pytest.fixture
def clock():
    return Clock()


def drain(bucket, clock):
    return sum(bucket.take(clock.seconds()) for _ in range(100))


def test_a_bucket_gives_its_burst_and_then_its_rate(clock):
    bucket = TokenBucket(per_second=4, burst=10)
    assert drain(bucket, clock) == 10
    clock.advance(0.5)
    assert drain(bucket, clock) == 2


def test_a_bucket_saves_up_no_more_than_its_burst(clock):
    bucket = TokenBucket(per_second=4, burst=10)
    clock.advance(3600)
    assert drain(bucket, clock) == 10


def test_asking_an_empty_bucket_does_not_slow_its_filling(clock):
    bucket = TokenBucket(per_second=1, burst=1)
    taken = []
    for _ in range(9):
        taken.append(bucket.take(clock.seconds()))
        clock.advance(0.25)
    assert taken == [True, False, False, False] * 2 + [True]


def test_a_quota_holds_in_any_span_and_refusals_do_not_count(clock):
    quota, granted = Quota(clock, lambda: 2, lambda: 5), []
    for second in (0, 3, 4, 5, 6, 7, 8):
        clock.advance(second - clock.seconds())
        if quota.take("Ada"):
            granted.append(second)
    assert granted == [0, 3, 5, 8]


def test_each_key_has_its_own_quota_and_looking_is_free(clock):
    quota = Quota(clock, lambda: 1, lambda: 5)
    assert quota.allows("Ada")
    assert [quota.take("Ada"), quota.take("Bob"), quota.allows("Ada")] == [True, True, False]


def test_a_quota_forgets_old_keys_and_keeps_no_timer(clock):
    quota = Quota(clock, lambda: 1, lambda: 5)
    for key in range(100):
        quota.take(key)
    assert not clock.getDelayedCalls()
    clock.advance(5)
    quota.allows("Ada")
    assert not quota._counts


def test_releasing_a_connection_that_was_refused_makes_no_room():
    address_limit = AddressLimit(Limits(connections_per_address=1))
    address_limit.admit("192.0.2.1", "first")
    for refused in ("second", "third"):
        with pytest.raises(Refusal, match="may have 1 connections"):
            address_limit.admit("192.0.2.1", refused)
        address_limit.release("192.0.2.1", refused)


def test_a_census_forgets_an_address_with_no_connections():
    address_limit = AddressLimit(Limits())
    address_limit.admit("192.0.2.1", "only")
    for address in ("192.0.2.1", "192.0.2.1", "192.0.2.2"):
        address_limit.release(address, "only")
    assert not address_limit._open


@pytest.mark.parametrize(
    ("peer", "address"),
    [
        (IPv4Address("TCP", "192.0.2.1", 1), "192.0.2.1"),
        (IPv6Address("TCP", "::ffff:192.0.2.1", 2), "192.0.2.1"),
        (IPv6Address("TCP", "::ffff:c000:201", 2), "192.0.2.1"),
        (IPv6Address("TCP", "2001:db8::1", 3), "2001:db8::1"),
        (UNIXAddress(None), "local"),
    ],
)
def test_an_address_has_one_spelling(peer, address):
    assert address_of(peer) == address


def test_the_stopwatch_leaves_out_the_time_that_the_thread_was_not_running(monkeypatch):
    times = {"monotonic": 100.0, "thread_time": 7.0}
    for name in times:
        monkeypatch.setattr(stopwatch, name, lambda name=name: times[name])
    seconds = stopwatch.Stopwatch().seconds
    began = seconds()
    times.update(monotonic=100.0001)
    assert seconds() - began == pytest.approx(0.0001)
    times.update(monotonic=103.0, thread_time=7.002)
    assert seconds() - began == pytest.approx(0.002)
