"""Who flies which pilot, and what each has done in this match."""

from dataclasses import dataclass, field

from gamed.games.endgame import messages
from gamed.games.endgame.rules.events import Died
from gamed.games.endgame.rules.terms import PILOTS, TEAMS
from gamed.table import ScoreRow, Seat
from protocols.refusal import Refusal


@dataclass
class Flyer:
    """Someone's time on one team. Once they have left it, `seat` is 0."""

    seat: int
    player: int | None
    name: str
    pilot: int
    hits: int = 0
    deaths: int = 0


@dataclass
class Crew:
    flyers: list[Flyer] = field(default_factory=list)

    @property
    def seated(self) -> dict[int, Flyer]:
        """By pilot."""
        return {flyer.pilot: flyer for flyer in self.flyers if flyer.seat}

    def of(self, seat: Seat) -> Flyer:
        return next(flyer for flyer in self.flyers if flyer.seat == seat.id)

    def old_team(self, seat: Seat) -> int | None:
        """That of a person who has been here and left."""
        return None if seat.bot else next((f.pilot // 2 for f in self._past(seat)), None)

    def admit(self, seat: Seat, team: int | None = None) -> None:
        """
        To that team, from which a bot crosses over if need be, or else to any. Someone who comes
        back to a team has their score there again.
        """
        seated, past = self.seated, self._past(seat)
        places = self._free() if team is None else self._places(team)
        if not places:
            raise Refusal("team_full", "Your team in this match is full. You can watch.")
        flown = {flyer.pilot for flyer in past}
        pilot = min(places, key=lambda p: (p in seated, p not in flown, self._crowding(p)))
        if (flyer := next((f for f in past if f.pilot // 2 == pilot // 2), None)) is None:
            self.flyers.append(flyer := Flyer(0, seat.player, seat.name, pilot))
        flyer.seat, flyer.name, flyer.pilot = seat.id, seat.name, pilot
        if bot := seated.get(pilot):
            crossing, bot.seat = Seat(bot.seat, bot.name), 0
            self.admit(crossing)

    def choose(self, seat: Seat, team: int) -> None:
        """A bot on that team changes places with them."""
        if team >= len(TEAMS):
            raise Refusal("no_team", "The teams are 0 for red and 1 for blu.")
        flyer, seated = self.of(seat), self.seated
        if flyer.pilot // 2 == team:
            return
        if not (places := self._places(team)):
            raise Refusal("team_full", "That team is full.")
        pilot = min(places, key=lambda pilot: pilot in seated)
        if bot := seated.get(pilot):
            bot.pilot = flyer.pilot
        flyer.pilot = pilot

    def start_afresh(self) -> None:
        self.flyers = [Flyer(f.seat, f.player, f.name, f.pilot) for f in self.flyers if f.seat]

    def count(self, death: Died) -> None:
        seated = self.seated
        seated[death.pilot].deaths += 1
        if death.shooter is not None and death.shooter // 2 != death.pilot // 2:
            seated[death.shooter].hits += 1

    def members(self) -> list[messages.Member]:
        """After a match, a pilot whom nobody flies keeps the name of the last who did."""
        last = {flyer.pilot: flyer for flyer in self.flyers} | self.seated
        return [
            messages.Member(f.seat, f.name, f.player is None, f.hits, f.deaths)
            if (f := last.get(pilot))
            else messages.Member(0, "", False, 0, 0)
            for pilot in range(len(PILOTS))
        ]

    def scores(self) -> list[ScoreRow]:
        """For those who are here, and those who left after a hit or a death."""
        return [
            ScoreRow(f.player, f.name, f.player is None, TEAMS[f.pilot // 2], f.hits)
            for f in sorted(self.flyers, key=lambda flyer: flyer.pilot)
            if f.seat or f.hits or f.deaths
        ]

    def _past(self, seat: Seat) -> list[Flyer]:
        """A bot is known by its name, but a person's may change."""
        gone = (f for f in self.flyers if not f.seat and f.player == seat.player)
        return [flyer for flyer in gone if not seat.bot or flyer.name == seat.name]

    def _places(self, team: int) -> list[int]:
        """Its pilots that no person flies."""
        people = {pilot for pilot, flyer in self.seated.items() if flyer.player is not None}
        return [pilot for pilot in (2 * team, 2 * team + 1) if pilot not in people]

    def _free(self) -> list[int]:
        return [pilot for pilot in range(len(PILOTS)) if pilot not in self.seated]

    def _crowding(self, pilot: int) -> int:
        return sum(other // 2 == pilot // 2 for other in self.seated)
