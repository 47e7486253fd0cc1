"""Freeze: teams throw snowballs that break blocks, and freeze whoever is caught in the burst."""

from dataclasses import dataclass, field

from gamed.games.plaza.rules import events, snowballs
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import Action, team_number
from gamed.games.plaza.rules.snowballs import BLOCK, BROKEN, FROZEN_TICKS, HIDDEN, Fighter, Snowball
from gamed.games.plaza.rules.teams import Teams
from gamed.games.plaza.rules.timer import Countdown
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal

EXIT = "freeze_exit"
HIT_POINTS, BLOCK_POINTS, UPGRADE_POINTS = 10, 1, 3
UPGRADE_CHANCE = 1 / 3

FROZEN_EFFECT = 12
_SHIELD_EFFECT = 48  # Add the team's number.


@dataclass
class Battle:
    fighters: dict[int, Fighter] = field(default_factory=dict)  # Those with no lives too.
    snowballs: list[Snowball] = field(default_factory=list)
    rivalry: bool = False  # It began with several teams.
    colours: dict[int, str] = field(default_factory=dict)  # Of the fighters, if teams are fixed.
    bench: dict[str, list[Fighter]] = field(default_factory=dict)  # Of those who left such a team.


class Freeze:
    def __init__(self, world: World, teams: Teams, countdown: Countdown, battle: Battle) -> None:
        self._world = world
        self._teams = teams
        self._countdown = countdown
        self._battle = battle
        self._fighters = battle.fighters
        world.subscribe(events.TimerBegan, self._begin)
        world.subscribe(events.Used, self._throw)
        world.subscribe(events.WalkedOn, self._collect)
        world.subscribe(events.MovesDone, self._play_tick)
        world.subscribe(events.ChangedTeam, self._change_team)
        world.subscribe(events.TimerReset, lambda event: self._clear())
        world.subscribe(events.MatchFinished, self._finish)

    def _begin(self, _: events.TimerBegan) -> None:
        world, members = self._world, self._teams.members
        if not world.floor.showing(snowballs.TILE):
            return
        occupied = world.occupied()
        for block in world.of_kind(BLOCK):
            world.set_state(block, BROKEN if block.tile in occupied else 0)
        self._fighters.update({member: Fighter() for member in members})
        self._battle.colours = dict(members) if self._teams.fixed else {}
        self._battle.bench = {}
        self._battle.rivalry = len(set(members.values())) > 1

    def _in_play(self, avatar: Avatar) -> Fighter | None:
        fighter = self._fighters.get(avatar.id)
        return fighter if fighter and fighter.lives and self._countdown.playing else None

    def _throw(self, event: events.Used) -> None:
        if event.action is not Action.THROW:
            return
        avatar, tile, flying = event.avatar, event.item.tile, self._battle.snowballs
        if not (fighter := self._in_play(avatar)):
            raise Refusal("out_of_play", "Only those who are playing can throw.")
        if avatar.frozen:
            raise Refusal("frozen", "You are frozen.")
        if avatar.tile.distance(tile) > 1:
            raise Refusal("too_far", "Throw at your own tile, or one next to it.")
        if sum(snowball.thrower == avatar.id for snowball in flying) >= fighter.snowballs:
            raise Refusal("no_snowball", "Wait for your snowball to burst.")
        self._world.face(avatar, tile)
        flying.append(Snowball(avatar.id, tile, fighter.reach, fighter.rays))

    def _collect(self, event: events.WalkedOn) -> None:
        avatar, block = event.avatar, event.item
        fighter, upgrade = self._in_play(avatar), HIDDEN.get(block.state)
        if block.kind == BLOCK and upgrade and fighter:
            fighter.take(upgrade)
            self._world.set_state(block, BROKEN)
            self._world.publish(events.Upgraded(avatar.id, upgrade))
            self._teams.give(avatar.id, UPGRADE_POINTS)

    def _play_tick(self, _: events.MovesDone) -> None:
        battle, world = self._battle, self._world
        if not self._countdown.playing:
            return
        for snowball in battle.snowballs:
            snowball.fuse_ticks -= 1
        due = [snowball for snowball in battle.snowballs if not snowball.fuse_ticks]
        battle.snowballs = [snowball for snowball in battle.snowballs if snowball.fuse_ticks]
        for fighter in self._fighters.values():
            fighter.frozen_ticks = max(0, fighter.frozen_ticks - 1)
            fighter.shield_ticks = max(0, fighter.shield_ticks - 1)
        for snowball in due:
            self._burst(snowball)
        for member, fighter in self._fighters.items():
            self._show(world.avatars[member], fighter)
        left = {self._teams.members[member] for member, f in self._fighters.items() if f.lives}
        if battle.rivalry and len(left) <= 1:
            world.publish(events.Decided(*left))

    def _burst(self, snowball: Snowball) -> None:
        world, thrower = self._world, snowball.thrower
        tiles = snowballs.blast(world.floor, snowball.tile, snowball.reach, snowball.rays)
        for block in filter(None, map(world.floor.top, tiles)):
            if block.kind == BLOCK and not block.open:
                hides = world.random.random() < UPGRADE_CHANCE
                world.set_state(block, world.random.choice(list(HIDDEN)) if hides else BROKEN)
                self._teams.give(thrower, BLOCK_POINTS)
        reached = set(tiles)
        hit = [
            member
            for member, fighter in self._fighters.items()
            if world.avatars[member].tile in reached and member != thrower
            if fighter.lives and not (fighter.frozen_ticks or fighter.shield_ticks)
        ]
        world.publish(events.Burst(thrower, tiles, hit))
        for member in filter(self._fighters.get, hit):  # An exit may end the match.
            self._hit(world.avatars[member], thrower)

    def _hit(self, avatar: Avatar, thrower: int) -> None:
        world, members = self._world, self._teams.members
        rival = members[avatar.id] != members[thrower]
        self._teams.give(thrower, HIT_POINTS if rival else -HIT_POINTS)
        if rival:
            world.publish(events.Earned(thrower, "freeze_hits"))
        lives = self._fighters[avatar.id].lives - 1
        self._fighters[avatar.id] = Fighter(lives, frozen_ticks=FROZEN_TICKS if lives else 0)
        avatar.path = []
        if not lives:
            exits, ice = sorted(world.floor.showing(EXIT)), world.floor.showing(snowballs.TILE)
            beside = [tile for first in exits[:1] for tile in first.around(2) if tile not in ice]
            world.teleport(avatar, [*exits, *beside, world.state.door])

    def _show(self, avatar: Avatar, fighter: Fighter) -> None:
        avatar.frozen = fighter.frozen_ticks > 0
        shield = _SHIELD_EFFECT + team_number(self._teams.members.get(avatar.id))
        unfrozen = shield if fighter.shield_ticks else 0
        avatar.show("freeze", FROZEN_EFFECT if avatar.frozen else unfrozen)

    def _change_team(self, event: events.ChangedTeam) -> None:
        """On a fixed team, whoever takes another's place has their lives and upgrades."""
        battle, member = self._battle, event.avatar.id
        if (colour := battle.colours.pop(member, None)) and member in self._fighters:
            battle.bench.setdefault(colour, []).append(self._fighters[member])
        self._retire(event.avatar)
        if (colour := self._teams.members.get(member)) and battle.bench.get(colour):
            self._fighters[member], battle.colours[member] = battle.bench[colour].pop(), colour

    def _retire(self, avatar: Avatar) -> None:
        if self._fighters.pop(avatar.id, None):
            self._show(avatar, Fighter())
            self._battle.snowballs = [s for s in self._battle.snowballs if s.thrower != avatar.id]

    def _finish(self, event: events.MatchFinished) -> None:
        for member in self._fighters:
            if self._teams.members[member] == event.winner:
                self._world.publish(events.Earned(member, "freeze_wins"))
        self._clear()

    def _clear(self) -> None:
        self._battle.rivalry = False
        for member in list(self._fighters):
            self._retire(self._world.avatars[member])
