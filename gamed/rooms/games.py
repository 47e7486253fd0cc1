"""Looks up the installed games, and works out what their rooms are opened with."""

from collections.abc import Mapping
from typing import TypeVar

from gamed.game import IGame, TeamSizes
from gamed.validation import Model, validate
from protocols.refusal import Refusal

T = TypeVar("T")


class ByGame(dict[str, T]):
    """Something for each game, by its name. A name that is not there raises `Refusal`."""

    def __missing__(self, game: str) -> T:
        raise Refusal("no_game", f"There is no game {game!r:.40}; try {', '.join(self)}.")


def options_of(game: IGame, values: Mapping[str, str]) -> Model:
    return validate(game.options, values, f"{game.name} options")


def made_up(sizes: TeamSizes, sides: list[list[int]]) -> tuple[list[list[int]], int]:
    """An arranged room's `Charter.sides` and `Charter.bots`: bots make up what the game needs."""
    sides = sides + [[] for _ in range(sizes.least_sides - len(sides))]
    heads = [len(side) for side in sides]
    return sides, 0 if min(heads) >= sizes.least else len(sides) * max(sizes.least, *heads)
