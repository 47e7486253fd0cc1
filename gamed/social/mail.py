"""Private messages."""

from gamed.accounts.players import Player
from gamed.lobby.presence import Presence
from gamed.lobby.welcome import check_welcome
from gamed.social.speech import Speech
from protocols.lobby import Told


class Mail:
    """Lines from one player to another."""

    def __init__(self, presence: Presence, speech: Speech) -> None:
        self._presence = presence
        self._speech = speech

    async def send(self, player: Player, name: str, text: str) -> None:
        other = self._presence.find(name)
        check_welcome([player], [other])
        told = Told(player.name, other.name, self._speech.admit(player, text))
        for hearer in {player, other}:
            hearer.send(told)
