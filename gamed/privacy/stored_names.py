"""Takes deleted players' names out of one stored match, or one checkpoint, at a time."""

from collections.abc import Mapping

from twisted.internet.defer import DeferredLock

from gamed.game import IGame
from gamed.host import Offload
from gamed.privacy.scrubbing import Scrubber, game_of, names_in, people_in
from gamed.text import folded
from protocols.recording import Writer
from storage import checkpoints, erasures
from storage.database import Database
from storage.erasures import Job


class StoredNames:
    """
    The reading and rewriting is done in a thread, and each result is stored in one transaction.
    `games` are all that are installed, whether they are on or off.
    """

    def __init__(self, database: Database, offload: Offload, games: Mapping[str, IGame]) -> None:
        self._database = database
        self._offload = offload
        self._games = games
        self._one_match = DeferredLock()

    async def scrub_match(self, match: int) -> None:
        """Returns once it names nobody who has been deleted."""
        while await self._database.run(erasures.is_due, match):
            async with self._one_match:
                if job := await self._database.run(erasures.job, match):
                    await (self._read(job) if job.unread else self._rewrite(job))

    async def scrub_recording(self, game: str, names: set[str], so_far: bytes) -> Writer:
        return await self._offload(Scrubber(self._games.get(game), names).recording, so_far)

    async def scrub_checkpoint(self, room: int) -> bool:
        """Of a room that is not open. False if it has moved meanwhile."""
        for old in await self._database.run(checkpoints.load, room):
            people = await self._offload(people_in, [old.snapshot, *old.steps])
            if not (deleted := await self._database.run(erasures.deleted_among, people)):
                return True
            scrubber = Scrubber(self._games.get(game_of(old)), {name for _, name in deleted})
            new = await self._offload(scrubber.checkpoint, old, {player for player, _ in deleted})
            return await self._database.run(erasures.replace_checkpoint, old, new)
        return False

    async def _read(self, job: Job) -> None:
        people = await self._offload(people_in, [job.log or ""])
        names = await self._offload(names_in, job.recording or b"")
        keys = {name: folded(name) for name in names}
        await self._database.run(erasures.note_read, job.match, people, keys)

    async def _rewrite(self, job: Job) -> None:
        scrubber = Scrubber(self._games.get(job.game), job.names, job.teams)
        await self._database.run(erasures.finish_job, await self._offload(scrubber.job, job))
