"""Turns a tournament's documents into what its screens are sent."""

from collections.abc import Iterator
from datetime import datetime
from math import ceil

from gamed.tournaments.documents import Live, LiveMatch, Tournament
from protocols.screens import ScreenMatch, ScreenScores, ScreenSlot, ScreenTable, ScreenTeam


def table_of(event: Tournament) -> ScreenTable:
    bots = {team.id for team in event.teams if team.bots}
    teams = [
        ScreenTeam(
            row.team,
            row.name,
            row.team in bots,
            round(2 * row.points),
            row.wins,
            row.draws,
            row.losses,
        )
        for row in event.standings
    ]
    rounds = len(event.rounds), event.round_count or 0
    return ScreenTable(
        event.state,
        event.paused,
        event.takes_entries,
        *rounds,
        teams,
        [*_slots(event)],
        event.podium,
    )


def scores_of(live: Live, to_start: float) -> ScreenScores:
    """`to_start` counts the seconds until the tournament starts."""
    playing = any(match.stage == "playing" for match in live.matches)
    countdowns = [match.seconds for match in live.matches if match.stage == "countdown"]
    to_next = min(countdowns) if countdowns and not playing else live.next_round_seconds or 0
    matches = [
        ScreenMatch(room_of(match), *_two(match.team_ids), *_two(match.scores or [0, 0]))
        for match in live.matches
    ]
    seconds = to_start if live.state == "signup" else to_next
    return ScreenScores(max(0, ceil(seconds)), max(0, ceil(live.arena_seconds or 0)), matches)


def room_of(match: LiveMatch) -> int:
    return (match.room or 0) if match.stage == "playing" else 0


def time_of(iso: str | None) -> float:
    return datetime.fromisoformat(iso).timestamp() if iso else 0


def _slots(event: Tournament) -> Iterator[ScreenSlot]:
    for index, slots in enumerate(event.bracket or []):
        for slot in slots:
            winner = None if slot.pairing is None else event.rounds[index][slot.pairing].winner_id
            upper, lower = (team or 0 for team in slot.team_ids)
            yield ScreenSlot(index + 1, upper, lower, winner or 0, slot.third_place)


def _two(numbers: list[int]) -> tuple[int, int]:
    return numbers[0], numbers[1]
