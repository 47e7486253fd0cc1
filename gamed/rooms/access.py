"""Who may be in a built room, and what those who are there are told of it."""

import secrets
from dataclasses import replace
from typing import TYPE_CHECKING

from gamed.audience import Viewer
from protocols import building
from protocols.building import Entry, Trust
from protocols.refusal import Refusal
from protocols.vocabulary import Packet
from storage.built import Deed, Friend

if TYPE_CHECKING:
    from gamed.rooms.room import Room

FRIENDS_ONLY = "friends_only", "Only its owner's friends may be in that room."
DEMOLISHED = "demolished", "The room has been deleted."


def new_key(entry: str) -> str:
    return "" if entry == Entry.EVERYONE else secrets.token_urlsafe(16)


def shuts_out(deed: Deed, player: int | None) -> bool:
    return deed.entry == Entry.FRIENDS and not deed.knows(player)


def check_entry(deed: Deed, player: int, key: str) -> None:
    """Without its key, a room that is not for everyone looks like no room at all."""
    if not deed.knows(player):
        check_key(key, deed.key)
    if shuts_out(deed, player):
        raise Refusal(*FRIENDS_ONLY)


def check_key(key: str, lock: str) -> None:
    if lock and not secrets.compare_digest(key.encode(), lock.encode()):
        raise no_such_room()


def no_such_room() -> Refusal:
    return Refusal("no_room", "That room has closed, or the link is not whole.")


def entrust(room: "Room", deed: Deed, player: int, friend: Friend | None) -> None:
    built_before = deed.lets_build(player)
    if friend:
        deed.friends[player] = friend
    else:
        deed.friends.pop(player, None)
    enforce(room, deed)
    with room.contained():
        for viewer in room.audience:
            if viewer.player_id == player and deed.lets_build(player) != built_before:
                room.audience.send_view(viewer)


def enforce(room: "Room", deed: Deed) -> None:
    """Puts out those whom it does not admit, and shows it to the rest."""
    if room.charter.key and not deed.key:
        room.match.result = None  # What was played in private stays so.
    room.charter = replace(room.charter, key=deed.key)
    for viewer in room.audience:
        if shuts_out(deed, viewer.player_id):
            room.leave(viewer)
            viewer.evicted(*FRIENDS_ONLY)
    for seat in room.people:
        if seat.player and shuts_out(deed, seat.player):
            room.release(seat.player)
    room.table.renamed()


def show_deed(room: "Room", viewers: list[Viewer]) -> None:
    if (deed := room.deed) is None:
        return
    friends = [
        building.Friend(name, Trust.BUILDER if builder else Trust.GUEST)
        for name, builder in sorted(deed.friends.values())
    ]
    for viewer in viewers:
        yours, entry = viewer.player_id == deed.owner, Entry(deed.entry)
        shown = friends if yours else []
        viewer.send(
            Packet(building.Deed(room.logic.name, deed.owner_name, yours, entry, deed.key, shown))
        )
