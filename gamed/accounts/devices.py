"""Which games a player's device cannot play, and the refusal that says so."""

from collections.abc import Collection, Iterable

from gamed.accounts.players import Player
from gamed.game import IGame
from protocols.refusal import Refusal


def unplayable(games: Iterable[IGame], lacks: Collection[str]) -> dict[str, str]:
    """What is wanting, such as "Endgame needs WebGL", by the game's name."""
    wants = ((game, need) for game in games for need in game.needs if need in lacks)
    return {game.name: f"{game.title} needs {need}" for game, need in wants}


def check_devices(game: str, players: Iterable[Player], asker: Player | None = None) -> None:
    for player in players:
        if want := player.unplayable.get(game):
            whose = "your" if player is asker else f"{player.name}'s"
            raise Refusal("device", f"{want}, which {whose} device lacks.")
