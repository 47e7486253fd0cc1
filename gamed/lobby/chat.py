"""Chat between players outside a room, and blocking."""

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player
from gamed.limits import Limits
from gamed.lobby.presence import Presence
from gamed.lobby.requests import Party, Requests
from gamed.lobby.teams import Teams
from gamed.text import checked_line
from protocols.limits.rates import Quota
from protocols.lobby import Told
from protocols.refusal import Refusal
from storage import players
from storage.database import Database
from storage.write_queue import WriteQueue
from storage.writes import SetBlock


def check_welcome(askers: list[Player], asked: list[Player]) -> None:
    if any(asker.id in other.blocked for asker in askers for other in asked):
        raise Refusal("blocked", f"{asked[0].name} is not taking that from you.")
    if any(other.id in asker.blocked for asker in askers for other in asked):
        raise Refusal("blocked", "You or a team-mate have blocked them. Unblock them first.")


class Chat:
    """Private lines, the pace of all chat, and blocks."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        database: Database,
        writes: WriteQueue,
        presence: Presence,
        teams: Teams,
        requests: Requests,
    ) -> None:
        self._limits = limits
        self._database = database
        self._writes = writes
        self._presence = presence
        self._teams = teams
        self._requests = requests
        self._lines = Quota(clock, lambda: limits.chat_lines, lambda: limits.chat_seconds)

    def admit_line(self, player: Player, text: str) -> str:
        """Chat in a room and private lines share one pace."""
        limits = self._limits
        line = checked_line(text, limits.chat_characters)
        if not self._lines.take(player.id):
            pace = f"{limits.chat_lines} lines in {limits.chat_seconds} seconds"
            raise Refusal("chat_lines", f"Slow down: at most {pace}.")
        return line

    def tell(self, player: Player, name: str, text: str) -> None:
        if name:
            other = self._presence.find(name)
            check_welcome([player], [other])
            name, hearers = other.name, list({player, other})
        elif team := self._teams.of.get(player):
            hearers = [member for member in team.members if player.id not in member.blocked]
        else:
            raise Refusal("no_team", "You have no team yet.")
        told = Told(player.name, name, self.admit_line(player, text))
        for hearer in hearers:
            hearer.send(told)

    async def block(self, player: Player, name: str, blocked: bool) -> None:
        other = await self._database.run(players.by_name, self._presence.sought(name))
        if other is None or other.id == player.id:
            raise Refusal("no_player", f"Nobody else is called {name!r:.40}.")
        if blocked:
            self._shut_out(player, other)
        else:
            player.blocked.pop(other.id, None)
        self._writes.put(SetBlock(player.id, other.id, blocked))
        player.send_account()

    def _shut_out(self, player: Player, other: players.StoredPlayer) -> None:
        if len(player.blocked.keys() | {other.id}) > (most := self._limits.blocks_per_player):
            raise Refusal("blocks_per_player", f"You can block at most {most} players.")
        player.blocked[other.id] = other.name
        parties: list[Party] = [player, self._teams.of.get(player) or player]
        for party in parties:
            self._requests.withdraw(party, "it was declined", lambda request: request.unwelcome)
