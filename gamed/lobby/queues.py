"""Quick play: a queue for each game, and for each of its modes."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain
from statistics import fmean

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.devices import check_devices
from gamed.accounts.players import Player
from gamed.game import IGame
from gamed.limits import Limits
from gamed.lobby.aborts import Aborts, Declines
from gamed.lobby.avoidance import Avoidance
from gamed.lobby.matchmaker import Matchmaker
from gamed.lobby.pairing import pairings
from gamed.lobby.presence import Presence
from gamed.lobby.queue_entry import Line, QueueEntry
from gamed.lobby.queue_store import QueueStore
from gamed.lobby.ready_checks import ReadyChecks
from gamed.lobby.teams import Teams, sizes_of
from gamed.rooms.games import ByGame
from protocols.lobby import Waiting
from protocols.refusal import Refusal

SWEEP_SECONDS = 0.5
RETURN_SECONDS = 2  # For a new connection to ask for ready checks.


class Queues:
    """
    Every game's queue. `lapsed` hears of a notice for someone whose wait has ended while they were
    away: their id, its reason and its detail.
    """

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        presence: Presence,
        teams: Teams,
        maker: Matchmaker,
        aborts: Aborts,
        store: QueueStore,
    ) -> None:
        self.of: dict[Player, QueueEntry] = {}  # The longest wait first.
        self.checks = ReadyChecks(clock)
        self.lapsed: list[Callable[[int, str, str], None]] = []
        self._clock = clock
        self._limits = limits
        self._presence = presence
        self._teams = teams
        self._matchmaker = maker
        self._aborts = aborts
        self._avoidance = Avoidance(clock, limits)
        self._declines = Declines(clock, limits)
        self._store = store
        self._sweep: IDelayedCall | None = None

    async def restore(self, games: ByGame[IGame]) -> None:
        for name, mode, waited, players in await self._store.load():
            if name in games and (line := Line(games[name], mode)).offered:
                self._enter(line, players, waited=waited)
                for player in players:
                    self.hold(player)
            else:
                self._store.remove(players)
                self._tell_lapse(players, "its game is no longer played here")

    def add(self, player: Player, game: IGame, mode: str = "") -> None:
        sizes_of(game)
        if not (line := Line(game, mode)).offered:
            raise Refusal("bad_value", f"{game.title} has no quick play called {mode!r:.40}.")
        if player in self.of and self.of[player].line == line:
            return
        team = self._teams.of.get(player)
        together = team and team.game is game
        players = list(self._teams.led_by(player).members) if together else [player]
        check_devices(game.name, players, player)
        self._matchmaker.check_free(players)
        self._aborts.check_players(players)
        if player in self.checks.willing:  # To go to another queue is to decline.
            self.checks.fail([player])
        self._declines.check_players(players)
        if not together:
            self._teams.leave_behind(player, f"is looking for a match of {game.title}")
        self.remove(players, f"{player.name} has joined another")
        wait = max(one.address_wait(players, game.name) for one in (self._aborts, self._declines))
        self._enter(line, players, delay=wait)
        self._store.add(game.name, mode, players)
        if wait:
            why = "New players at your address have left or declined too many matches"
            self._presence.notify(players, "delayed", f"{why}, so rivals are sought in {wait} s.")

    def remove(self, players: Iterable[Player], why: str = "") -> None:
        """Given a reason, anyone else who waited with them is told it."""
        leaving = list(players)
        entries = {self.of[player] for player in leaving if player in self.of}
        for entry in entries:
            for player in entry.players:
                del self.of[player]
            self._store.remove(entry.players)
            self._presence.touch(entry.players)
            told = [player for player in entry.players if why and player not in leaving]
            self._presence.notify(told, "unqueued", f"You are out of the queue: {why}.")
            self._tell_lapse((one for one in told if one in entry.away), "your team has left it")
        self.checks.fail(leaving)
        if not self.of:
            self.stop()

    def hold(self, player: Player) -> None:
        """Their connection has gone."""
        if entry := self.of.get(player):
            entry.away[player] = self._clock.seconds() + self._limits.queue_hold_seconds
            entry.forget_count()
            self.checks.fail([player])
        self.checks.willing.discard(player)

    def take_up(self, player: Player) -> None:
        if entry := self.of.get(player):
            entry.away.pop(player, None)
            entry.due = max(entry.due, self._clock.seconds() + RETURN_SECONDS)
            entry.forget_count()

    def take_bots(self, player: Player) -> None:
        if (entry := self.of.get(player)) is None or not entry.bots_offered:
            raise Refusal("out_of_turn", "No bots are on offer.")
        if entry.size > 1:
            self._teams.led_by(player)
        self._matchmaker.arrange(entry.game, [entry.players], entry.line.options)

    def view(self, player: Player) -> Waiting | None:
        if (entry := self.of.get(player)) is None:
            return None
        waited = min(int(self._clock.seconds() - entry.since), 2**16 - 1)
        return Waiting(entry.game.name, waited, entry.bots_offered)

    def stop(self) -> None:
        """The waits stay stored."""
        if self._sweep:
            self._sweep.cancel()
            self._sweep = None

    def _enter(
        self, line: Line, players: list[Player], waited: float = 0, delay: float = 0
    ) -> None:
        now, points = self._clock.seconds(), fmean(one.points(line.game.name) for one in players)
        entry = QueueEntry(line, players, points, now - waited, now + delay)
        self.of.update(dict.fromkeys(players, entry))
        self._presence.touch(players)
        self._schedule()

    def _tell_lapse(self, players: Iterable[Player], why: str) -> None:
        for player in players:
            for listener in self.lapsed:
                listener(player.id, "unqueued", f"You are out of the queue: {why}.")

    def _schedule(self) -> None:
        if self.of and not self._sweep:
            self._sweep = self._clock.callLater(SWEEP_SECONDS, self._review)

    def _review(self) -> None:
        now, self._sweep = self._clock.seconds(), None
        self._schedule()
        queues: dict[Line, list[QueueEntry]] = {}
        for entry in dict.fromkeys(self.of.values()):
            if gone := [player for player, until in entry.away.items() if now >= until]:
                self.remove(gone, f"{gone[0].name} has not come back")
                self._tell_lapse(gone, f"you were away for {self._limits.queue_hold_seconds} s")
                continue
            if not entry.bots_offered and now - entry.since >= self._limits.bots_offer_seconds:
                entry.bots_offered = True
                self._presence.touch(entry.players)
            if entry.players[0] not in self.checks:
                queues.setdefault(entry.line, []).append(entry)
        for line, queue in queues.items():
            self._match_up(line, queue, now)

    def _match_up(self, line: Line, queue: list[QueueEntry], now: float) -> None:
        game = line.game
        free = [one for one in queue if now >= one.due and self._matchmaker.are_free(one.players)]
        if self._matchmaker.can_arrange:  # If not, they go on waiting.
            apart, gather_seconds = self._avoidance.keeps_apart, self._limits.gather_seconds
            for found in pairings(free, sizes_of(game), now, apart, gather_seconds):
                sides = [_players(side) for side in found]
                then = partial(self._checked, line, sides)
                self.checks.begin(game.name, [*chain(*sides)], self._limits.ready_seconds, then)
        left = [e for e in queue if e.players[0] in self.of and e.players[0] not in self.checks]
        counted = set(left).intersection(free)
        heads = sum(entry.size for entry in counted)
        for entry in left:
            entry.tell_count(heads if entry in counted else heads + entry.size, now)

    def _checked(self, line: Line, sides: list[list[Player]], failed: Sequence[Player]) -> None:
        """Those who go back never left the queue, and so have their place and their time."""
        players, why = [*chain(*sides)], "Somebody was not ready."
        if failed:
            self._charge(line.game, failed)
            self._turn_away(failed)
        elif busy := self._matchmaker.hindered(players):
            self._charge(line.game, busy)
        else:
            try:
                self._matchmaker.arrange(line.game, sides, line.options)
                return
            except Refusal:  # Its detail could name a rival.
                why = "The match could not begin."
        back = (one for one in players if one in self.of and one in self.checks.willing)
        self._presence.notify(back, "requeued", f"{why} You keep your place in the queue.")

    def _charge(self, game: IGame, failed: Sequence[Player]) -> None:
        """A check counts against whoever was shown it and spoilt it, even by dropping."""
        shown = [player for player in failed if player in self.checks.willing]
        self._declines.note(shown, game.name)
        for player in shown:
            if entry := self.of.get(player):
                entry.due = max(entry.due, self._clock.seconds() + self._declines.wait(player))

    def _turn_away(self, failed: Sequence[Player]) -> None:
        """Whoever has dropped keeps their place."""
        for player in failed:
            if player not in self.of or player in self.of[player].away:
                continue
            self.remove([player], f"{player.name} was not ready")
            wait = self._declines.wait(player)
            cost = f" You can queue again in {wait} s." if wait else ""
            detail = f"You are out of the queue: you were not ready.{cost}"
            self._presence.notify([player], "not_ready", detail)


def _players(entries: list[QueueEntry]) -> list[Player]:
    return [player for entry in entries for player in entry.players]
