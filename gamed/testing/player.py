"""A person at a table in memory."""

from collections import Counter
from copy import deepcopy
from itertools import count
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

from gamed.host import Json
from gamed.rooms.seams import Arrival, Entrant
from gamed.table import Seat
from gamed.testing.inbox import Inbox, decoded
from gamed.testing.stage import Stage
from protocols.limits.budget import Payer
from protocols.matches import Resign
from protocols.vocabulary import Command, Event, encode

E = TypeVar("E", bound=Event)

_visits = count(1)


class Player:
    """
    Someone who sits or watches. `events` has all of the game's that they have been sent, decoded,
    and `core_events` has the others, such as rosters and chat. What they do may raise `Refusal`.
    """

    def __init__(self, stage: Stage, id: int, name: str) -> None:
        self.id = id
        self.name = stage.store.names[id] = name
        self._stage = stage
        self._game = stage.runtime.game
        self._inbox = Inbox(self._game.vocabulary)
        self._visit = 0
        self.events = self._inbox.events
        self.core_events = self._inbox.core_events

    def __repr__(self) -> str:
        return f"<Player {self.name}>"

    @property
    def present(self) -> bool:
        """Whether they are in the room, and have not dropped."""
        return self._visit in self._stage.room.audience.members

    @property
    def seat(self) -> Seat:
        seat = self._stage.room.seat_of(self.id)
        assert seat, f"{self.name} has no seat."
        return seat

    @property
    def view(self) -> Any:
        """What they would be sent if they came back now."""
        room = self._stage.room
        return decoded(self._game.vocabulary, encode(room.logic.view(room.seat_of(self.id))))

    @property
    def profile(self) -> Json:
        """What the game last saved for them."""
        return self._stage.store.profiles.get(self.id, {})

    @property
    def achievements(self) -> Counter[str]:
        """Their progress, by each achievement's name."""
        return self._stage.store.achievements[self.id]

    def all(self, kind: type[E]) -> list[E]:
        """The events of that class that they have been sent."""
        return [event for event in self.events + self.core_events if isinstance(event, kind)]

    def last(self, kind: type[E]) -> E:
        found = self.all(kind)
        assert found, f"{self.name} has been sent no {kind.__name__}."
        return found[-1]

    def send(self, command: Command | bytes) -> None:
        """The game's `input` waits for the next tick, and any other command is played at once."""
        self._inbox.refusal = None
        payload = command if isinstance(command, bytes) else encode(command)
        self._stage.handle.command(self._current_visit, payload)
        self._stage.catch_up()
        if self._inbox.refusal:
            raise self._inbox.refusal

    def say(self, text: str) -> None:
        self._stage.wait_for(self._stage.handle.say(self._current_visit, text, False, 0))

    def upload(self, name: str, content: bytes) -> None:
        self._stage.wait_for(self._stage.handle.upload(self.id, name, content))

    def resign(self) -> None:
        resign = Resign(self._stage.room.charter.id)
        self._stage.wait_for(self._stage.handle.end_match(self.id, resign))

    def leave(self) -> None:
        self._stage.wait_for(self._stage.handle.leave(self._current_visit))

    def drop(self) -> None:
        """Their connection is lost, so their seat is held for a while."""
        self._stage.wait_for(self._stage.handle.drop(self._current_visit))

    def come_back(self) -> None:
        """To the seat that is being held."""
        self._stage.wait_for(self.arrive(resuming=True))

    @property
    def entrant(self) -> Entrant:
        profiles = {self._game.name: deepcopy(self.profile)}
        return Entrant(self.id, self.name, profiles, Payer("", self.id, exempt=True), staff=False)

    def arrive(self, spectate: bool = False, resuming: bool = False) -> Deferred[None]:
        """For the table. If they are refused, a visit that they were paying goes on."""
        arrival = Arrival(next(_visits), self.entrant, spectate=spectate, resuming=resuming)
        entering = self._stage.handle.enter(arrival, self._inbox)
        if arrival.visit in self._stage.room.audience.members:
            self._visit = arrival.visit
        return entering

    @property
    def _current_visit(self) -> int:
        assert self.present, f"{self.name} is not in the room."
        return self._visit
