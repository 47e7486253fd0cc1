"""Chat in a room and in a team."""

from collections import defaultdict

from gamed.accounts.players import Handlers, Player, Players
from gamed.lobby.blocking import hears
from gamed.lobby.teams import Teams
from gamed.rooms.seams import IRoomHandle
from gamed.social.chat_record import MOST_UNSAID, TEAM, ChatRecord, Line, room_place
from gamed.social.mail import Mail
from gamed.social.speech import Speech
from protocols.chat import Unsaid
from protocols.lobby import Tell, Told
from protocols.refusal import Refusal


class Chat:
    """Lines that several people hear. One that names its hearer goes to `mail`."""

    def __init__(
        self, players: Players, teams: Teams, speech: Speech, record: ChatRecord, mail: Mail
    ) -> None:
        self.handlers: Handlers = {Tell: self._tell}
        self._online = players.online
        self._teams = teams
        self._speech = speech
        self._record = record
        self._mail = mail
        record.changed.append(self._withdraw_removed)

    async def say(
        self, player: Player, room: int, handle: IRoomHandle, visit: int, text: str, to_team: bool
    ) -> None:
        text, line = self._speech.admit(player, text), self._record.next_id()
        if present := await handle.say(visit, text, to_team, line):
            others = filter(None, map(self._online.get, present))
            hearers = [other.id for other in others if hears(other, player)]
            self._record.add(line, room_place(room), player, text, hearers)

    def player_arrived(self, player: Player) -> None:
        """Their page may have been away when a line was removed."""
        theirs = (line for line in self._record.unsaid if line.reached(player.id))
        if unsaid := [line.id for line in theirs if line in self._record]:
            player.send(Unsaid(unsaid))

    async def _tell(self, player: Player, command: Tell) -> None:
        if command.name:
            await self._mail.send(player, command.name, command.text)
            return
        if (team := self._teams.of.get(player)) is None:
            raise Refusal("no_team", "You have no team yet.")
        text, line = self._speech.admit(player, command.text), self._record.next_id()
        hearers = [member for member in team.members if member.connection and hears(member, player)]
        said = self._record.add(line, TEAM, player, text, [member.id for member in hearers])
        for member in hearers:
            member.send(Told(player.name, "", text, line, int(said.at), player.id))

    def _withdraw_removed(self, lines: list[Line]) -> None:
        unsaid = defaultdict(list)
        for line in [line for line in lines if line.removed and line.hearers][-MOST_UNSAID:]:
            for hearer in line.hearers or ():
                unsaid[hearer].append(line.id)
        for hearer in unsaid.keys() & self._online.keys():
            self._online[hearer].send(Unsaid(unsaid[hearer]))
