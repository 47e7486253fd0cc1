"""Who is on which team."""

from dataclasses import dataclass, field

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
    """It remembers those who leave, so that nobody changes sides by coming back."""

    teams: int
    team_players: int
    seated: dict[int, Entrant] = field(default_factory=dict)
    absent: list[Entrant] = field(default_factory=list)

    @property
    def people(self) -> list[Entrant]:
        return [entrant for entrant in self.seated.values() if entrant.player is not None]

    def seats(self, team: int) -> set[int]:
        return {seat for seat, entrant in self.seated.items() if entrant.team == team}

    def admit(self, seat: int, player: int | None, name: str) -> Entrant:
        entrant = Entrant(seat, seat, player, name, self._smallest())
        for former in self.absent:
            same_bot = (former.name, former.team) == (name, entrant.team)
            if former.player == player and (player is not None or same_bot):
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
        if sum(e.team == team and e.seat != seat for e in self.people) >= self.team_players:
            raise Refusal("team_full", "That team is full.")
        self.seated[seat].team = team

    def regroup(self) -> None:
        """Between matches: those who left are forgotten, and the bots even out the teams."""
        self.absent.clear()
        bots = [self.seated.pop(e.seat) for e in list(self.seated.values()) if e.player is None]
        for bot in bots:
            bot.team = self._smallest()
            self.seated[bot.seat] = bot

    def seats_needed(self) -> int:
        """For the people, and a bot on each team that has none of them."""
        return len(self.people) + self.teams - len({entrant.team for entrant in self.people})

    def _smallest(self) -> int:
        """Of equal teams, the one with fewer people."""
        with_people = [entrant.team for entrant in self.people]
        return min(range(self.teams), key=lambda t: (len(self.seats(t)), with_people.count(t)))
