"""Looks up the installed games, and checks the options of their rooms."""

from collections.abc import Mapping
from typing import TypeVar

from gamed.game import IGame
from gamed.validation import Model, validate
from protocols.refusal import Refusal

T = TypeVar("T")


class ByGame(dict[str, T]):
    """Something for each game, by its name. A name that is not there raises `Refusal`."""

    def __missing__(self, game: str) -> T:
        raise Refusal("no_game", f"There is no game {game!r:.40}; try {', '.join(self)}.")


def options_of(game: IGame, values: Mapping[str, str]) -> Model:
    return validate(game.options, values, f"{game.name} options")
