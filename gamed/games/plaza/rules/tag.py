"""Tag. IceTag, Rollerskate and Bunnyrun are this one mechanism, with no score and no end."""

from dataclasses import dataclass, field

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.geometry import TICKS_PER_SECOND
from gamed.games.plaza.rules.world import World

FLASH_SECONDS = 1.5
CREDIT_TICKS = 60 * TICKS_PER_SECOND


@dataclass(frozen=True)
class Variant:
    """Effect ids are given for male, then female. `achievement` is earned by the minute."""

    name: str
    player_effects: tuple[int, int]
    tagger_effects: tuple[int, int]
    achievement: str | None


VARIANTS = (
    Variant("icetag", (38, 39), (45, 46), "ice_minutes"),
    Variant("rollerskate", (55, 56), (57, 58), "roller_minutes"),
    Variant("bunnyrun", (0, 0), (68, 68), None),
)


@dataclass
class Arena:
    players: set[int] = field(default_factory=set)
    newcomers: set[int] = field(default_factory=set)  # Those who entered since the last tick.
    tagger: int | None = None


class Tag:
    def __init__(self, world: World, variant: Variant, arena: Arena) -> None:
        self._world = world
        self._variant = variant
        self._arena = arena
        self._field = f"{variant.name}_field"
        self._pole = f"{variant.name}_pole"
        world.subscribe(events.WalkedOn, self._walked_on)
        world.subscribe(events.WalkedOff, self._walked_off)
        world.subscribe(events.Left, lambda event: self._leave(event.avatar))
        world.subscribe(events.Dressed, lambda event: self._show_effects())
        world.subscribe(events.MovesDone, self._pass_tag)
        world.subscribe(events.Ticked, self._credit_minute)
        world.subscribe(events.AlarmRang, self._stop_flashing)

    def _walked_on(self, event: events.WalkedOn) -> None:
        arena, avatar = self._arena, event.avatar
        if event.item.kind == self._field and avatar.id not in arena.players:
            arena.players.add(avatar.id)
            arena.newcomers.add(avatar.id)
            self._appoint(avatar.id if arena.tagger is None else arena.tagger)

    def _walked_off(self, event: events.WalkedOff) -> None:
        now_on = self._world.underfoot(event.avatar)
        if now_on is None or now_on.kind != self._field:
            self._leave(event.avatar)

    def _leave(self, avatar: Avatar) -> None:
        arena = self._arena
        if avatar.id in arena.players:
            arena.players.remove(avatar.id)
            avatar.show(self._variant.name, 0)
            if arena.tagger == avatar.id:
                self._replace_tagger(min(self._present or arena.players, default=None))

    @property
    def _present(self) -> list[int]:
        """Those who are away keep their places, but take no part."""
        return sorted(one for one in self._arena.players if not self._world.avatars[one].away)

    def _replace_tagger(self, tagger: int | None) -> None:
        self._appoint(tagger)
        if tagger is not None:
            self._world.publish(events.TaggerReplaced(self._variant.name, tagger))

    def _pass_tag(self, _: events.MovesDone) -> None:
        arena, world = self._arena, self._world
        if (tagger := arena.tagger) is not None and (present := self._present):
            if tagger not in present:
                self._replace_tagger(present[0])
            elif met := [player for player in present if self._just_met(tagger, player)]:
                self._appoint(min(met))
                world.publish(events.Tagged(self._variant.name, tagger, min(met)))
                for pole in world.of_kind(self._pole):
                    world.set_state(pole, 1)
                    world.publish(events.AlarmSet(pole, FLASH_SECONDS))
        arena.newcomers.clear()

    def _just_met(self, one_id: int, other_id: int) -> bool:
        one, other = self._world.avatars[one_id], self._world.avatars[other_id]
        both_were_here = self._arena.newcomers.isdisjoint((one_id, other_id))
        were_adjacent = both_were_here and one.previous.distance(other.previous) == 1
        return one.tile.distance(other.tile) == 1 and not were_adjacent

    def _appoint(self, tagger: int | None) -> None:
        self._arena.tagger = tagger
        self._show_effects()

    def _show_effects(self) -> None:
        variant = self._variant
        for player in self._arena.players:
            avatar = self._world.avatars[player]
            is_tagger = player == self._arena.tagger
            male, female = variant.tagger_effects if is_tagger else variant.player_effects
            avatar.show(variant.name, male if avatar.gender is Gender.MALE else female)

    def _credit_minute(self, event: events.Ticked) -> None:
        if self._variant.achievement and event.count % CREDIT_TICKS == 0:
            for player in self._present:
                self._world.publish(events.Earned(player, self._variant.achievement))

    def _stop_flashing(self, event: events.AlarmRang) -> None:
        if event.item.kind == self._pole:
            self._world.set_state(event.item, 0)
