"""A room's move to another process, played within one rig."""

from types import SimpleNamespace

from gamed.rooms.handle import LocalHandle
from storage import built, checkpoints, matches
from storage.owners import Arrived
from tests.rig import result_of


def let_go(rig, room):
    """Commands are lost until it is taken up: between nodes, a route would hold them."""
    viewers = {member.visit: member.viewer for member in room.audience}
    handle = rig.directory._handles[room.charter.id]
    parcel = result_of(rig.core.rooms.handover.let_go(room, None))
    return SimpleNamespace(room=room, parcel=parcel, find=viewers.get, handle=handle)


def take_up(rig, parked):
    db, number, handover = rig.database.connection, parked.room.charter.id, rig.core.rooms.handover
    (stored,), last = checkpoints.load(db, number), matches.last_of_room(db, number)
    room = handover.read(Arrived(stored, "", built.deed_of(db, number), last, []), parked.parcel)
    LocalHandle.__init__(parked.handle, room)
    handover.take_up(room, parked.parcel, parked)
    rig.directory._handles[number] = parked.handle  # For the next move.
    return room
