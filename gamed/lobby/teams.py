"""Who is in which team. Someone who is looking for one is a team of one."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from gamed.accounts.devices import check_devices
from gamed.accounts.players import Player
from gamed.game import IGame, TeamSizes
from gamed.lobby.presence import Presence
from gamed.text import folded
from protocols import lobby
from protocols.refusal import Refusal
from storage.write_queue import WriteQueue
from storage.writes import SetTeam


def _new_key() -> str:
    return secrets.token_urlsafe(12)


def sizes_of(game: IGame) -> TeamSizes:
    if game.teams is None:
        raise Refusal("no_teams", f"{game.title} has no teams to make beforehand. Join a room.")
    return game.teams


@dataclass(eq=False)
class Team:
    """
    Players of one game who stay together. The first member is the captain. With none, it has been
    dissolved.
    """

    game: IGame
    members: list[Player]
    key: str = field(default_factory=_new_key, repr=False)

    @property
    def captain(self) -> Player:
        return self.members[0]

    @property
    def formed(self) -> bool:
        return len(self.members) >= max(2, sizes_of(self.game).least)

    @property
    def has_room(self) -> bool:
        return 0 < len(self.members) < sizes_of(self.game).most

    def check_room(self) -> None:
        if not self.has_room:
            raise Refusal("team_full", f"{self.captain.name}'s team is full.")

    def view(self) -> lobby.Team:
        name = self.game.name
        members = [lobby.Member(p.name, p.points(name), not p.connection) for p in self.members]
        return lobby.Team(name, members, sizes_of(self.game).most, self.formed)


class Teams:
    """
    All the teams. `changed` hears of anything that shows. `regrouped` hears first, if the game or
    the members have changed, and is given everyone who was or is among them.
    """

    def __init__(
        self,
        writes: WriteQueue,
        presence: Presence,
        changed: Callable[[Team], None],
        regrouped: Callable[[Team, Sequence[Player]], None],
    ) -> None:
        self.of: dict[Player, Team] = {}
        self._writes = writes
        self._presence = presence
        self._changed = changed
        self._regrouped = regrouped
        self._by_key: dict[str, Team] = {}

    def led_by(self, player: Player) -> Team:
        if (team := self.of.get(player)) is None:
            raise Refusal("no_team", "You have no team yet.")
        if team.captain is not player:
            raise Refusal("not_captain", f"Only your captain, {team.captain.name}, can do that.")
        return team

    def linked(self, key: str) -> Team | None:
        """The team whose link has that key."""
        return self._by_key.get(key)

    def add(self, team: Team) -> None:
        self.of.update(dict.fromkeys(team.members, team))
        self._by_key[team.key] = team
        self._changed(team)

    def seek(self, player: Player, game: IGame) -> None:
        most = sizes_of(game).most
        check_devices(game.name, self.of[player].members if player in self.of else [player], player)
        if player not in self.of:
            self.add(team := Team(game, [player]))
            self._save(team)
        elif (team := self.of[player]).game is not game:
            if len(self.led_by(player).members) > most:
                raise Refusal("team_full", f"A {game.title} team has at most {most} players.")
            team.game = game
            self._regroup(team, player, "game", f"Your team now plays {game.title}.")

    def admit(self, team: Team, player: Player) -> None:
        team.check_room()
        self.remove(player)
        team.members.append(player)
        self.of[player] = team
        self._regroup(team, player, "joined", f"{player.name} has joined your team.")

    def remove(self, player: Player, how: str = "has left") -> None:
        if team := self.of.pop(player, None):
            detail, led = f"{player.name} {how} your team.", team.captain is player
            team.members.remove(player)
            self._writes.put(SetTeam(player.id))
            if not team.members:
                del self._by_key[team.key]
            elif led:
                detail += f" {team.captain.name} is now its captain."
            self._regroup(team, player, "left", detail)

    def part(self, player: Player, other: int) -> None:
        """A player has blocked another. To their mates it looks like any removal or leaving."""
        team = self.of.get(player)
        if not (team and (mate := next((m for m in team.members if m.id == other), None))):
            return
        if team.captain is player:
            self._expel(team, mate)
        else:
            self.remove(player)
            self._presence.notify([player], "left", f"You have left {mate.name}'s team.")

    def leave_behind(self, player: Player, doing: str, but: Sequence[Player] = ()) -> None:
        """Tells a player's mates what the player is doing without them."""
        mates = team.members if (team := self.of.get(player)) else []
        told = (mate for mate in mates if mate is not player and mate not in but)
        self._presence.notify(told, "left_behind", f"{player.name} {doing} without the team.")

    def dismiss(self, captain: Player, name: str) -> None:
        self._expel(*self._mate(captain, name))

    def promote(self, captain: Player, name: str) -> None:
        team, member = self._mate(captain, name)
        team.members.remove(member)
        team.members.insert(0, member)
        others = (other for other in team.members if other is not captain)
        self._presence.notify(others, "captain", f"{member.name} is now your team's captain.")
        self._save(team)
        self._changed(team)

    def _expel(self, team: Team, member: Player) -> None:
        del self._by_key[team.key]  # Or they could come back by the link.
        team.key = _new_key()
        self._by_key[team.key] = team
        self.remove(member, "was removed from")
        detail = f"{team.captain.name} has removed you from the team."
        self._presence.notify([member], "dismissed", detail)

    def _mate(self, captain: Player, name: str) -> tuple[Team, Player]:
        """They may be away, so the desk would not find them."""
        team, wanted = self.led_by(captain), self._presence.sought(name)
        for member in team.members[1:]:
            if folded(member.name) == wanted:
                return team, member
        raise Refusal("no_player", f"{name!r:.40} is not one of your team-mates.")

    def _regroup(self, team: Team, mover: Player, reason: str, detail: str) -> None:
        others = [member for member in team.members if member is not mover]
        self._presence.notify(others, reason, detail)
        self._presence.touch([mover])
        self._regrouped(team, [*others, mover])
        self._save(team)
        self._changed(team)

    def _save(self, team: Team) -> None:
        places = enumerate(team.members)
        self._writes.put(*(SetTeam(one.id, team.key, team.game.name, n) for n, one in places))
