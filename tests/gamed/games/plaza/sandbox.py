"""A Plaza room to test rules in, with no daemon around it."""

from random import Random

from gamed.games.plaza.rules.editor import Editor
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.plaza import PlazaState, bring_to_life
from gamed.games.plaza.rules.wired.checks import checked_rule
from gamed.games.plaza.rules.wired.rule import Rule
from gamed.games.plaza.rules.world import WorldState

OPEN = ["0" * 15] * 15
FIGURE = "hd-180-1.hr-100-61.ch-210-66.lg-270-82.wa-2001-62"


def item(kind, x, y, rotation=0, **more):
    return Item(0, kind, Tile(x, y), rotation, **more)


def area(kind, x, y, to_x, to_y):
    return list(item(kind, x, y).copies(Tile(to_x, to_y)))


class Sandbox:
    def __init__(self, *items, plan=OPEN, door=(0, 0), **state):
        self.state = PlazaState("Test", WorldState(plan, Tile(*door), {}), **state)
        stage = bring_to_life(self.state, Random(1))
        self.world, self.teams = stage.world, stage.teams
        self.editor = Editor(self.world, side_tiles=20, most_items=1000)
        for placed in items:
            self.editor.place([placed])
        self.world.drain()
        self.events = []
        self._last_id = 0

    def avatar(self, x, y, gender=Gender.MALE):
        """Someone who stands there already. Ids count up."""
        self._last_id += 1
        self.world.enter(self._last_id, gender, FIGURE)
        avatar = self.world.avatars[self._last_id]
        avatar.tile = avatar.previous = Tile(x, y)
        return avatar

    def player(self, colour, x, y):
        avatar = self.avatar(x, y)
        self.teams.join(avatar, colour)
        return avatar

    def start(self):
        self.state.countdown.running = True
        self.tick()

    def at(self, x, y):
        return self.world.floor.top(Tile(x, y))

    def wire(self, trigger, *effects, provided=()):
        """Puts a box with that rule in the last row."""
        x = self.world.count("wired_rule")
        self.editor.place([box := item("wired_rule", x, len(self.state.world.plan) - 1)])
        self.editor.wire(box.id, checked_rule(Rule(trigger, list(provided), list(effects))))
        return box

    def walk(self, avatar, x, y):
        self.world.walk(avatar.id, Tile(x, y))

    def go(self, avatar, x, y):
        """Walks all the way."""
        self.walk(avatar, x, y)
        self.tick(len(avatar.path))

    def use(self, avatar, used, action):
        self.world.use(avatar.id, used.id, action)

    def kick(self, ball, direction):
        """By a click, from someone who then leaves, and so is in the way of no rebound."""
        kicker = self.avatar(*ball.tile.ahead((direction + 4) % 8))
        self.use(kicker, ball, Action.KICK)
        self.world.leave(kicker.id)
        return kicker

    def tick(self, count=1):
        for _ in range(count):
            self.world.tick()

    def track(self, thing, ticks):
        """Its tile after each tick."""
        return [self.tick() or thing.tile for _ in range(ticks)]

    def seen(self, kind):
        self.events += self.world.drain()
        return [event for event in self.events if isinstance(event, kind)]
