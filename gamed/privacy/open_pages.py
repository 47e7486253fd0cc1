"""Tells open pages that a profile or a leaderboard on them may be of someone who has gone."""

from collections.abc import Mapping

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.players import Player
from gamed.lobby.presence import Presence
from protocols.accounts import Erased
from protocols.vocabulary import Packet

GATHER_SECONDS = 2


class OpenPages:
    """However many accounts are deleted in a moment, everyone gets one event, naming nobody."""

    def __init__(
        self, clock: IReactorTime, presence: Presence, online: Mapping[int, Player]
    ) -> None:
        self._clock = clock
        self._presence = presence
        self._online = online
        self._listed = False
        self._timer: IDelayedCall | None = None

    def player_deleted(self, player: int) -> None:
        """A guest is cheap to make, so one who was unlisted has no leaderboard fetched again."""
        known = self._online.get(player)
        self._listed |= not known or any(rating.listed for rating in known.ratings.values())
        self._timer = self._timer or self._clock.callLater(GATHER_SECONDS, self._tell)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _tell(self) -> None:
        news, self._listed, self._timer = Packet(Erased(self._listed)), False, None
        for visitor in list(self._presence.present.values()):
            visitor.send(news)
