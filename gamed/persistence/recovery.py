"""
Brings back the rooms that were live when the daemon last stopped, however it stopped.

A checkpoint that cannot be loaded waits in the database, and is tried again at each start.
"""

import json
from collections.abc import Container

from twisted.logger import Logger

from gamed.rooms import access, snapshot
from gamed.rooms.enforcement import enforce
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room
from protocols.building import Entry
from protocols.refusal import Refusal
from storage import built, checkpoints, matches, rooms, waiting
from storage.checkpoints import Checkpoint
from storage.database import Database
from storage.matches import Match

_log = Logger()


async def restore_rooms(
    database: Database, opener: Opener, standing: Container[tuple[str, str]]
) -> None:
    """`standing` has the game and the name of each room that is still a standing one."""
    seated: dict[int, Room] = {}
    for checkpoint in await database.run(checkpoints.load):
        number = checkpoint.room
        deed = await database.run(built.deed_of, number)
        try:
            room = read(checkpoint, opener, standing, deed)
        except Exception as error:
            cause = cause_of(error)
            await database.run(waiting.add, number, cause)
            _log.error(
                "Room {room} cannot be loaded, and its checkpoint waits: {cause}",
                room=number,
                cause=cause,
            )
            if await database.run(rooms.standing_name, number) in standing:
                await make_way(database, number)
            continue
        if checkpoint.waiting:
            await database.run(waiting.end, number)
        last = None if room.match.terms else await database.run(matches.last_of_room, number)
        _give_up_older_seats(room, seated)
        bring_back(opener, room, last)


def bring_back(opener: Opener, room: Room, last: Match | None) -> None:
    """Opens a room that has been read. `last` is its latest stored match."""
    if not room.match.terms:
        room.match.result = last
    opener.directory.add(room, "Restored")
    if room.deed:
        enforce(room, room.deed)  # It may have changed since the checkpoint.
        room.table.keep_blueprint()
    elif room.charter.built:
        room.close(*access.DEMOLISHED)


def cause_of(error: Exception) -> str:
    return error.detail if isinstance(error, Refusal) else f"{error!r:.1000}"


async def make_way(database: Database, room: int) -> None:
    """Call it before a room is opened afresh under its old id, where a checkpoint may wait."""
    if fresh := await database.run(waiting.make_way, room):
        _log.info("The checkpoint of room {room} now waits as room {fresh}", room=room, fresh=fresh)


def read(
    checkpoint: Checkpoint,
    opener: Opener,
    standing: Container[tuple[str, str]],
    deed: built.Deed | None,
) -> Room:
    state = json.loads(checkpoint.snapshot)
    game, charter = state["game"], state["charter"]
    moved = charter["id"] != checkpoint.room
    if charter["standing"] and (moved or (game, charter["standing"]) not in standing):
        charter.update(standing="", bots=0)  # It lasts until its people have gone.
    if moved and charter["built"]:  # No deed guards the copy, so it is for those who sit there.
        charter.update(built=False, key=access.new_key(Entry.LINK))
    if deed:
        charter.update(key=deed.key)
    charter.update(id=checkpoint.room)
    later = [json.loads(steps) for steps in checkpoint.steps]
    return snapshot.restore(opener.runtimes[game], state, later, checkpoint.recording, deed)


def _give_up_older_seats(room: Room, seated: dict[int, Room]) -> None:
    """While a checkpoint waited, its people may have sat down elsewhere. They did not walk out."""
    for player in filter(None, (seat.player for seat in room.people)):
        if (older := seated.get(player)) and not older.closed:
            older.match.unrate("Not everyone came back after the server restarted.")
            with older.wall():
                older.release(older.seat_of(player))
        seated[player] = room
