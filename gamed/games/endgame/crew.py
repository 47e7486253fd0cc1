"""Who flies which pilot, and what each has done in this match."""

from dataclasses import dataclass, field

from gamed.games.endgame import messages
from gamed.games.endgame.rules.events import Died
from gamed.games.endgame.rules.terms import PILOTS, TEAMS
from gamed.table import Seat
from protocols.refusal import Refusal
from storage.matches import ScoreRow


@dataclass
class Flyer:
    """Once they have left, `seat` is 0."""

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

    def admit(self, seat: Seat) -> Flyer:
        """Someone who comes back to a match has their score again."""
        pilot = min(self._free(), key=self._crowding)
        same = (
            f for f in self.flyers if not f.seat and (f.player, f.name) == (seat.player, seat.name)
        )
        if (flyer := next(same, None)) is None:
            self.flyers.append(flyer := Flyer(0, seat.player, seat.name, pilot))
        flyer.seat, flyer.pilot = seat.id, flyer.pilot if flyer.pilot in self._free() else pilot
        return flyer

    def choose(self, seat: Seat, team: int) -> None:
        """A bot on that team changes places with them."""
        if team >= len(TEAMS):
            raise Refusal("no_team", "The teams are 0, red, and 1, blu.")
        flyer, seated = self.of(seat), self.seated
        places = sorted((2 * team, 2 * team + 1), key=lambda pilot: pilot in seated)
        if flyer.pilot in places:
            return
        for pilot in places:
            if (other := seated.get(pilot)) is None or other.player is None:
                if other:
                    other.pilot = flyer.pilot
                flyer.pilot = pilot
                return
        raise Refusal("team_full", "That team is full.")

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

    def _free(self) -> list[int]:
        return [pilot for pilot in range(len(PILOTS)) if pilot not in self.seated]

    def _crowding(self, pilot: int) -> int:
        return sum(other // 2 == pilot // 2 for other in self.seated)
