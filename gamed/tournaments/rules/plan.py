"""What is settled when a tournament is created."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from gamed.text import checked_name
from gamed.tournaments.formats import FORMATS, Format, Knockout, Swiss
from gamed.tournaments.team_list import NAME_CHARACTERS
from gamed.validation import Model, checked_by

MOST_TEAMS = 1024

_Teams = Annotated[int, Field(ge=0, le=MOST_TEAMS)]
_Pause = Annotated[int, Field(ge=0, le=3600)]


class Plan(Model):
    """A tournament's settings, as `CreateTournament` describes them."""

    name: Annotated[str, checked_by(checked_name, NAME_CHARACTERS)]
    game: str
    options: dict[str, str] = Field(default_factory=dict)
    format: Literal["knockout", "round-robin", "swiss", "arena"]
    team_size: Annotated[int, Field(ge=1, le=255)] = 1
    substitutes: Annotated[int, Field(ge=0, le=8)] = 1
    listed: bool = True
    by_hand: bool = False
    admit: bool = False
    best_of: Annotated[int, Field(ge=1, le=9)] = 1
    rounds: Annotated[int, Field(ge=0, le=50)] = 0
    third_place: bool = False
    arena_seconds: Annotated[int, Field(ge=1, le=86_400)] = 1800
    break_seconds: _Pause = 20
    countdown_seconds: _Pause = 10
    wait_seconds: Annotated[int, Field(ge=5, le=3600)] = 120
    fill_to: _Teams = 0
    most_teams: _Teams = 0
    screen_delay_seconds: Annotated[int, Field(ge=0, le=900)] = 0

    @model_validator(mode="after")
    def _suits_its_format(self) -> Self:
        if self.rounds and not self.takes_late_entries:
            raise ValueError(f"rounds: those of a {self.format} follow from its number of teams")
        if self.third_place and self.format != "knockout":
            raise ValueError("third_place: only a knockout has a match for it")
        if self.best_of > 1 and self.format == "arena":
            raise ValueError("best_of: in an arena each pairing is one match")
        if self.most_teams == 1:
            raise ValueError("most_teams: a tournament needs at least 2")
        return self

    @property
    def takes_late_entries(self) -> bool:
        return self.format in ("swiss", "arena")

    def format_for(self, teams: int) -> Format:
        """For that many teams at the start. Later ones add no rounds."""
        if self.format == "knockout":
            return Knockout(best_of=self.best_of, third_place_match=self.third_place)
        if self.format == "swiss":
            return Swiss(best_of=self.best_of, rounds=self.rounds or Swiss().round_count(teams))
        return FORMATS[self.format](best_of=self.best_of)

    def matches_for(self, teams: int) -> int:
        """About how many that many teams play. An arena is counted as one round."""
        if self.format == "knockout":
            return teams * self.best_of
        return (self.format_for(teams).round_count(teams) or 1) * (teams // 2) * self.best_of
