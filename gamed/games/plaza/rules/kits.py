"""The football gate: a dressing room, not a team gate. A kit is worn over one's own figure."""

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.world import World

GATE = "football_gate"
FIRST_KIT = "ch-225-73.lg-275-92.sh-290-73"  # That of a gate that a builder has just placed.


def change_kit(world: World, event: events.WalkedOn) -> None:
    """Gates with the same kit are one gate, so a step from one to the next changes nothing."""
    avatar, gate = event.avatar, event.item
    if gate.kind != GATE:
        return
    behind = world.floor.top(avatar.previous)
    if behind is None or behind is gate or behind.kit != gate.kit:
        avatar.kit = "" if avatar.kit == gate.kit else gate.kit
