"""Who may enter a room: its key, a built room's deed, and what viewers are told of that."""

import secrets
from collections.abc import Iterable

from gamed.rooms.audience import Member
from gamed.rooms.state import RoomState
from protocols import building
from protocols.building import Entry, Trust
from protocols.refusal import Refusal
from protocols.vocabulary import Packet
from storage.built import Deed

FRIENDS_ONLY = "friends_only", "Only its owner's friends may be in that room."
DEMOLISHED = "demolished", "The room has been deleted."


def new_key(entry: str) -> str:
    return "" if entry == Entry.EVERYONE else secrets.token_urlsafe(16)


def shuts_out(deed: Deed, player: int | None) -> bool:
    return deed.entry == Entry.FRIENDS and not deed.knows(player)


def check_entry(room: RoomState, player: int, key: str) -> None:
    if room.deed:
        check_deed(room.deed, player, key)
    else:
        check_key(key, room.charter.key)


def check_deed(deed: Deed, player: int, key: str) -> None:
    if not deed.knows(player):
        check_key(key, deed.key)
    if shuts_out(deed, player):
        raise Refusal(*FRIENDS_ONLY)


def fits(key: str, lock: str) -> bool:
    return not lock or secrets.compare_digest(key.encode(), lock.encode())


def check_key(key: str, lock: str) -> None:
    """Without its key, a private room looks like no room at all."""
    if not fits(key, lock):
        raise no_such_room()


def no_such_room() -> Refusal:
    return Refusal("no_room", "That room has closed, or the link is not whole.")


def no_seat() -> Refusal:
    return Refusal("no_room", "You have no seat in that room.")


def show_deed(room: RoomState, members: Iterable[Member]) -> None:
    if (deed := room.deed) is None:
        return
    friends = [
        building.Friend(name, Trust.BUILDER if builder else Trust.GUEST)
        for name, builder in sorted(deed.friends.values())
    ]
    for member in members:
        yours, entry = member.entrant.id == deed.owner, Entry(deed.entry)
        shown = friends if yours else []
        member.viewer.send(
            Packet(building.Deed(room.logic.name, deed.owner_name, yours, entry, deed.key, shown))
        )
