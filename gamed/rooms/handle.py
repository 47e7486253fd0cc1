"""The handle of a room in this process."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

from twisted.internet.defer import Deferred, maybeDeferred
from zope.interface import implementer

from gamed.audience import SPECTATOR
from gamed.host import Json
from gamed.rooms import access, chat, putting_out, sides, tap
from gamed.rooms.audience import Member
from gamed.rooms.name_change import rename
from gamed.rooms.room import Room
from gamed.rooms.seams import Arrival, Ending, Entrant, IRoomHandle, IViewer, Progress
from gamed.table import Seat
from protocols.inputs import Shortcut
from protocols.refusal import Refusal
from protocols.vocabulary import type_of


@implementer(IRoomHandle)
class LocalHandle:
    """Calls the room at once, inside its wall."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._decode = room.game.vocabulary.decode_command

    def command(self, visit: int, payload: bytes) -> None:
        room = self._room
        if (member := room.audience.members.get(visit)) is None:
            return
        try:
            command = self._decode(payload)
            if (seat := room.seats.get(member.seat)) is None:
                raise Refusal("spectating", "Take a seat to play.")
            if room.restore_wait:
                raise Refusal("paused", "The match is paused.")
            room.play(seat, command)
        except Refusal as refusal:
            member.viewer.refused(type_of(payload), refusal.reason, refusal.detail)
        except Exception:
            room.wall.fail()

    def shortcut(self, visit: int) -> Shortcut | None:
        room, members = self._room, self._room.audience.members
        if room.game.input and visit in members and not room.restore_wait:
            seat = room.seats.get(members[visit].seat)
            return Shortcut(room.inputs_of(seat), visit, members) if seat else None
        return None

    def enter(self, arrival: Arrival, viewer: IViewer) -> Deferred[None]:
        return self._ask(_enter, arrival, viewer)

    def rejoin(self, visit: int, successor: int, viewer: IViewer) -> Deferred[bool]:
        return self._ask(_rejoin, visit, successor, viewer)

    def seat(self, entrants: Sequence[Entrant]) -> Deferred[None]:
        return self._tell(Room.seat_together, entrants)

    def add_to_side(self, side: int, player: int) -> Deferred[None]:
        return self._tell(_add_to_side, side, player)

    def leave(self, visit: int) -> Deferred[None]:
        return self._tell(_if_there, visit, Room.leave)

    def drop(self, visit: int) -> Deferred[None]:
        return self._tell(_if_there, visit, Room.drop)

    def release(self, player: int) -> Deferred[None]:
        return self._tell(_release, player)

    def say(self, visit: int, text: str, to_team: bool, line: int) -> Deferred[list[int] | None]:
        return self._ask(_if_there, visit, partial(chat.say, text=text, to_team=to_team, line=line))

    def put_out(self, visit: int, folded_name: str) -> Deferred[None]:
        return self._ask(_if_there, visit, partial(putting_out.put_out, folded_name=folded_name))

    def follow_block(self, blocker: int, player: int) -> Deferred[None]:
        return self._tell(putting_out.follow_block, blocker, player)

    def rename(self, player: int, name: str) -> Deferred[None]:
        return self._tell(rename, player, name)

    def wish_rematch(self, player: int, speakers: dict[int, list[str]]) -> Deferred[list[str]]:
        return self._ask(lambda room: room.match.wish_rematch(_seat(room, player), speakers))

    def end_match(self, player: int, command: Ending) -> Deferred[None]:
        return self._ask(_end_match, player, command)

    def upload(self, player: int, name: str, content: bytes) -> Deferred[None]:
        return self._call(_await, lambda room: _upload(room, player, name, content))

    def download(self, player: int) -> Deferred[bytes]:
        return self._call(_await, lambda room: room.logic.download(_seat(room, player)))

    def state(self, key: str) -> Deferred[Json]:
        return self._ask(_state, key)

    def progress(self) -> Deferred[Progress | None]:
        return self._ask(lambda room: room.fixture.progress())

    def tap(self, viewer: IViewer | None) -> Deferred[list[bytes]]:
        return self._ask(tap.attach, viewer)

    def let_watch(self, player: int | None) -> Deferred[str]:
        return self._ask(_let_watch, player)

    def ping(self) -> Deferred[None]:
        return self._call(lambda room: None)

    def close(self, reason: str, detail: str) -> Deferred[None]:
        return self._call(Room.close, reason, detail)

    def _tell(self, work: Callable[..., None], *args: object) -> Deferred[None]:
        """For what cannot be refused, and need not be done in a room that has closed."""

        def inside(room: Room) -> None:
            if not room.closed:
                with room.wall():
                    work(room, *args)

        return self._call(inside)

    def _ask(self, work: Callable[..., Any], *args: object) -> Deferred[Any]:
        def inside(room: Room) -> Any:
            if not room.closed:
                with room.wall(allow=Refusal):
                    return work(room, *args)
            raise _has_closed()

        return self._call(inside)

    def _call(self, work: Callable[..., Any], *args: object) -> Deferred[Any]:
        return maybeDeferred(work, self._room, *args)


async def _await(room: Room, work: Callable[[Room], Any]) -> Any:
    if not room.closed:
        with room.wall(allow=Refusal):
            answer = await work(room)
    if room.closed:
        raise _has_closed()
    return answer


def _enter(room: Room, arrival: Arrival, viewer: IViewer) -> None:
    player, seat = arrival.entrant.id, room.seat_of(arrival.entrant.id)
    if arrival.resuming and not seat:
        raise Refusal("no_room", "Your seat is no longer held.")
    if not arrival.resuming:
        paired = room.charter.fixture and room.charter.side_of_player(player) is not None
        overseeing = arrival.spectate and arrival.entrant.staff and player in room.overseers
        if not (paired or overseeing):
            access.check_entry(room, player, arrival.key)
            room.hosting.check_entry(arrival)
        if arrival.spectate and (paired or not overseeing):
            tap.check_not_delayed(room)
        if room.audience.of(player) and arrival.spectate != bool(seat):
            raise Refusal("out_of_turn", "You are already there.")
        if not arrival.spectate and (want := arrival.unplayable.get(room.runtime.game.name)):
            raise Refusal("device", f"{want}, which your device lacks.")
        if arrival.spectate or not seat:
            room.seating.check_space(player, arrival.spectate)
    rename(room, player, arrival.entrant.name)  # A checkpoint may be older than their name.
    room.enter(arrival, viewer)


def _rejoin(room: Room, visit: int, successor: int, viewer: IViewer) -> bool:
    if old := room.audience.members.get(visit):
        room.audience.remove(old)
        member = room.audience.members[successor] = Member(successor, old.entrant, viewer, old.seat)
        room.audience.send_view(member)
        room.match.announce_to(member)
    return old is not None


def _add_to_side(room: Room, side: int, player: int) -> None:
    if room.charter.side_of_player(player) is None:
        room.charter = sides.with_player(room.charter, side, player)
        room.settle()


def _if_there(room: Room, visit: int, work: Callable[[Room, Member], Any]) -> Any:
    member = room.audience.members.get(visit)
    return work(room, member) if member else None


def _release(room: Room, player: int) -> None:
    if (seat := room.seat_of(player)) and seat.away:
        room.release(seat)


def _upload(room: Room, player: int, name: str, content: bytes) -> Awaitable[None]:
    room.table.check_not_muted(seat := _seat(room, player))  # Any file may hold words.
    return room.logic.upload(seat, name, content)


def _let_watch(room: Room, player: int | None) -> str:
    if player:
        room.overseers.add(player)
    return room.deed.key if room.deed else room.charter.key


def _end_match(room: Room, player: int, command: Ending) -> None:
    if room.restore_wait:
        raise Refusal("paused", "The match is paused.")
    room.exits.ask(_seat(room, player), command)


def _state(room: Room, key: str) -> Json:
    access.check_key(key, room.charter.key)
    tap.check_not_delayed(room)
    return room.game.state_json(room.view(SPECTATOR))


def _seat(room: Room, player: int) -> Seat:
    if (seat := room.seat_of(player)) is None:
        raise access.no_seat()
    return seat


def _has_closed() -> Refusal:
    return Refusal("no_room", "That room has closed.")
