from dataclasses import replace

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import COLOURS, Item
from gamed.games.plaza.rules.geometry import HIGHEST_STEP, Tile, opposite
from gamed.games.plaza.rules.switches import switch
from gamed.games.plaza.rules.teams import RIVALS
from gamed.games.plaza.rules.wired.behaviour import AvatarEffect, Effect, ItemEffect, Number
from gamed.games.plaza.rules.world import World

_COMPASS = {"north": 0, "east": 2, "south": 4, "west": 6}
_BROADCAST_COST = 20  # At the least: spectators are told too, and have no avatars to count.


class Toggle(ItemEffect, name="toggle", title="Toggle items"):
    choices = ("next", "on", "off")

    def change(self, item: Item) -> None:
        switch(self.world, item, {"next": item.state + 1, "on": 1, "off": 0}[self.step.choice])


class Move(ItemEffect, name="move", title="Move items one tile"):
    choices = ("to and fro", "at random", *_COMPASS)

    def change(self, item: Item) -> None:
        if self.step.choice == "to and fro":
            ways = item.rotation, opposite(item.rotation)
            any(_shift(self.world, item, item.tile.ahead(way), way) for way in ways)
        elif self.step.choice == "at random":
            way = self.world.random.choice(list(_COMPASS.values()))
            _shift(self.world, item, item.tile.ahead(way), item.rotation)
        else:
            _shift(self.world, item, item.tile.ahead(_COMPASS[self.step.choice]), item.rotation)


class Turn(ItemEffect, name="turn", title="Turn items"):
    choices = ("clockwise", "anticlockwise")

    def change(self, item: Item) -> None:
        turn = 2 if self.step.choice == "clockwise" else -2
        _shift(self.world, item, item.tile, (item.rotation + turn) % 8)


class Teleport(AvatarEffect, name="teleport", title="Teleport them to an item"):
    takes_items = True

    def cost(self, actor: Avatar | None) -> int:
        return 2 * super().cost(actor)

    def befall(self, avatar: Avatar) -> None:
        """To any of the items that is free, or else beside one."""
        tiles = [item.tile for item in self.items]
        self.world.random.shuffle(tiles)
        if tiles and not self.world.teleport(avatar, tiles):
            self.world.teleport(avatar, tiles[0].around(2))


class Message(Effect, name="message", title="Show a message"):
    text = "Message ({name} is whoever set it off)"
    choices = ("to them", "to everyone")

    def cost(self, actor: Avatar | None) -> int:
        private = actor and self.step.choice == "to them"
        return 1 if private else max(_BROADCAST_COST, len(self.world.avatars))

    def run(self, actor: Avatar | None) -> None:
        who = actor.id if actor else None
        hearer = who if self.step.choice == "to them" else None
        self.world.publish(events.Told(hearer, who, self.step.text))


class GiveScore(AvatarEffect, name="give_score", title="Give their team points"):
    number = Number("Points", -100, 100, 1)

    def befall(self, avatar: Avatar) -> None:
        self.teams.give(avatar.id, self.step.number)


class JoinTeam(AvatarEffect, name="join_team", title="Put them on a team"):
    choices = (*COLOURS, "smaller of red and blue")

    def befall(self, avatar: Avatar) -> None:
        if self.step.choice in COLOURS:
            self.teams.join(avatar, self.step.choice)
        elif avatar.id not in self.teams.members:
            self.teams.join(avatar, self.teams.smallest(RIVALS[:2]))


class LeaveTeam(AvatarEffect, name="leave_team", title="Take them off their team"):
    def befall(self, avatar: Avatar) -> None:
        self.teams.join(avatar, None)


def _shift(world: World, item: Item, tile: Tile, rotation: int) -> bool:
    """Says whether it could go there. Like a walker, it climbs no more than a step."""
    moved = replace(item, tile=tile, rotation=rotation)
    if not world.has_space(moved):
        return False
    if world.floor.covered(item) or world.floor.resting_place(moved)[0] > item.z + HIGHEST_STEP:
        return False
    world.move_item(item, tile, rotation)
    return True
