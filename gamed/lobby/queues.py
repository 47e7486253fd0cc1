"""Quick play: a queue for each game."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from statistics import fmean

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.players import Player
from gamed.game import IGame
from gamed.limits import Limits
from gamed.lobby.aborts import Aborts
from gamed.lobby.avoidance import Avoidance
from gamed.lobby.matchmaker import Matchmaker
from gamed.lobby.pairing import pairings
from gamed.lobby.presence import Presence
from gamed.lobby.teams import Teams, sizes_of
from protocols.lobby import Waiting
from protocols.refusal import Refusal

SWEEP_SECONDS = 0.5


@dataclass(eq=False)
class QueueEntry:
    """Those who wait in a queue together. They get no rivals until they are `due`."""

    game: IGame
    players: list[Player]
    points: float
    since: float
    due: float
    bots_offered: bool = False

    @property
    def size(self) -> int:
        return len(self.players)


class Queues:
    """Every game's queue."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        presence: Presence,
        teams: Teams,
        maker: Matchmaker,
        aborts: Aborts,
    ) -> None:
        self.of: dict[Player, QueueEntry] = {}
        self._clock = clock
        self._limits = limits
        self._presence = presence
        self._teams = teams
        self._matchmaker = maker
        self._aborts = aborts
        self._avoidance = Avoidance(clock, limits)
        self._sweep: IDelayedCall | None = None

    def add(self, player: Player, game: IGame) -> None:
        sizes_of(game)
        if player in self.of and self.of[player].game is game:
            return
        team = self._teams.of.get(player)
        together = team and team.game is game
        players = list(self._teams.led_by(player).members) if together else [player]
        self._matchmaker.check_free(players)
        self._aborts.check_players(players)
        if not together:
            self._teams.leave_behind(player, f"is looking for a match of {game.title}")
        self.remove(players, f"{player.name} has joined another")
        points = fmean(one.points(game.name) for one in players)
        now, wait = self._clock.seconds(), self._aborts.address_wait(players, game.name)
        self.of.update(dict.fromkeys(players, QueueEntry(game, players, points, now, now + wait)))
        if wait:
            why = "New players at your address have left too many matches as they began"
            self._presence.notify(players, "delayed", f"{why}, so rivals are sought in {wait} s.")
        self._presence.touch(players)
        self._schedule()

    def remove(self, players: Iterable[Player], why: str = "") -> None:
        """Given a reason, anyone else who waited with them is told it."""
        leaving = list(players)
        for entry in {self.of[player] for player in leaving if player in self.of}:
            for player in entry.players:
                del self.of[player]
            self._presence.touch(entry.players)
            told = (player for player in entry.players if why and player not in leaving)
            self._presence.notify(told, "unqueued", f"You are out of the queue: {why}.")
        if self._sweep and not self.of:
            self._sweep.cancel()
            self._sweep = None

    def take_bots(self, player: Player) -> None:
        if (entry := self.of.get(player)) is None or not entry.bots_offered:
            raise Refusal("out_of_turn", "No bots are on offer.")
        if entry.size > 1:
            self._teams.led_by(player)
        self._matchmaker.arrange(entry.game, entry.players, [], {})

    def view(self, player: Player) -> Waiting | None:
        if (entry := self.of.get(player)) is None:
            return None
        waited = min(int(self._clock.seconds() - entry.since), 2**16 - 1)
        return Waiting(entry.game.name, waited, entry.bots_offered)

    def _schedule(self) -> None:
        if self.of and not self._sweep:
            self._sweep = self._clock.callLater(SWEEP_SECONDS, self._match_up)

    def _match_up(self) -> None:
        now, self._sweep = self._clock.seconds(), None
        self._schedule()
        can_arrange = self._matchmaker.can_arrange  # If not, they go on waiting.
        queues: dict[IGame, list[QueueEntry]] = {}
        for entry in dict.fromkeys(self.of.values()):
            if not entry.bots_offered and now - entry.since >= self._limits.bots_offer_seconds:
                entry.bots_offered = True
                self._presence.touch(entry.players)
            if can_arrange and now >= entry.due and self._matchmaker.are_free(entry.players):
                queues.setdefault(entry.game, []).append(entry)
        for game, queue in queues.items():
            for ours, theirs in pairings(queue, sizes_of(game), now, self._avoidance.keeps_apart):
                with suppress(Refusal):
                    self._matchmaker.arrange(game, _players(ours), _players(theirs), {})


def _players(entries: list[QueueEntry]) -> list[Player]:
    return [player for entry in entries for player in entry.players]
