"""Who is connected, and how the lobby reaches them."""

from collections.abc import Callable, Iterable
from typing import Protocol

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.players import Player
from gamed.limits import Limits
from gamed.lobby.paging import Follower
from gamed.text import folded, sought
from protocols.lobby import Notice, Situation
from protocols.refusal import Refusal


class Visitor(Follower, Protocol):
    """A connected player, as the lobby sees them."""

    player: Player

    def step_out(self) -> None:
        """Leaves whatever room they are in, on the way to another."""

    def leave(self) -> None:
        """Goes from their room to the lobby."""

    def summon(self, room: int, against_bots: bool) -> None:
        """Enters a room in which they have been seated."""

    def renamed(self) -> None:
        """Tells the room that they are in of their new name."""


class Presence:
    """
    The connected players. However much changes in one turn of the reactor, a player gets one
    `Situation` for it. `arrived` and `departed` hear of each connection's beginning and end.
    """

    def __init__(
        self, clock: IReactorTime, limits: Limits, situation: Callable[[Player], Situation]
    ) -> None:
        self.present: dict[Player, Visitor] = {}
        self.arrived: list[Callable[[Player], None]] = []
        self.departed: list[Callable[[Player], None]] = []
        self._clock = clock
        self._limits = limits
        self._situation = situation
        self._by_name: dict[str, Player] = {}
        self._outdated: dict[Player, None] = {}
        self._flush: IDelayedCall | None = None

    def arrive(self, player: Player, visitor: Visitor) -> None:
        self.present[player] = visitor
        self._by_name[folded(player.name)] = player
        for listener in self.arrived:
            listener(player)

    def depart(self, player: Player) -> None:
        del self.present[player]
        self._by_name.pop(folded(player.name), None)
        for listener in self.departed:
            listener(player)

    def rename(self, player: Player, old: str) -> None:
        if self._by_name.get(folded(old)) is player:
            self._by_name[folded(player.name)] = self._by_name.pop(folded(old))

    def sought(self, name: str) -> str:
        return sought(name, self._limits.name_characters)

    def find(self, name: str) -> Player:
        if player := self._by_name.get(self.sought(name)):
            return player
        raise Refusal("no_player", f"{name!r:.40} is not here.")

    def touch(self, players: Iterable[Player]) -> None:
        """Their situation has changed."""
        self._outdated.update(dict.fromkeys(players))
        if self._outdated and not self._flush:
            self._flush = self._clock.callLater(0, self._send_situations)

    def notify(self, players: Iterable[Player], reason: str, detail: str) -> None:
        for player in players:
            player.send(Notice(reason, detail))

    def stop(self) -> None:
        if self._flush:
            self._flush.cancel()

    def _send_situations(self) -> None:
        outdated, self._outdated, self._flush = self._outdated, {}, None
        for player in outdated:
            if player in self.present:
                player.send(self._situation(player))
