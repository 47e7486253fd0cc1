"""A fixture's way out to a tournament's screens, and the delay that keeps other viewers away."""

from dataclasses import replace

from gamed.audience import SPECTATOR
from gamed.rooms.room import Room
from gamed.rooms.seams import IViewer
from protocols.refusal import Refusal
from protocols.vocabulary import encode


def attach(room: Room, viewer: IViewer | None) -> list[bytes]:
    """Gives what a spectator who entered now would get, without the room's key."""
    room.audience.tap = viewer
    if viewer is None:
        return []
    entered = replace(room.entered(SPECTATOR), key="")
    events = [entered, room.roster(), *room.whole_view(SPECTATOR), *room.match.news()]
    return [encode(event) for event in events]


def check_not_delayed(room: Room) -> None:
    if (fixture := room.charter.fixture) and (seconds := fixture.delay_seconds):
        detail = f"This match is shown {seconds} seconds late, on its tournament's big screen."
        raise Refusal("delayed", detail)
