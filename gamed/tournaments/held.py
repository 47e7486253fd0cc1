"""A tournament in memory, and its way into storage."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Concatenate

from pydantic import TypeAdapter
from twisted.internet.defer import Deferred, succeed

from gamed.host import P
from gamed.tournaments import pages
from gamed.tournaments.rules.state import FORMAT, Tournament
from protocols.limits.budget import Payer
from protocols.refusal import Refusal
from storage.tournaments import Part, SaveTournament, Stored
from storage.write_queue import WriteQueue

_DOCUMENT = TypeAdapter(Tournament)


def read(stored: Stored) -> Tournament:
    if stored.format != FORMAT:
        raise Refusal("no_tournament", "That tournament was stored by a later release.")
    return _DOCUMENT.validate_json(stored.document)


class Held:
    """
    Rules change `now`. Everything else, from a page to the opening of a room, goes by `stored`, so
    a kill takes back nothing that anyone has seen. `saved` hear when that has changed. One write is
    on its way at a time, and the changes behind it are gathered into the next.

    `payer` is its founder, at the address where they were last seen. No address is stored.
    """

    def __init__(
        self,
        wall: Callable[[], float],
        writes: WriteQueue,
        event: Tournament,
        names: dict[int, str],
    ) -> None:
        self.now = self.stored = self._sent = event
        self.names = names
        self.payer = Payer("", event.founder, exempt=True)
        self.saved: list[Callable[[], None]] = []
        self._wall = wall
        self._writes = writes
        self._closed = False
        self._waiting: list[tuple[int, Deferred[None]]] = []

    def change(
        self,
        rule: Callable[Concatenate[Tournament, P], Tournament],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        before = replace(self.now, changed_at=self._wall())
        if (after := rule(before, *args, **kwargs)) is not before:
            self.now = replace(after, version=after.version + 1)
            if self._sent is self.stored:
                self._flush()

    def touch(self) -> None:
        """Gives it a new version, as when one of its people has another name."""
        self.change(replace)

    def when_stored(self) -> Deferred[None]:
        """Fires once the changes so far are."""
        if self.now is self.stored:
            return succeed(None)
        self._waiting.append((self.now.version, stored := Deferred[None]()))
        return stored

    def close(self) -> None:
        """What waits is written. What comes later, such as a thread's pairings, is made again."""
        self._flush()
        self._closed = True

    def _flush(self) -> None:
        if self._sent is not self.now and not self._closed:
            write, event, self._sent = self._write(self.now), self.now, self.now
            self._writes.put((write, lambda _: self._committed(event)))

    def _write(self, event: Tournament) -> SaveTournament:
        same_people = self._sent.version and _people_of(event) == _people_of(self._sent)
        return SaveTournament(
            event.id,
            FORMAT,
            _DOCUMENT.dump_json(event).decode(),
            asdict(pages.head(event)),
            keys=[event.key, event.watch_key],
            ended_at=event.ended_at,
            busy=event.is_open or bool(event.deals),
            fixtures=[event.fixture_id(call) for call in event.calls],
            parts=None if same_people else _parts(event),
            bot_teams=sum(event.teams[team].bots for team in event.progress.seeds),
        )

    def _committed(self, event: Tournament) -> None:
        if event.teams is not self.stored.teams:
            for player in self.names.keys() - event.people - self.now.people:
                del self.names[player]
        self.stored = event
        for listener in self.saved:
            listener()
        while self._waiting and self._waiting[0][0] <= event.version:
            self._waiting.pop(0)[1].callback(None)
        self._flush()


def _people_of(event: Tournament) -> object:
    """All that its rows about people are made from."""
    return event.teams, event.director, event.podium, event.plan


def _parts(event: Tournament) -> list[Part]:
    parts = {event.director: Part(event.director, directs=True)} if event.director else {}
    for team in event.teams.values():
        for place in team.places:
            if place.player:
                won = team.id in event.podium[:1] and not place.gone
                parts[place.player] = Part(
                    place.player, place.player == event.director, team.name, won
                )
    return list(parts.values())
