"""A room that looks at its game before and after each call."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from math import nan
from random import Random

from pydantic_core import to_json

from gamed.rooms.bots import Bots
from gamed.rooms.room import Runtime
from gamed.table import Charter, Seat
from gamed.testing.checks.finding import Finding, differences, shortened
from gamed.testing.checks.showing import Change, check_replay
from gamed.testing.room import StagedRoom
from protocols.limits.budget import Payer
from protocols.refusal import Refusal
from protocols.vocabulary import Command, encode


class CheckedRoom(StagedRoom):
    """It checks each refusal and each result, and notes the `changes` of a spectator's view."""

    def __init__(self, runtime: Runtime, charter: Charter, random: Random, payer: Payer) -> None:
        super().__init__(runtime, charter, random, payer)
        self.changes: list[Change] = []
        self.refusals = 0
        self._results_checked = 0
        self._seen, self._seen_at = b"", nan  # The view is dear, so it is not made twice.

    def renew_bots(self) -> None:
        """Makes them forget all, as a restart does. Settle the room next."""
        self._bots = Bots(self, self.seating, self.runtime.clock, self.runtime.admission.load)

    def step(self) -> None:
        with self._watched():
            super().step()

    def settle(self) -> None:
        self._seen_at = nan  # Somebody has come or gone, which a roster tells.
        super().settle()

    def play(self, seat: Seat, command: Command) -> None:
        if type(command) is self.game.input:
            super().play(seat, command)
        elif seat.bot:  # Its tick is being watched, and may have ended the match.
            self._check_new_result()
            self._play_or_refuse(seat, command)
        else:
            with self._watched():
                self._play_or_refuse(seat, command)

    def _play_or_refuse(self, seat: Seat, command: Command) -> None:
        before = self._state()
        try:
            super().play(seat, command)
        except Refusal as refusal:
            self.refusals += 1
            if (after := self._state()) == before:
                raise
            sent = f"{seat.name} sent {shortened(repr(command))}, and was told: {refusal}"
            changed = differences(json.loads(before), json.loads(after), "before", "after")
            raise Finding(
                "A refused command changed the room.",
                [sent, *changed],
                "Make every check, and raise `Refusal`, before you change the state, set a deadline"
                " or draw from `table.random`.",
            ) from refusal

    def _deadline_reached(self, name: str) -> None:
        with self.wall(), self._watched():
            super()._deadline_reached(name)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """No time passes inside, so a countdown that clients keep by themselves is no change."""
        self._check_new_result()
        now = self.clock.seconds()
        before = self._seen if self._seen_at == now else self._look()
        yield
        if not self.closed:
            if (after := self._look()) != before:
                self.changes.append(Change(now, before, after))
            self._check_new_result()

    def _look(self) -> bytes:
        self._seen, self._seen_at = encode(self.logic.view(None)), self.clock.seconds()
        return self._seen

    def _check_new_result(self) -> None:
        if self._results_checked < len(self.store.results):
            self._results_checked = len(self.store.results)
            check_replay(self, self.store.recording, self.changes)

    def _state(self) -> bytes:
        state = {"dump()": self.logic.dump(), "deadlines": self.clock.deadlines}
        return to_json(state | {"table.random": fingerprint(self.random)})


def fingerprint(random: Random) -> str:
    """Something that changes with each draw."""
    return f"state {hash(random.getstate()[1]) % 0x1000000:06x}"
