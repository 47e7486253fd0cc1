"""Tournaments' documents and replays, which are too big to cross between nodes like the rest."""

from typing import Literal

from zope.interface import implementer

from gamed.host import Json
from gamed.tournaments.api import TournamentApi
from web.files import Compressible
from web.interfaces import IHistory, ITournaments

KEPT = 64

Kind = Literal["page", "live", "csv"]


class Documents:
    """The coordinator's end of `CachedTournaments`."""

    def __init__(self, tournaments: ITournaments) -> None:
        self._tournaments = tournaments

    async def newer(self, kind: Kind, number: int, key: str, tag: str) -> bytes | None:
        """None if the caller's copy, which has that tag, is still right."""
        document: Compressible = await getattr(self._tournaments, kind)(number, key)
        return None if document.tag == tag else document.content


@implementer(ITournaments)
class CachedTournaments:
    """The coordinator is always asked, but each version crosses, and is compressed, only once."""

    def __init__(self, tournaments: TournamentApi, documents: Documents) -> None:
        self._tournaments = tournaments
        self._documents = documents
        self._kept: dict[tuple[Kind, int], Compressible] = {}

    async def listed(self, before: int | None) -> list[Json]:
        return await self._tournaments.listed(before)

    async def page(self, number: int, key: str) -> Compressible:
        return await self._fetch("page", number, key)

    async def live(self, number: int, key: str) -> Compressible:
        return await self._fetch("live", number, key)

    async def csv(self, number: int, key: str) -> Compressible:
        return await self._fetch("csv", number, key)

    async def enter_list(
        self, token: str, number: int, content: bytes, only_check: bool
    ) -> list[Json]:
        return await self._tournaments.enter_list(token, number, content, only_check)

    async def _fetch(self, kind: Kind, number: int, key: str) -> Compressible:
        kept = self._kept.get((kind, number))
        content = await self._documents.newer(kind, number, key, kept.tag if kept else "")
        document = kept if content is None else Compressible(content)
        assert document
        self._kept.pop((kind, number), None)
        self._kept[kind, number] = document
        if len(self._kept) > KEPT:
            del self._kept[next(iter(self._kept))]
        return document


class Replays:
    """The rest of a download. It is paid for, but only its beginning can be refused."""

    def __init__(self, history: IHistory) -> None:
        self._history = history

    async def part(self, match: int, size: int, start: int, length: int) -> bytes:
        return await self._history.replay_part(match, size, start, length)
