"""Tournaments in brief, as messages, for clients that have no HTTP."""

from dataclasses import replace
from datetime import datetime

from gamed.host import Json
from gamed.text import folded
from gamed.tournaments import documents, pages
from gamed.tournaments.rules.state import Names, Tournament
from protocols import tournaments as wire

ROWS = 50

_HOW = {
    "score": ", on total score",
    "seed": ", by seed",
    "forfeit": ", by forfeit",
    "correction": ", by the director's ruling",
}


def listing(heads: list[Json]) -> wire.Tournaments:
    return wire.Tournaments([_head(documents.Head(**head)) for head in heads[:ROWS]])


class Sheets:
    """The sheets of one version of a tournament. It takes long to make, and each sheet does not."""

    def __init__(self, event: Tournament, names: Names) -> None:
        page = pages.page(event, names, chat=False)
        self._whole = wire.TournamentSheet(
            head=_head(pages.head(event)),
            takes_entries=page.takes_entries,
            paused=page.paused,
            round=len(page.rounds) if page.round_count else 0,
            rounds=page.round_count or 0,
            standings=[
                wire.TeamStanding(row.rank, row.team, row.name, round(2 * row.points))
                for row in page.standings
            ],
            last_result="",
            places=[],
        )
        places = (
            wire.FreePlace(place.id, place.name, team.name * bool(event.teams[team.id].name))
            for team in page.teams
            if team.status not in ("withdrawn", "removed")
            for place in team.members
            if not place.taken
        )
        self._places = [(folded(f"{one.name} {one.team_name}"), one) for one in places]
        decided = (pairing for round_ in page.rounds for pairing in round_ if pairing.by)
        self._last = {team: pairing for pairing in decided for team in pairing.team_ids}

    def of(self, team: int, sought: str) -> wire.TournamentSheet:
        sought, standings = folded(sought), self._whole.standings
        return replace(
            self._whole,
            standings=[row for row in standings if row.rank <= ROWS or row.team == team],
            last_result=_result(self._last[team], team) if team in self._last else "",
            places=[place for words, place in self._places if sought in words][:ROWS],
        )


def _head(head: documents.Head) -> wire.TournamentHead:
    starts = int(datetime.fromisoformat(head.starts).timestamp()) if head.starts else 0
    return wire.TournamentHead(
        head.id, head.name, head.game, head.format, head.state, head.team_size, head.teams, starts
    )


def _result(pairing: documents.Pairing, team: int) -> str:
    if len(pairing.teams) == 1:
        return "You had a bye."
    rival, how = pairing.teams[pairing.team_ids[0] == team], _HOW.get(pairing.by or "", "")
    if pairing.winner_id:
        return f"You {'beat' if pairing.winner_id == team else 'lost to'} {rival}{how}."
    if pairing.by == "forfeit":
        return f"You and {rival} both forfeited."
    return f"You drew with {rival}{how}."
