"""Endgame under `gamedctl bench`: everyone walks, boosts and shoots, with an input every tick."""

from struct import Struct
from typing import Any

from twisted.internet.task import LoopingCall

from gamed.games.endgame.messages import AIM_SCALE, Arena, Frame, Phase, Pilot, Start, Steer
from gamed.games.endgame.rules.terms import DT, PILOTS, Key
from gamed.load import LoadPlayer
from protocols.schema import layout
from protocols.vocabulary import Event, type_of

LEAD_TICKS = 2
WHIM_CHANCE = 0.05  # Of new keys and a new aim, at each input.
COUNTERS = 0.05  # The share of players who read whole frames, to count the bodies in them.
BOOST_CHANCE = 0.15  # That such a whim includes a boost.

_OPENING = Struct(">HIHBBH")  # A frame's type, its head, and the count of its pilots.
_PILOT = layout(Pilot).packing


class Gunslinger(LoadPlayer):
    """It has booleits and lives to spare, so that the sky stays full."""

    room_players = len(PILOTS)
    room_options = {"booleits": "9999", "lives": "99", "countdown_seconds": "0"}  # noqa: RUF012

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._tick = self._sent = 0
        self._pilot = 0
        self._counts_bodies = not self.meter.tallies or self.random.random() < COUNTERS
        self._bodies: set[tuple[int, int]] = set()
        self._awaited: int | None = None
        self._whim = self._new_whim()
        inputs = LoopingCall(self._steer)
        inputs.clock = self.meter.clock
        # Real players' inputs are spread over the tick.
        self.meter.clock.callLater(self.random.uniform(0, DT), inputs.start, DT)

    def event_received(self, event: Event) -> None:
        match event:
            case Arena(phase=phase, crew=crew, frame=frame):
                self._pilot = [member.seat for member in crew.members].index(self.seat)
                self._sent = frame.tick
                self._bodies.clear()
                self._watch(frame)
                if phase is not Phase.PLAYING and crew.host == self.seat:
                    self.send(Start())
            case Frame():
                self._watch(event)
                self._count(event.tick, event.pilots[self._pilot].ack)

    def skim(self, payload: bytes) -> bool:
        if self._counts_bodies or type_of(payload) != Frame.type:
            return False
        _, self._tick, *_ = _OPENING.unpack_from(payload)
        *_, ack = _PILOT.unpack_from(payload, _OPENING.size + self._pilot * _PILOT.size)
        self._count(self._tick, ack)
        return True

    def _count(self, tick: int, ack: int) -> None:
        self.count_update()
        if self._awaited is not None and tick + ack >= self._awaited:
            self._awaited = None
            self.count_reply()

    def _watch(self, frame: Frame) -> None:
        self._tick = frame.tick
        if self._counts_bodies:
            for kind, bodies in enumerate((frame.rocks, frame.pickups, frame.booleits)):
                for body in bodies:
                    (self._bodies.add if body.here else self._bodies.discard)((kind, body.id))
            living = sum(not pilot.life_wait for pilot in frame.pilots)
            self.meter.tally("moving_bodies", len(self._bodies) + living)

    def _steer(self) -> None:
        if self.random.random() < WHIM_CHANCE:
            self._whim = self._new_whim()
        if self._sent > self._tick + LEAD_TICKS:
            return  # The server has fallen behind, and takes one input for a tick.
        self._sent = max(self._sent + 1, self._tick + LEAD_TICKS)
        steer = Steer(self._sent, *self._whim)
        if self._awaited is None:
            self._awaited = self._sent
            self.request(steer)
        else:
            self.send(steer)

    def _new_whim(self) -> tuple[int, int, int, int, int]:
        random = self.random
        keys = Key.SHOOT | random.choice([Key.FORWARD, Key.BACK, Key.LEFT, Key.RIGHT])
        if random.random() < BOOST_CHANCE:
            keys |= Key.BOOST
        x, y, z = (random.randint(-AIM_SCALE, AIM_SCALE) for _ in range(3))
        return keys.value, x, y, z, random.randint(30, 45)
