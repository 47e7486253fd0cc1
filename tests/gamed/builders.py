"""Players who build rooms on the rig."""

from gamed.games.plaza.workshop_messages import Place
from protocols.building import BrowseBuilt, Build, BuiltRooms, Entry
from protocols.lobby import Option
from protocols.messages import Entered, Leave
from tests.rig import state_of


def order(name="Den", entry=Entry.EVERYONE, layout="empty"):
    return Build("plaza", name, entry, [Option("room", layout)])


def build(visitor, *how, **more):
    """The id of their new room."""
    assert visitor.do(order(*how, **more)) == ""
    return visitor.last(Entered).room


def place_ball(x=3):
    return Place("football", x, 3, x, 3, 0)


def balls_in(rig, room):
    items = state_of(rig.directory.rooms[room])["items"]
    return sum(item["kind"] == "football" for item in items)


def unload(rig, room, *visitors):
    for visitor in visitors:
        visitor.do(Leave())
    rig.advance(rig.settings.limits.empty_room_seconds)
    assert room not in rig.directory.rooms


def listed(visitor, page=0):
    """The names of their own rooms, of those shared with them, and of the others."""
    visitor.do(BrowseBuilt(page))
    rooms = visitor.last(BuiltRooms)
    return [[room.name for room in part] for part in (rooms.own, rooms.shared, rooms.others)]
