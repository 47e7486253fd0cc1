"""A room's avatars, as a Habbo client is told of them. An avatar's unit is its seat."""

from collections.abc import Iterator, Mapping

from gamed.games.plaza.habbo import gestures, spelling
from gamed.games.plaza.messages import Look, Pose
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.rules.gestures import Gesture
from protocols.habbo import room as packets
from protocols.messages import Occupant
from protocols.vocabulary import Event

_HUMAN = 1
_ON_THE_FLOOR = "sit 0.5 1/"  # The 1 lets a client offer to stand up.
_OTHER_USERS = 2**30  # A player knows no id but their own, so the rest are made from seats.


class Crowd:
    def __init__(self, user: int, seat: int) -> None:
        self.rights = 0
        self._user = user
        self._seat = seat
        self._shown: dict[int, tuple[Pose, Look]] = {}
        self._walking: set[int] = set()
        self._gestures: dict[int, str] = {}

    def changes(self, room: Mirror, names: Mapping[int, Occupant], tick: bool) -> Iterator[Event]:
        """A newcomer waits for the roster to name them. A walk ends with a `tick` and no step."""
        old = self._shown
        new = self._shown = {s: (p, room.looks[s]) for s, p in room.poses.items() if s in names}
        yield from (packets.AvatarLeft(str(seat)) for seat in old if seat not in new)
        self._walking &= new.keys()
        if arrivals := [self._avatar(names[seat], *new[seat]) for seat in new if seat not in old]:
            yield packets.Avatars(arrivals)
        steps = (self._step(room, old[s][0] if s in old else None, new[s][0], tick) for s in new)
        if statuses := [status for status in steps if status]:
            yield packets.Statuses(statuses)
        for seat, (pose, look) in new.items():
            yield from self._appearance(names[seat], old.get(seat), pose, look)
        before, now = self._gestures, {s: name for s, name in room.gestures.items() if s in new}
        self._gestures = now
        for seat in (seat for seat in before | now if seat in new):
            yield from gestures.change(seat, before.get(seat, ""), now.get(seat, ""))

    def own_status(self, room: Mirror) -> Event:
        pose, _ = self._shown[self._seat]
        return packets.Statuses([self._status(room, pose, pose)])

    def _avatar(self, occupant: Occupant, pose: Pose, look: Look) -> packets.Avatar:
        return packets.Avatar(
            self._user if pose.seat == self._seat else _OTHER_USERS + pose.seat,
            spelling.shown_name(occupant),
            _motto(occupant),
            look.worn,
            pose.seat,
            pose.x,
            pose.y,
            spelling.height(pose.z),
            pose.direction,
            _HUMAN,
            spelling.letter(look.gender),
        )

    def _step(self, room: Mirror, old: Pose | None, new: Pose, tick: bool) -> packets.Status | None:
        if old and tile_of(old).distance(tile_of(new)) == 1:
            self._walking.add(new.seat)
            return self._status(room, old, new)
        moved = old is None or (old.x, old.y, old.z) != (new.x, new.y, new.z)
        turned = old and old.direction != new.direction
        was, now = self._gestures.get(new.seat), room.gestures.get(new.seat)
        sat_or_rose = was != now and Gesture.SIT in (was, now)
        if moved or (tick if new.seat in self._walking else turned or sat_or_rose):
            self._walking.discard(new.seat)
            return self._status(room, new, new)
        return None

    def _status(self, room: Mirror, start: Pose, end: Pose) -> packets.Status:
        """It holds numbers alone, so no player's text can break it."""
        parts = [f"flatctrl {self.rights}/"] if end.seat == self._seat and self.rights else []
        if start is not end:
            parts.append(f"mv {end.x},{end.y},{_ground(room, end)}/")
        elif seat := room.floor.seat(tile_of(end)):
            parts.append(f"sit {spelling.height(seat.traits.seat)}/")
        elif room.gestures.get(end.seat) == Gesture.SIT:
            parts.append(_ON_THE_FLOOR)
        z, way = _ground(room, start), end.direction
        return packets.Status(end.seat, start.x, start.y, z, way, way, "/" + "".join(parts))

    def _appearance(
        self, occupant: Occupant, old: tuple[Pose, Look] | None, pose: Pose, look: Look
    ) -> Iterator[Event]:
        gender = spelling.letter(look.gender)
        if pose.effect != (old[0].effect if old else 0):
            yield packets.Effect(pose.seat, pose.effect)
        if old and look != old[1]:
            yield packets.Figure(pose.seat, look.worn, gender, _motto(occupant))
        if pose.seat == self._seat:
            if not old or (look.figure, look.gender) != (old[1].figure, old[1].gender):
                yield packets.OwnFigure(look.figure, gender)
            if _playing(pose) != bool(old and _playing(old[0])):
                yield packets.Playing(_playing(pose))


def _ground(room: Mirror, pose: Pose) -> str:
    """A client adds a seat's height by itself."""
    seat = room.floor.seat(tile_of(pose))
    return spelling.height(seat.z if seat else pose.z)


def _playing(pose: Pose) -> bool:
    return bool(pose.team or pose.effect)


def _motto(occupant: Occupant) -> str:
    return "A bot" if occupant.bot else ""
