"""Takes a player off the server."""

from twisted.logger import Logger

from gamed.accounts.players import Players
from gamed.lobby.lobby import Lobby
from protocols.refusal import Refusal

_log = Logger()


def remove(players: Players, lobby: Lobby, number: int, why: Refusal) -> bool:
    """Ends their login, their seat and their place in a team. Says whether they had any."""
    if player := players.online.get(number):
        _log.info("Removed {name!r}: {reason}", name=player.name, reason=why.reason)
        if visitor := lobby.presence.present.get(player):
            visitor.step_out()  # Of the room that they are on their way to, as well.
        players.expel(player, why.reason, why.detail)
    return lobby.remove(number) or player is not None
