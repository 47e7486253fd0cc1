"""Works out each player's `TournamentEntry`."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from gamed.tournaments.formats.records import TeamId
from gamed.tournaments.matches import Stage
from gamed.tournaments.rules.state import Call, Names, Place, Team, Tournament
from protocols.tournaments import EntryStage, TournamentEntry

_Said = tuple[EntryStage, str]


class Entries:
    """The entries of one tournament at one moment. `delay` is why no match can begin."""

    def __init__(
        self, event: Tournament, names: Names, stages: Mapping[Call, Stage], delay: str
    ) -> None:
        self._event = event
        self._names = names
        self._stages = stages
        self._delay = delay
        places = [(team, place) for team in event.teams.values() for place in team.places]
        places.sort(key=lambda pair: not pair[1].gone)
        self._places = {place.player: (team, place) for team, place in places}
        self._calls = {team: call for call in event.calls for team in call.teams}
        self._seeds = set(event.progress.seeds)
        self._beaten = _knocked_out(event)
        self._key = event.key

    def of(self, player: int, now: float) -> tuple[TournamentEntry, float]:
        """With the time at which its `seconds` run out, or 0."""
        event, plan = self._event, self._event.plan
        director, found = player == event.director, self._places.get(player)
        entry = TournamentEntry(
            event.id, plan.name, plan.game, self._key if director or found else "", director
        )
        if found is None:
            return entry, 0
        team, place = found
        entry = replace(
            entry,
            team=team.id,
            team_name=team.title(self._names),
            team_key="" if place.gone else event.team_key(team),
            place=place.id,
            captain=team.players[:1] == [player],
        )
        if (call := self._calls.get(team.id)) and not place.gone:
            return self._in_match(entry, call, now)
        stage, detail = self._between_matches(team, place)
        return replace(entry, stage=stage, detail=detail), 0

    def _in_match(
        self, entry: TournamentEntry, call: Call, now: float
    ) -> tuple[TournamentEntry, float]:
        event, stage = self._event, self._stages.get(call, Stage("paired"))
        rival = event.teams[call.teams[call.teams[0] == entry.team]].title(self._names)
        seconds = max(ceil(stage.until - now - 0.001), 0) if stage.until else 0
        match = f"match against {rival}"
        if stage.name == "paired":
            detail = f"You have a {match} next. {self._delay}".strip()
        elif stage.name == "countdown":
            detail = f"Your {match} begins in {seconds} s."
        elif stage.name == "playing":
            detail = f"Your {match} is under way, in room {stage.room}."
        elif entry.team in stage.absent:
            detail = f"Your {match} is waiting for you. You forfeit it in {seconds} s."
        else:
            detail = f"Waiting for {rival}, who will forfeit in {seconds} s."
        entry = replace(entry, stage=EntryStage(stage.name), detail=detail, round=call.round + 1)
        return replace(entry, rival=rival, seconds=seconds, room=stage.room), stage.until

    def _between_matches(self, team: Team, place: Place) -> _Said:
        event = self._event
        if not event.is_open:
            return EntryStage.OVER, self._ending(team)
        if place.gone:
            removed = team.left == "removed"
            return (
                EntryStage.OUT,
                "The director removed your team." if removed else "You have left.",
            )
        if team.id in self._beaten:
            return EntryStage.OUT, "You are out of the knockout."
        if team.id in self._seeds:
            return EntryStage.RESTING, f"Waiting for your next match. {self._delay}".strip()
        if not event.takes_entries:
            return EntryStage.OUT, "It has started without your team."
        if not team.admitted:
            return EntryStage.UNADMITTED, "Waiting for the director to admit you."
        if team.checked_in:
            return EntryStage.CHECKED_IN, "You are checked in."
        if event.check_in:
            return EntryStage.CHECK_IN_DUE, "Check in now, or it is played without you."
        return EntryStage.ENTERED, "You have entered."

    def _ending(self, team: Team) -> str:
        event = self._event
        if event.state == "cancelled":
            return "It was cancelled."
        if team.id in event.podium:
            return ("You won!", "You came second.", "You came third.")[event.podium.index(team.id)]
        winners = [event.teams[winner].title(self._names) for winner in event.podium[:1]]
        return "It is over." + "".join(f" {winner} won." for winner in winners)


def _knocked_out(event: Tournament) -> set[TeamId]:
    """Those who lost a semi-final may have a match for the third place to come."""
    if event.plan.format != "knockout":
        return set()
    format_, beaten = event.format, set[TeamId]()
    semi_final = (format_.round_count(event.starters) or 0) - 2
    for number, round_ in enumerate(event.progress.rounds):
        if not (event.plan.third_place and number == semi_final and event.starters > 3):
            for pairing in round_:
                if outcome := format_.outcome(pairing):
                    beaten.update(team for team in pairing.teams if team != outcome.winner)
    return beaten
