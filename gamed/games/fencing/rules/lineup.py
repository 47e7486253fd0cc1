"""Who is on which team."""

from dataclasses import dataclass, field

from gamed.games.fencing.rules.terms import TEAMS
from protocols.refusal import Refusal


@dataclass
class Entrant:
    """A bot has no `player`. Once they have left, `seat` is 0."""

    id: int
    seat: int
    player: int | None
    name: str
    team: int


@dataclass
class Lineup:
    """
    It remembers those who leave, so that nobody changes sides by coming back. If it is `fixed`, no
    bot changes sides either.
    """

    teams: int
    team_players: int
    seated: dict[int, Entrant] = field(default_factory=dict)
    absent: list[Entrant] = field(default_factory=list)
    fixed: bool = False

    @property
    def people(self) -> list[Entrant]:
        return [entrant for entrant in self.seated.values() if entrant.player is not None]

    def seats(self, team: int) -> set[int]:
        return {seat for seat, entrant in self.seated.items() if entrant.team == team}

    def admit(self, seat: int, player: int | None, name: str, team: int | None = None) -> Entrant:
        team = self._smallest(bot=player is None) if team is None else team
        entrant = Entrant(seat, seat, player, name, team)
        for former in self.absent:
            same_bot = (former.name, former.team) == (name, entrant.team)
            if former.player == player and (player is not None or same_bot):
                self._check_space(former.team)
                self.absent.remove(former)
                entrant.id, entrant.team = former.id, former.team
                break
        self.seated[seat] = entrant
        return entrant

    def release(self, seat: int) -> Entrant:
        entrant = self.seated.pop(seat)
        entrant.seat = 0
        self.absent.append(entrant)
        return entrant

    def choose(self, seat: int, team: int) -> None:
        if team >= self.teams:
            raise Refusal("no_team", f"This room has {self.teams} teams.")
        if team != self.seated[seat].team:
            self._check_space(team)
        self.seated[seat].team = team

    def regroup(self) -> None:
        """Between matches: those who left are forgotten, and the bots even out the teams."""
        self.absent.clear()
        if self.fixed:
            return
        bots = [self.seated.pop(e.seat) for e in list(self.seated.values()) if e.player is None]
        for bot in bots:
            bot.team = self._smallest(bot=True)
            self.seated[bot.seat] = bot

    def teams_without_people(self) -> int:
        return self.teams - len({entrant.team for entrant in self.people})

    def crowding(self, seat: int) -> tuple[int, int, int]:
        """The bot for which this is greatest can best be spared."""
        team = self.seated[seat].team
        return len(self.seats(team)), self._people_on(team), seat

    def _people_on(self, team: int) -> int:
        return sum(entrant.team == team for entrant in self.people)

    def _check_space(self, team: int) -> None:
        if self._people_on(team) >= self.team_players:
            raise Refusal("team_full", f"The {TEAMS[team]} team is full.")

    def _smallest(self, bot: bool) -> int:
        """For a person it is people that count, since bots give way."""

        def size(team: int) -> tuple[int, ...]:
            seats, people = len(self.seats(team)), self._people_on(team)
            return (seats, people) if bot else (seats >= self.team_players, people, seats)

        return min(range(self.teams), key=size)
