"""One match's picture, from its room's tap through the tape to any number of screens."""

from functools import partial
from math import inf
from typing import Protocol

from twisted.internet.interfaces import IReactorTime
from zope.interface import implementer

from gamed.rooms.seams import IRoomHandle, IViewer
from gamed.tournaments.screens.tape import Tape
from protocols.refusal import Refusal
from protocols.vocabulary import Packet

KEYFRAME_SECONDS = 3  # On a delayed tape, where nobody can know when one will be wanted.
PHASES = 31  # Feeds take turns, so that a round's keyframes hold up no tick.

# How full the tape may be. The gaps keep a feed from starting and stopping all the time, and leave
# room for the matches that are watched and for the scores.
START_BELOW, GO_ON_BELOW, WATCHED_MORE = 0.3, 0.5, 0.4


class Viewer(Protocol):
    """A screen, as a feed reaches it."""

    def awaits(self, feed: "Feed") -> bool: ...

    def keyframe(self, feed: "Feed", packets: list[Packet]) -> None: ...

    def event(self, feed: "Feed", packet: Packet) -> None: ...

    def interrupted(self, feed: "Feed") -> None: ...

    def missed(self, feed: "Feed") -> None: ...


@implementer(IViewer)
class Feed:
    """
    The tap of one room. With a delay it records all the time, and otherwise only for `screens`. It
    is `broken` while what is being played has a gap, because the tape was full. One that is
    `favoured` counts as watched, since it will be once the delay has passed.
    """

    congested = False
    lane = None

    def __init__(self, clock: IReactorTime, tape: Tape, handle: IRoomHandle, room: int) -> None:
        self.screens: set[Viewer] = set()
        self.broken = self.favoured = False
        self._clock = clock
        self._tape = tape
        self._handle = handle
        self._tapped = False
        self._recording = False
        self._broken_off = False
        self._keyframe_at = -inf
        self._timer = clock.callLater(room % PHASES / PHASES, self._review)

    def stop(self) -> None:
        if self._timer.active():
            self._timer.cancel()
        self._untap()

    def restart(self) -> None:
        """The room may have lost its tap, or the tap some events. Screens await a keyframe."""
        self._recording, self._keyframe_at = False, -inf
        self._tape.add(0, self._play_restart)

    def send(self, packet: Packet) -> None:
        if not self._recording:
            return
        if self._has_room():
            self._tape.add(len(packet.payload), partial(self._play, packet.payload))
        else:
            self._break_off()

    def hear(self, speaker: int, packet: Packet) -> None:
        """A tap is sent no chat."""

    def refused(self, command: int, reason: str, detail: str) -> None:
        """A tap gives no commands."""

    def evicted(self, reason: str, detail: str) -> None:
        """The last picture stays on show."""
        self._tapped = False
        self.stop()

    def _review(self) -> None:
        self._timer = self._clock.callLater(1, self._review)
        if not self._tape.delay:
            if any(screen.awaits(self) for screen in self.screens):
                self._tap()
            elif not self.screens:
                self._untap()
        elif self._clock.seconds() > self._keyframe_at + KEYFRAME_SECONDS - 0.5:
            if self._has_room():
                self._tap()
            else:
                self._break_off()

    def _has_room(self) -> bool:
        more = WATCHED_MORE if self.screens or self.favoured else 0
        return self._tape.is_within(more + (GO_ON_BELOW if self._recording else START_BELOW))

    def _tap(self) -> None:
        self._tapped, self._keyframe_at = True, self._clock.seconds()
        self._handle.tap(self).addCallbacks(self._record, lambda failure: failure.trap(Refusal))

    def _untap(self) -> None:
        if self._tapped:
            self._tapped = self._recording = False
            self._handle.tap(None).addErrback(lambda failure: failure.trap(Refusal))

    def _record(self, payloads: list[bytes]) -> None:
        if self._tapped:
            self._recording, self._broken_off = True, False
            self._tape.add(sum(map(len, payloads)), partial(self._play_keyframe, payloads))

    def _break_off(self) -> None:
        if not self._broken_off:
            self._recording, self._broken_off = False, True
            self._tape.add(0, self._play_gap)

    def _play(self, payload: bytes) -> None:
        if self.screens:
            packet = Packet(payload)
            for screen in list(self.screens):
                screen.event(self, packet)

    def _play_keyframe(self, payloads: list[bytes]) -> None:
        self.broken, packets = False, [Packet(payload) for payload in payloads]
        for screen in list(self.screens):
            screen.keyframe(self, packets)

    def _play_restart(self) -> None:
        for screen in self.screens:
            screen.missed(self)

    def _play_gap(self) -> None:
        self.broken = True
        for screen in list(self.screens):
            screen.interrupted(self)
