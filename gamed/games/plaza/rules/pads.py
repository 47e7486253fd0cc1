"""Random teleports. One takes effect on the next tick, so that the step onto it is seen."""

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.world import World

PAD = "banzai_teleport"


class Pads:
    def __init__(self, world: World, departing: list[int]) -> None:
        self._world = world
        self._departing = departing
        world.subscribe(events.Moved, self._stepped)
        world.subscribe(events.TickBegan, self._send_off)

    def _stepped(self, event: events.Moved) -> None:
        """Only a step counts: one who arrives by teleport stays."""
        if event.avatar.tile in self._world.floor.showing(PAD):
            self._departing.append(event.avatar.id)

    def _send_off(self, _: events.TickBegan) -> None:
        world, pads = self._world, self._world.floor.showing(PAD)
        for avatar in filter(None, map(world.avatars.get, self._departing)):
            if avatar.tile in pads:
                others = sorted(pads - {avatar.tile})
                world.random.shuffle(others)
                world.teleport(avatar, others)
        self._departing.clear()
