"""Everyone who is connected to a room, seated or watching, and what each is sent."""

from collections.abc import Callable, Container, Iterator

from gamed.audience import REPLAY, SPECTATOR
from gamed.rooms.recorder import Recorder
from gamed.rooms.seams import Entrant, IViewer
from protocols.transport.lane import Lane
from protocols.vocabulary import Event, Packet, encode


class Member:
    """One of the audience. They are `stale` from missing a frame until they get their view."""

    def __init__(self, visit: int, entrant: Entrant, viewer: IViewer, seat: int) -> None:
        self.visit = visit
        self.entrant = entrant
        self.viewer = viewer
        self.seat = seat
        self.stale = False
        self._lane: Lane | None = viewer.lane

    def lane(self) -> Lane | None:
        """None once they have gone elsewhere, which the room may be yet to hear."""
        lane = self._lane
        return lane if lane is not None and lane.visit == self.visit else None

    def send_at_once(self, payload: bytes) -> bool:
        """Says whether their lane took it."""
        lane = self.lane()
        return lane is not None and lane.send(payload)

    def release_lane(self) -> None:
        if (lane := self.lane()) is not None:
            lane.release()


class Audience:
    """
    A room's viewers. `members` are by their visits. The recording is one more who is sent things,
    and so is the `tap`, which gets what a spectator does, but no chat.
    """

    def __init__(self, view: Callable[[int], list[Event]]) -> None:
        self.members: dict[int, Member] = {}
        self.recorder: Recorder | None = None
        self.tap: IViewer | None = None
        self._view = view

    def __iter__(self) -> Iterator[Member]:
        return iter(list(self.members.values()))

    def __len__(self) -> int:
        return len(self.members)

    @property
    def spectators(self) -> int:
        return sum(member.seat == SPECTATOR for member in self.members.values())

    def of(self, player: int) -> Member | None:
        return next((one for one in self.members.values() if one.entrant.id == player), None)

    def remove(self, member: Member) -> None:
        self.members.pop(member.visit, None)
        member.release_lane()

    def read_lanes(self) -> None:
        """What is read may be any message, and so may change the room."""
        for member in list(self.members.values()):
            if (lane := member.lane()) is not None and member.visit in self.members:
                lane.read()

    def release_lanes(self) -> None:
        for member in self.members.values():
            member.release_lane()

    def send(self, event: Event, seats: Container[int] | None = None) -> None:
        """To those seats, or to everyone. It is never skipped."""
        packet = Packet(event)
        for member in self.members.values():
            wanted = seats is None or member.seat in seats
            if wanted and not member.send_at_once(packet.payload):
                member.viewer.send(packet)
        if self.tap and (seats is None or SPECTATOR in seats):
            self.tap.send(packet)
        if self.recorder and (seats is None or REPLAY in seats):
            self.recorder.send(packet.payload)

    def send_unrecorded(self, event: Event) -> None:
        """To everyone who is here now, and not to the recording."""
        packet = Packet(event)
        for member in self.members.values():
            member.viewer.send(packet)
        if self.tap:
            self.tap.send(packet)

    def send_chat(self, line: Event, speaker: int, seats: Container[int] | None) -> list[int]:
        """To those seats, or to everyone, and never to the recording. Gives those players."""
        packet = Packet(line)
        members = [one for one in self.members.values() if seats is None or one.seat in seats]
        for member in members:
            member.viewer.hear(speaker, packet)
        return [member.entrant.id for member in members]

    def send_frame(self, frame: Event | bytes) -> None:
        """To everyone who is not behind. The others get their whole view once they catch up."""
        payload: bytes = frame if isinstance(frame, bytes) else encode(frame)
        for member in self.members.values():
            self._send_frame(member, payload)
        if self.tap:
            self.tap.send(Packet(payload))
        if self.recorder:
            self.recorder.send(payload)

    def send_frames(self, payload_of: Callable[[int], bytes], replay: Event | None) -> None:
        """The same, with a frame for each seat."""
        for member in self.members.values():
            self._send_frame(member, payload_of(member.seat))
        if self.tap:
            self.tap.send(Packet(payload_of(SPECTATOR)))
        if self.recorder:
            self.recorder.send(payload_of(SPECTATOR) if replay is None else encode(replay))

    def send_view(self, member: Member) -> None:
        member.stale = False
        for event in self._view(member.seat):
            member.viewer.send(Packet(event))

    def _send_frame(self, member: Member, payload: bytes) -> None:
        if not member.stale and member.send_at_once(payload):
            return
        if member.viewer.congested:
            member.stale = True
        elif member.stale:
            self.send_view(member)
        else:
            member.viewer.send(Packet(payload))
