"""Makes one tournament's documents when they are asked for, and keeps them until they are stale."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from pydantic_core import to_json
from twisted.internet.defer import Deferred, gatherResults

from gamed.host import T
from gamed.tournaments import documents, pages
from gamed.tournaments.conductor import Conductor
from gamed.tournaments.matches import Stage
from gamed.tournaments.ration import Ration
from gamed.tournaments.rules.state import Call, Names, Tournament, is_key
from gamed.tournaments.services import Services
from gamed.tournaments.sheets import Sheets
from protocols.refusal import Refusal
from web.files import Compressible

LIVE_SECONDS = 1


def page_file(event: Tournament, names: Names, chat: bool) -> Compressible:
    return Compressible(to_json(pages.page(event, names, chat)))


def csv_file(event: Tournament, names: Names) -> Compressible:
    return Compressible(pages.csv(event, names))


class Publisher:
    """For a tournament that is in memory. An answer is never older than its request."""

    def __init__(self, services: Services, conductor: Conductor) -> None:
        self._services = services
        self._conductor = conductor
        self._ration = Ration(services.clock)
        self._files: dict[str, tuple[int, Any]] = {}
        self._live: tuple[int, float, Compressible] | None = None

    def page(self, key: str) -> Deferred[Compressible]:
        """The name of its chat is a key to that, which a watch-only link does not give."""
        if (watch_key := self._conductor.held.stored.watch_key) and is_key(key, watch_key):
            return self._file("watch", lambda event, names: page_file(event, names, chat=False))
        return self._file("page", lambda event, names: page_file(event, names, chat=True))

    def csv(self) -> Deferred[Compressible]:
        return self._file("csv", csv_file)

    def sheets(self) -> Deferred[Sheets]:
        return self._file("sheets", Sheets)

    async def live(self) -> Compressible:
        conductor, now = self._conductor, self._services.clock.seconds()
        event, pairer = conductor.held.stored, conductor.pairer
        if self._live and self._live[0] == event.version and now < self._live[1]:
            return self._live[2]
        stages = conductor.matches.stages
        asked = (self._match(call, stages.get(call, Stage("paired")), now) for call in event.calls)
        live = documents.Live(
            version=event.version,
            state=event.state,
            delay=conductor.matches.delay if event.is_open else "",
            next_round_seconds=pairer.next_round_at
            and round(max(pairer.next_round_at - now, 0), 1),
            arena_seconds=pairer.arena_seconds and round(pairer.arena_seconds, 1),
            matches=await gatherResults(map(Deferred.fromCoroutine, asked), consumeErrors=True),
        )
        self._live = event.version, now + LIVE_SECONDS, Compressible(to_json(live))
        return self._live[2]

    def _file(self, kind: str, make: Callable[[Tournament, Names], T]) -> Deferred[T]:
        held = self._conductor.held
        wanted = held.stored.version

        def kept() -> T | None:
            version, file = self._files.get(kind, (0, None))
            return file if version >= wanted else None

        async def work() -> T:
            event = held.stored
            file = await self._services.offload(make, event, dict(held.names))
            self._files[kind] = event.version, file
            return file

        return self._ration.run(kept, work)

    async def _match(self, call: Call, stage: Stage, now: float) -> documents.LiveMatch:
        progress = None
        if stage.room:
            with suppress(Refusal):  # It has just closed.
                progress = await self._services.rooms.handle(stage.room).progress()
        return documents.LiveMatch(
            round=call.round + 1,
            team_ids=list(call.teams),
            stage=stage.name,
            seconds=round(progress.seconds if progress else max(stage.until - now, 0), 1),
            room=stage.room or None,
            scores=progress.scores if progress else None,
            liveliness=round(progress.liveliness, 2) if progress else 0,
        )
