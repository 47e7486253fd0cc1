"""Fencing's table of the settings file, and the options of one room."""

from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from gamed.games.fencing.generator.terms import SIZES, Difficulty
from gamed.games.fencing.rules.bases import BaseRule
from gamed.games.fencing.rules.terms import TEAMS, Level, Mode, Win
from gamed.validation import HOSTED, Count, Model, advanced

TEAM_PLAYERS = 8


class FencingSettings(Model):
    puzzle_bytes: Count = 2 * 1024 * 1024
    grid_side_squares: Annotated[Count, Field(le=255)] = 50
    clue_characters: Annotated[Count, Field(le=10_000)] = 2000
    moves_per_player: Annotated[Count, Field(le=65_535)] = 20_000
    moves_per_team: Count = 5000
    remembered_clues: Annotated[Count, Field(le=10_000)] = 1500
    remembered_puzzles: Count = 1000


class FencingOptions(Model):
    mode: Mode = Field(Mode.VERSUS, title="Play", json_schema_extra=HOSTED)
    """Team against team, all together on one grid, or today's puzzle by yourself."""
    puzzle: str = Field("", title="Puzzle", json_schema_extra={"searchable": True, "dealt": True})
    size: int = Field(0, title="Size of a fresh puzzle")
    difficulty: Difficulty = Field(Difficulty.MEDIUM, title="Clues of a fresh puzzle")
    teams: int = Field(2, ge=2, le=len(TEAMS), title="Teams", json_schema_extra=HOSTED)
    level: Level = Field(Level.NORMAL, title="Bots' level", json_schema_extra=HOSTED)
    wait: bool = Field(False, title="Wait for me to start", json_schema_extra=HOSTED)
    """To invite friends, choose teams or upload a puzzle first."""
    seconds: int = Field(900, ge=1, le=86_400, title="Time limit, in seconds")
    autocheck: bool = Field(True, title="Autocheck")
    """Typing is checking. Without it, letters are notes until you check them."""

    win: Win = advanced("Win by", Win.ENTRIES)
    goal_percent: int = advanced("Share of the entries that wins, in percent", 50, 1, 100)
    team_players: int = Field(
        TEAM_PLAYERS,
        ge=1,
        le=TEAM_PLAYERS,
        title="Players on a team, at most",
        json_schema_extra={"advanced": True, **HOSTED},
    )
    countdown_seconds: int = advanced("Countdown, in seconds", 3, 0, 60)
    cooldown_seconds: int = advanced("Cooldown after a miss, in seconds", 10, 0, 600)
    tokens: int = advanced("Reveal tokens, at most", 3, 0, 99)
    first_tokens: int = advanced("Reveal tokens at the start", 3, 0, 99)
    token_seconds: int = advanced("Seconds to regain a token", 30, 1, 3600)
    stuck_seconds: int = advanced("Seconds until a fenced-in team is helped", 60, 1, 3600)
    base: BaseRule = advanced("Rule for the bases", BaseRule.AUTO)
    corner_least: int = advanced("Corner rule: least product", 10, 1, 2500)
    corner_most: int = advanced("Corner rule: greatest product", 30, 1, 2500)
    nearest_squares: int = advanced("Nearest rule: squares", 9, 1, 2500)

    @property
    def team_count(self) -> int:
        return self.teams if self.mode is Mode.VERSUS else 1

    @field_validator("size")
    @classmethod
    def _size_is_stocked(cls, size: int) -> int:
        if size and size not in SIZES:
            raise ValueError(f"should be 0 or one of {', '.join(map(str, SIZES))}")
        return size

    @model_validator(mode="after")
    def _corner_range_is_not_empty(self) -> Self:
        if self.corner_least > self.corner_most:
            raise ValueError("corner_least is above corner_most")
        return self
