"""Carries the writes that still wait at a stop over to the next start."""

from twisted.logger import Logger

from storage import batches
from storage.database import Database
from storage.unsaved import UnsavedFile
from storage.write_queue import WriteQueue, report

_log = Logger()


def set_aside(file: UnsavedFile, *queues: WriteQueue) -> None:
    if waiting := [batch for writes in queues for batch in writes.unsaved()]:
        loss = file.write(waiting)
        left_out = loss.name.lower().replace("_", " ")
        _log.warn(
            "{count} writes wait in {path} for the next start{but}",
            count=sum(map(len, queues)),
            path=str(file.path),
            but=f", but there was no space for {left_out}" if loss else "",
        )


async def apply(database: Database, file: UnsavedFile) -> None:
    for batch in file.read():
        outcomes = await database.run(batches.apply, batch)
        for write, outcome in zip(batch.writes, outcomes, strict=True):
            report(write, None, outcome)
        _log.info("Stored {count} writes from the last stop", count=len(batch.writes))
    file.clear()
