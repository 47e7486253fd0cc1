"""The two kinds of play that the check puts a game through: by bots, and by rude people."""

from collections import deque
from math import ceil
from operator import methodcaller
from random import Random

from gamed.testing.checks.arbitrary import Arbitrary
from gamed.testing.checks.finding import Finding, shortened
from gamed.testing.checks.showing import patience
from gamed.testing.checks.twins import Twins
from protocols.refusal import Refusal

BEGIN_SECONDS = 120  # A game that has begun no match by then is taken to have none for bots.
MOST_SECONDS, MOST_STEPS = 3600, 20_000
ACT_STEPS, ACT_SECONDS = 25, 3  # People play three acts, each at least so long.
VOLLEYS, VOLLEY_COMMANDS = 8, 8  # In an act, and in each of those.


def play_bots(twins: Twins) -> None:
    """To a result, and a little past it."""
    table = twins.unbroken
    while not table.result and (table.playing or table.now < BEGIN_SECONDS):
        if table.now >= MOST_SECONDS or twins.steps >= MOST_STEPS:
            raise Finding(
                "The bots' match did not end.",
                [],
                "Give `check_game` options for a short match, such as `seconds=20`. If it has them,"
                " see that the bots move, and that the game calls `table.record_match`.",
            )
        twins.step()
    _wind_down(twins)


class People:
    """People who send whatever is well formed, come late, drop, and give up in mid-match."""

    def __init__(self, twins: Twins, seed: int) -> None:
        self.commands = 0
        self.latest: deque[str] = deque(maxlen=3)  # What they did, for a failure's message.
        self._twins = twins
        self._random = Random(seed)
        self._arbitrary = Arbitrary(self._random)

    def play(self, early: list[str], late: list[str]) -> None:
        """Those of an arranged match have their seats already."""
        self._sit(early)
        self._act()
        self._sit(late)
        self._act()
        for name in self._seated()[:1]:
            self._do(name, "drop")
            self._twins.step()
            self._do(name, "come_back")
        self._act()
        for way_out in ("resign", "leave") if self._twins.room.charter.sides else ("leave",):
            for name in self._seated():
                self._do(name, way_out)
                self._twins.step()
        _wind_down(self._twins)

    def _seated(self) -> list[str]:
        return [seat.name for seat in self._twins.room.people if not seat.away]

    def _sit(self, names: list[str]) -> None:
        for name in names:
            self.latest.append(f"{name} sits down")
            self._twins.both(methodcaller("sit", name))

    def _do(self, name: str, method: str) -> None:
        self.latest.append(f"{name} calls {method}()")
        self._twins.both(lambda table: getattr(table.players[name], method)())

    def _act(self) -> None:
        steps = range(max(ACT_STEPS, ceil(ACT_SECONDS / self._twins.step_seconds)))
        volleys = {0, *self._random.sample(steps, VOLLEYS - 1)}
        for step in steps:
            if step in volleys and (seated := self._seated()):
                name = self._random.choice(seated)
                self._arbitrary.look_at(self._twins.unbroken.players[name].view)
                for _ in range(VOLLEY_COMMANDS):
                    self._send(name)
            self._twins.step()

    def _send(self, name: str) -> None:
        vocabulary = self._twins.room.game.vocabulary
        if not vocabulary.commands:
            return
        payload = self._arbitrary.payload(self._random.choice([*vocabulary.commands.values()]))
        try:
            self.latest.append(
                f"{name} sends {shortened(repr(vocabulary.decode_command(payload)))}"
            )
        except Refusal:
            return
        self.commands += 1
        self._twins.both(lambda table: table.players[name].send(payload))


def _wind_down(twins: Twins) -> None:
    twins.restore()
    for _ in range(ceil(patience(twins.room) / twins.step_seconds) + 1):
        twins.step()
    twins.check_spectator()
