"""Brings back the rooms that were live when the daemon last stopped, however it stopped."""

import json
from collections.abc import Container

from twisted.logger import Logger

from gamed import snapshot
from gamed.building import deeds
from gamed.directory import Directory
from gamed.room import Room
from storage import built, checkpoints, matches
from storage.checkpoints import Checkpoint
from storage.database import Database

_log = Logger()


async def restore_rooms(
    database: Database, directory: Directory, standing: Container[tuple[str, str]]
) -> None:
    """`standing` has the game and the name of each room that is still a standing one."""
    for checkpoint in await database.run(checkpoints.load):
        try:
            deed = await database.run(built.deed_of, checkpoint.room)
            room = _read(checkpoint, directory, standing, deed)
        except Exception as error:
            cause = repr(error)
            _log.error("Room {room} is set aside: {cause}", room=checkpoint.room, cause=cause)
            database.write(checkpoints.set_aside, checkpoint, cause)
            continue
        if not room.contest.terms:
            room.contest.result = await database.run(matches.last_of_room, room.charter.id)
        directory.add(room, "Restored")
        if deed:
            deeds.enforce(room, deed)  # It may have changed since the checkpoint.
            room.table.keep_blueprint()
        elif room.charter.built:
            room.close(*deeds.DEMOLISHED)


def _read(
    checkpoint: Checkpoint,
    directory: Directory,
    standing: Container[tuple[str, str]],
    deed: built.Deed | None,
) -> Room:
    state = json.loads(checkpoint.snapshot)
    game, charter = state["game"], state["charter"]
    if charter["standing"] and (game, charter["standing"]) not in standing:
        charter.update(standing="", bots=0)  # It lasts until its people have gone.
    if deed:
        charter.update(key=deed.key)
    later = [json.loads(steps) for steps in checkpoint.steps]
    return snapshot.restore(directory.venue(game), state, later, checkpoint.recording, deed)
