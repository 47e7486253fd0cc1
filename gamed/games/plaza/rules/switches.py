"""Furniture that goes round its states: switches, doors and lights."""

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.world import World
from protocols.refusal import Refusal


def switch(world: World, item: Item, state: int) -> bool:
    """Says whether it could. A door does not shut on anyone."""
    if not item.traits.states:
        return False
    state %= item.traits.states
    if item.open and not state and item.tile in world.occupied():
        return False
    world.set_state(item, state)
    return True


def use_switch(world: World, event: events.Used) -> None:
    avatar, item = event.avatar, event.item
    if event.action is Action.PRESS:
        if avatar.tile.distance(item.tile) > 1:
            raise Refusal("too_far", "Stand next to the switch to press it.")
        world.face(avatar, item.tile)
    if event.action in (Action.PRESS, Action.TOGGLE) and not switch(world, item, item.state + 1):
        raise Refusal("occupied", "Somebody is in the doorway.")
