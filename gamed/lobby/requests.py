"""Invitations, requests to join and challenges, from when they are asked until they end."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import count
from math import ceil

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.players import Player
from gamed.game import IGame
from gamed.limits import Limits
from gamed.lobby.presence import Presence
from gamed.lobby.teams import Team
from protocols import lobby
from protocols.lobby import Kind
from protocols.refusal import Refusal

WAITING_REQUESTS = 20  # For one player or team to answer.

Party = Player | Team

_NOUNS = {Kind.INVITE: "invitation", Kind.JOIN: "request to join", Kind.CHALLENGE: "challenge"}


def members(party: Party) -> list[Player]:
    """Whoever speaks for it is first."""
    return party.members if isinstance(party, Team) else [party]


@dataclass(eq=False)
class Request:
    """An invitation, a request to join, or a challenge between two teams or two players."""

    kind: Kind
    game: IGame
    asker: Party
    asked: Party
    options: dict[str, str]
    id: int = 0
    expiry: IDelayedCall = field(init=False)

    @property
    def players(self) -> list[Player]:
        return members(self.asker) + members(self.asked)

    @property
    def noun(self) -> str:
        return _NOUNS[self.kind]

    @property
    def unwelcome(self) -> bool:
        """Whether anyone on one side has blocked anyone on the other."""
        return any(
            one.id in other.blocked or other.id in one.blocked
            for one in members(self.asker)
            for other in members(self.asked)
        )

    def is_like(self, other: "Request") -> bool:
        """Whether both lead to a match, or both to a team, of one game."""
        challenges = {request.kind is Kind.CHALLENGE for request in (self, other)}
        return self.game is other.game and len(challenges) == 1

    def runs(self, asker: Party, asked: Party) -> bool:
        """By who they are, since a player and their team of one come to the same."""
        return members(self.asker) == members(asker) and members(self.asked) == members(asked)


class Requests:
    """The requests that wait for an answer."""

    def __init__(self, clock: IReactorTime, limits: Limits, presence: Presence) -> None:
        self._clock = clock
        self._limits = limits
        self._presence = presence
        self._ids = count(1)
        self._of: dict[Party, dict[int, Request]] = {}

    def of(self, *parties: Party | None) -> list[Request]:
        found = (self._of.get(party, {}).values() for party in parties if party)
        return sorted((request for some in found for request in some), key=lambda r: r.id)

    def add(self, request: Request) -> None:
        if (
            sum(other.asked is request.asked for other in self.of(request.asked))
            >= WAITING_REQUESTS
        ):
            raise Refusal("busy", "They have too many requests to answer. Try again soon.")
        request.id = next(self._ids)
        request.expiry = self._clock.callLater(self._limits.request_seconds, self._expire, request)
        for party in (request.asker, request.asked):
            self._of.setdefault(party, {})[request.id] = request
        self._presence.touch(request.players)

    def remove(self, request: Request) -> None:
        if request.expiry.active():
            request.expiry.cancel()
        for party in (request.asker, request.asked):
            del self._of[party][request.id]
            if not self._of[party]:
                del self._of[party]
        self._presence.touch(request.players)

    def withdraw(
        self, party: Party, why: str, which: Callable[[Request], object] = lambda _: True
    ) -> None:
        """Ends that party's requests, and tells the other side of each."""
        for request in filter(which, self.of(party)):
            self.remove(request)
            other = request.asked if request.asker is party else request.asker
            self._presence.notify(members(other), "withdrawn", f"The {request.noun} is off: {why}.")

    def view(self, request: Request, player: Player) -> lobby.Request:
        return lobby.Request(
            request.id,
            request.kind,
            request.game.name,
            _names(members(request.asker)),
            _names(members(request.asked)),
            outgoing=player in members(request.asker),
            options=[lobby.Option(*option) for option in request.options.items()],
            seconds=max(0, ceil(round(request.expiry.getTime() - self._clock.seconds(), 3))),
        )

    def _expire(self, request: Request) -> None:
        self.remove(request)
        asked = members(request.asked)[0].name
        detail = f"{asked} did not answer your {request.noun}."
        self._presence.notify(members(request.asker), "expired", detail)


def _names(players: Iterable[Player]) -> list[str]:
    return [player.name for player in players]
