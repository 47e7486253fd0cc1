"""Chat in a room and in a team."""

from gamed.accounts.players import Handlers, Player
from gamed.lobby.teams import Teams
from gamed.rooms.seams import IRoomHandle
from gamed.social.mail import Mail
from gamed.social.speech import Speech
from protocols.lobby import Tell, Told
from protocols.refusal import Refusal


class Chat:
    """Lines that several people hear. One that names its hearer goes to `mail`."""

    def __init__(self, teams: Teams, speech: Speech, mail: Mail) -> None:
        self.handlers: Handlers = {Tell: self._tell}
        self._teams = teams
        self._speech = speech
        self._mail = mail

    async def say(
        self, player: Player, room: IRoomHandle, visit: int, text: str, to_team: bool
    ) -> None:
        await room.say(visit, self._speech.admit(player, text), to_team)

    async def _tell(self, player: Player, command: Tell) -> None:
        if command.name:
            await self._mail.send(player, command.name, command.text)
            return
        if (team := self._teams.of.get(player)) is None:
            raise Refusal("no_team", "You have no team yet.")
        told = Told(player.name, "", self._speech.admit(player, command.text))
        for member in team.members:
            if player.id not in member.blocked:
                member.send(told)
