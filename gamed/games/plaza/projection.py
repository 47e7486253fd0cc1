"""What viewers see of a room: the whole scene, and frames of what has changed in it."""

from collections.abc import Sequence
from math import ceil

from gamed.games.plaza import messages
from gamed.games.plaza.gesture_messages import Performer, Performing, Seating
from gamed.games.plaza.messages import Frame, Furniture, Kit, Layout, Look, Phase, Pose, Scene
from gamed.games.plaza.room_messages import Theme
from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import KINDS, SEATS, Action, Item, team_number
from gamed.games.plaza.rules.geometry import TICKS_PER_SECOND
from gamed.games.plaza.rules.gestures import Gesture
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.games.plaza.rules.teams import RIVALS
from gamed.games.plaza.rules.world import World
from gamed.games.plaza.workshop_messages import Workshop
from protocols.vocabulary import Event

_KINDS = [
    messages.KindOfItem(
        name, k.width, k.depth, k.height, k.walkable, k.stackable, k.loose, k.opens, [*k.actions]
    )
    for name, k in KINDS.items()
]
_KIND_NUMBERS = {name: number for number, name in enumerate(KINDS)}
_SEATING = Seating(SEATS)


class Projection:
    """It keeps what was last shown, so a scene and the frames after it always add up."""

    def __init__(self, world: World, state: PlazaState) -> None:
        self._world = world
        self._state = state
        self._items: dict[int, Furniture] = {}
        self._kits: dict[int, Kit] = {}
        self._poses: dict[int, Pose] = {}
        self._looks: dict[int, Look] = {}
        self._gestures = self._gestures_now()
        self._layout, self._play = self._layout_now(), self._play_now()
        self.frame([events.ItemChanged(item) for item in world.items.values()])

    def scene(self, actions: list[Action], workshop: Workshop | None = None) -> Scene:
        return Scene(
            self._layout,
            kinds=_KINDS,
            items=list(self._items.values()),
            kits=list(self._kits.values()),
            poses=list(self._poses.values()),
            looks=list(self._looks.values()),
            play=self._play,
            actions=actions,
            workshop=workshop,
        )

    def extras(self) -> list[Event]:
        """What follows a scene."""
        gestures = self.gestures()
        return [Theme(self._state.theme), _SEATING, *([gestures] if gestures.performers else [])]

    def gestures(self) -> Performing:
        shown = self._gestures.items()
        return Performing([Performer(seat, name) for seat, name in shown if seat in self._poses])

    def new_gestures(self) -> Performing | None:
        old, new = self._gestures, self._gestures_now()
        self._gestures = new
        changed = [
            Performer(seat, new.get(seat, Gesture.NONE))
            for seat in old | new
            if old.get(seat) != new.get(seat) and seat in self._poses
        ]
        return Performing(changed) if changed else None

    def frame(self, happened: Sequence[object], only: int | None = None) -> Frame:
        """With `only`, other avatars' changes wait, so that filling a room takes linear time."""
        world = self._world
        avatars = [avatar for seat, avatar in world.avatars.items() if only in (None, seat)]
        touched = {
            e.item.id for e in happened if isinstance(e, events.ItemChanged | events.Removed)
        }
        changed = [world.items[number] for number in sorted(touched & world.items.keys())]
        kits = [Kit(item.id, item.kit) for item in changed if item.kit]
        poses = [pose for pose in map(self._pose, avatars) if pose != self._poses.get(pose.seat)]
        looks = [Look(a.id, a.gender, a.figure, a.worn) for a in avatars if self._looks_new(a)]
        layout, play = self._layout_now(), self._play_now()
        frame = Frame(
            world.state.ticks,
            poses=poses,
            looks=looks,
            gone=[seat for seat in self._poses if seat not in world.avatars],
            items=[*map(_furniture, changed)],
            removed=sorted(n for n in touched if n not in world.items and n in self._items),
            kits=[kit for kit in kits if kit != self._kits.get(kit.gate)],
            layout=layout if layout != self._layout else None,
            play=play if play != self._play else None,
            bursts=[_burst(event) for event in happened if isinstance(event, events.Burst)],
            fired=sorted({event.box.id for event in happened if isinstance(event, events.Fired)}),
        )
        self._items.update({item.id: item for item in frame.items})
        self._kits.update({kit.gate: kit for kit in frame.kits})
        for number in frame.removed:
            del self._items[number]
            self._kits.pop(number, None)
        for seat in frame.gone:
            del self._poses[seat], self._looks[seat]
        self._poses.update({pose.seat: pose for pose in poses})
        self._looks.update({look.seat: look for look in looks})
        self._layout, self._play = layout, play
        return frame

    def _looks_new(self, avatar: Avatar) -> bool:
        if (shown := self._looks.get(avatar.id)) is None:
            return True
        return (shown.gender, shown.figure, shown.worn) != (
            avatar.gender,
            avatar.figure,
            avatar.worn,
        )

    def _pose(self, avatar: Avatar) -> Pose:
        (x, y), z = avatar.tile, self._world.floor.footing(avatar.tile)
        team = team_number(self._state.teams.members.get(avatar.id))
        return Pose(avatar.id, x, y, z, avatar.direction, avatar.effect, team)

    def _gestures_now(self) -> dict[int, Gesture]:
        return {seat: act.gesture for seat, act in self._state.acts.items()}

    def _layout_now(self) -> Layout:
        return Layout(self._state.world.plan, *self._state.world.door)

    def _play_now(self) -> messages.Play:
        countdown, teams, battle = self._state.countdown, self._state.teams, self._state.battle
        phase, seconds = Phase.IDLE, countdown.seconds_left
        if countdown.running and countdown.lead_in_ticks:
            phase, seconds = Phase.LEAD_IN, ceil(countdown.lead_in_ticks / TICKS_PER_SECOND)
        elif countdown.under_way:
            phase = Phase.RUNNING if countdown.running else Phase.PAUSED
        present = {*teams.members.values(), *teams.scores}
        return messages.Play(
            phase,
            seconds,
            [messages.Side(team, teams.scores.get(team, 0)) for team in RIVALS if team in present],
            [
                messages.Fighter(
                    seat,
                    f.lives,
                    f.snowballs,
                    f.reach,
                    f.rays,
                    f.frozen_ticks > 0,
                    f.shield_ticks > 0,
                )
                for seat, f in battle.fighters.items()
            ],
            [
                messages.Snowball(s.thrower, s.tile.x, s.tile.y, s.reach, s.rays, s.fuse_ticks)
                for s in battle.snowballs
            ],
        )


def _furniture(item: Item) -> Furniture:
    kind, (x, y) = _KIND_NUMBERS[item.kind], item.tile
    return Furniture(item.id, kind, x, y, item.z, item.layer, item.rotation, item.state)


def _burst(event: events.Burst) -> messages.Burst:
    return messages.Burst(event.thrower, [messages.Spot(*tile) for tile in event.tiles], event.hit)
