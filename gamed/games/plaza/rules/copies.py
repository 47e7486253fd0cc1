"""Groups of items, moved or numbered afresh as one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.wired.rule import Rule, Step
from gamed.games.plaza.rules.world import WorldState


def bottom_up(items: Iterable[Item]) -> list[Item]:
    """In an order in which they can be stacked again."""
    return sorted(items, key=lambda item: (item.layer, item.id))


def at_rest(item: Item) -> Item:
    """Without what a game has done to it, since that game may be over by the time it is back."""
    return replace(item, state=item.state if item.traits.states else 0)


def moved_to(items: Sequence[Item], corner: Tile) -> list[Item]:
    """As they would lie if their least x and their least y were the corner's."""
    dx = corner.x - min((item.tile.x for item in items), default=0)
    dy = corner.y - min((item.tile.y for item in items), default=0)
    return [
        replace(it, tile=Tile(it.tile.x + dx, it.tile.y + dy), rotation=it.rotation // 2 * 2)
        for it in items  # A ball may face a diagonal, which nothing can be put down in.
    ]


def renumbered(items: Sequence[Item], after: int) -> list[Item]:
    """With the ids that follow `after`. Their rules name the copies, where there are any."""
    ids = {item.id: number for number, item in enumerate(items, after + 1)}
    return [replace(it, id=ids[it.id], rule=it.rule and _following(it.rule, ids)) for it in items]


def succeed(old: WorldState, new: WorldState) -> None:
    """Carries a room's counts on, so that no id that a builder still holds names a new item."""
    items = renumbered(list(new.items.values()), old.last_item)
    new.items = {item.id: item for item in items}
    new.last_item, new.ticks = old.last_item + len(items), old.ticks


def _following(rule: Rule, ids: Mapping[int, int]) -> Rule:
    def follow(step: Step) -> Step:
        return replace(step, items=sorted(ids.get(item, item) for item in step.items))

    return Rule(follow(rule.trigger), [*map(follow, rule.conditions)], [*map(follow, rule.effects)])
