import time

import pytest
from twisted.internet.defer import CancelledError, Deferred, maybeDeferred
from twisted.internet.task import Clock

from gamed.limits import Limits
from protocols.limits.budget import NOBODY, Budget, Payer
from protocols.limits.fair_queue import FairQueue, Threads
from protocols.refusal import Refusal


class Line:
    """Jobs are named by their address and their player, as in a1."""

    def __init__(self, width=1, **bound):
        self.clock = Clock()
        self.queue = FairQueue(self.clock, width, **bound)
        self.begun, self.refused, self.running = [], [], []

    def join(self, names):
        return [Deferred.fromCoroutine(self._job(name)) for name in names.split()]

    def finish(self, seconds=1):
        while self.running:
            self.clock.advance(seconds)
            self.running.pop(0).callback(None)
        return " ".join(self.begun)

    async def _job(self, name):
        try:
            async with self.queue.turn(Payer(name[0], int(name[1:]))):
                self.begun.append(name)
                self.running.append(done := Deferred())
                await done
        except Refusal as refusal:
            self.refused.append((name, refusal.reason))


def test_an_address_with_many_guests_gets_one_turn_in_each_round():
    line = Line()
    line.join("a1 a2 a3 a4 b5 c6 b5")
    assert line.finish().replace("a2 b5", "b5 a2") == "a1 b5 c6 b5 a2 a3 a4"


def test_one_rude_pupil_does_not_hold_up_the_class():
    line = Line()
    line.join("a1 a1 a1 a1 a2 a3")
    assert line.finish() == "a1 a2 a3 a1 a1 a1"


def test_those_whose_turns_were_long_go_last():
    line = Line()
    line.join("a1 b2 c3")
    line.finish(seconds=10)
    line.join("d4")
    line.finish(seconds=0.01)
    line.begun.clear()
    line.join("a1 b2 c3 d4")
    assert line.finish().startswith("a1 d4")


def test_one_address_never_holds_every_place():
    line = Line(width=2)
    line.join("a1 a2 a3 b4")
    assert line.begun == ["a1", "b4"]


def test_a_full_queue_refuses_the_address_with_the_longest_line():
    line = Line(most_waiting=3)
    line.join("a1 a2 a3 a4 b5 a6")
    assert line.refused == [("a4", "busy"), ("a6", "busy")]
    assert line.finish() == "a1 b5 a2 a3"


def test_someone_who_stops_waiting_takes_no_turn():
    line = Line()
    _, second, _ = line.join("a1 b2 c3")
    second.addErrback(lambda failure: failure.trap(CancelledError)).cancel()
    assert line.finish() == "a1 c3"


def test_a_long_line_of_quick_jobs_does_not_recurse():
    line, done = Line(), []

    async def quick():
        async with line.queue.turn(NOBODY):
            done.append(True)

    line.join("a1")
    for _ in range(3000):
        Deferred.fromCoroutine(quick())
    line.finish()
    assert len(done) == 3000


def test_a_threads_time_is_charged_to_whoever_it_works_for(monkeypatch):
    budget, ada = Budget(clock := Clock(), Limits(), clock.seconds), Payer("a", 1)
    monkeypatch.setattr(time, "thread_time", iter([5, 5.2]).__next__)
    answers = []
    budget.call(ada, Threads(clock, budget, 1).run, maybeDeferred, abs, -3).addBoth(answers.append)
    assert (answers, budget.share_of_requests(ada)) == ([3], pytest.approx(0.2))


def test_a_caller_who_cancels_does_not_free_the_thread():
    clock, begun = Clock(), []
    threads = Threads(clock, Budget(clock, Limits(), clock.seconds), 1)
    for _ in range(3):
        answer = threads.run(lambda work: begun.append(Deferred()) or begun[-1], list)
        answer.addErrback(lambda failure: failure.trap(CancelledError)).cancel()
    assert len(begun) == 1
