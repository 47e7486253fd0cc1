"""A director's acts. Each that changes anything makes a line in the log."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

from gamed.times import utc_minute
from gamed.tournaments.formats.records import Pairing, TeamId
from gamed.tournaments.rules import entering, field, leaving, rounds
from gamed.tournaments.rules.state import By, Team, Tournament
from gamed.tournaments.team_list import ListedTeam
from protocols.refusal import Refusal
from protocols.tournaments import PairingAct, TeamAct, TournamentAct

NAMED_TEAMS = 8  # In one line of the log.
LATEST_START_DAYS = 90


def directed(event: Tournament, by: By, act: TournamentAct, random: Random) -> Tournament:
    teams = list(event.teams.values())
    match act:
        case TournamentAct.OPEN_CHECK_IN:
            return with_check_in(event, by)
        case TournamentAct.SEED_BY_RATING:
            ranked = sorted(teams, key=_strength, reverse=True)
            return _ordered(event, ranked).logged(by, "seed", "seeded the teams by rating.")
        case TournamentAct.SHUFFLE:
            drawn = random.sample(teams, len(teams))
            return _ordered(event, drawn).logged(by, "seed", "seeded the teams by lot.")
        case TournamentAct.START:
            return rounds.started(event, by)
        case TournamentAct.NEXT_ROUND:
            return _next_round(event, by)
        case TournamentAct.PAUSE | TournamentAct.RESUME:
            event.check_state("running")
            if event.paused == (paused := act is TournamentAct.PAUSE):
                return event
            return replace(event, paused=paused).logged(by, act.value, f"{act}d it.")
        case TournamentAct.CANCEL:
            return rounds.cancelled(event, by)


def with_check_in(event: Tournament, by: By | None) -> Tournament:
    event.check_state("signup")
    text = "opened the check-in." if by else "The check-in opened."
    return event if event.check_in else replace(event, check_in=True).logged(by, "check_in", text)


def directed_teams(event: Tournament, by: By, act: TeamAct, ids: Sequence[TeamId]) -> Tournament:
    event.check_state("signup", "running")
    teams = [_treated(event, event.team(team), act) for team in dict.fromkeys(ids)]
    if not (changed := [team.id for team in teams if team != event.teams[team.id]]):
        return event
    event = field.without_old_removals(event).with_teams(*teams)
    if act is TeamAct.ADMIT:
        field.check_size(event)
    verb = {"admit": "admitted", "check_in": "checked in", "remove": "removed"}[act]
    text = f"{verb} {_blanks(changed)}."
    return rounds.settled(event.logged(by, act.value, text, changed[:NAMED_TEAMS]))


def without_member(event: Tournament, by: By, number: int) -> Tournament:
    event.check_state("signup", "running")
    team, place = entering.place_numbered(event, number)
    if not (team.name or (place.player and place.listed)):
        return directed_teams(event, by, TeamAct.REMOVE, [team.id])
    event = event.logged(by, "remove_member", "took a player out of {0}.", [team.id])
    return leaving.vacated(event, team, place)


def seeded(event: Tournament, by: By, ids: Sequence[TeamId]) -> Tournament:
    if len(set(ids)) < len(ids) or not ids:
        raise Refusal("bad_value", "Name each team that is to be seeded, and only once.")
    event = _ordered(event, [event.team(team) for team in ids])
    return event.logged(by, "seed", f"seeded {_blanks(ids)}, in that order.", ids[:NAMED_TEAMS])


def with_bots(event: Tournament, by: By, teams: int) -> Tournament:
    event.check_state("signup")
    if not 0 < teams <= (most := event.plan.most_teams):
        raise Refusal("bad_value", f"Enter from 1 to {most} teams of bots.")
    event = field.check_size(field.with_bots(event, teams))
    return event.logged(by, "bots", f"entered {_counted(teams, 'team')} of bots.")


def with_list(event: Tournament, by: By, rows: Sequence[ListedTeam]) -> Tournament:
    if not event.takes_entries:
        event.check_state("signup")
    event = field.with_list(event, rows)
    return event.logged(by, "list", f"entered a list of {_counted(len(rows), 'row')}.")


def rescheduled(event: Tournament, by: By, starts_at: float) -> Tournament:
    event.check_state("signup")
    check_start(starts_at, event.changed_at)
    when = utc_minute(starts_at)
    text = f"moved the start to {when}." if starts_at else "will start it by hand."
    return replace(event, starts_at=starts_at or None).logged(by, "reschedule", text)


def check_start(starts_at: float, now: float) -> None:
    """0 is no time. A form may have been open for a minute."""
    if starts_at and not now - 60 <= starts_at <= now + LATEST_START_DAYS * 86_400:
        raise Refusal("bad_value", f"The start must be within the next {LATEST_START_DAYS} days.")


def renamed(event: Tournament, by: By, name: str, team: TeamId | None) -> Tournament:
    if team is None:
        plan = event.plan.model_copy(update={"name": name})
        return replace(event, plan=plan).logged(by, "rename", "renamed the tournament.")
    if not event.team(team).name:
        raise Refusal("bad_value", "That entry has its player's name. Rename the player.")
    field.check_name(event, name)
    event = event.with_teams(replace(event.teams[team], name=name))
    return event.logged(by, "rename", "renamed a team to {0}.", [team])


def ruled(
    event: Tournament,
    by: By,
    round_: int,
    teams: Sequence[TeamId],
    act: PairingAct,
    team: TeamId,
    playing: Collection[TeamId],
) -> Tournament:
    """A tournament that has finished is running again, until its standings are made anew."""
    event.check_state("running", "finished")
    index, old = rounds.pairing_of(event, round_, teams)
    if team and team not in old.teams and act is not PairingAct.REPLAY:
        raise Refusal("bad_value", "Name one of the two teams that met.")
    new, text = _ruling(old, act, team)
    progress = event.format.revised(event.progress, round_, index, new, playing)
    calls = tuple(call for call in event.calls if (call.round, call.teams) != (round_, old.teams))
    aside = [game.match for game in old.games[len(new.games) :]]
    event = replace(
        event, progress=progress, calls=calls, state="running", ended_at=None, podium=()
    )
    event = event.logged(by, act.value, f"{text} in round {round_ + 1}.", old.teams, aside)
    return rounds.settled(event, [round_])


def _ruling(pairing: Pairing, act: PairingAct, team: TeamId) -> tuple[Pairing, str]:
    named, other = ("{0}", "{1}") if team == pairing.teams[0] else ("{1}", "{0}")
    if act is PairingAct.REPLAY:
        return pairing.replayed(), "ordered {0} and {1} to play again"
    if act is PairingAct.FORFEIT:
        text = f"{named} forfeited to {other}" if team else "both {0} and {1} forfeited"
        return pairing.forfeited([team] if team else pairing.teams), f"ruled that {text}"
    text = f"{named} beat {other}" if team else "{0} drew with {1}"
    return pairing.corrected(team or None), f"corrected a result: {text}"


def _next_round(event: Tournament, by: By) -> Tournament:
    event.check_state("running")
    if not event.format.in_rounds:
        raise Refusal("out_of_turn", "An arena has no rounds: it pairs teams as they come free.")
    if event.calls or event.next_round_due:
        raise Refusal(
            "out_of_turn", "This round is not over. A forfeit ends a match that is stuck."
        )
    if event.format.is_over(event.progress):
        raise Refusal("out_of_turn", "That was the last round.")
    if event.paused:
        raise Refusal("out_of_turn", "The tournament is paused. Resume it first.")
    text = f"started round {len(event.progress.rounds) + 1}."
    return replace(event, next_round_due=True).logged(by, "next_round", text)


def _treated(event: Tournament, team: Team, act: TeamAct) -> Team:
    if act is TeamAct.REMOVE:
        places = tuple(replace(place, gone=True) for place in team.places)
        return replace(team, left="removed", places=places)
    if team.left:
        raise Refusal("no_team", f"That team was {team.left}.")
    if not (event.takes_entries or team.id in event.progress.seeds):
        raise Refusal("out_of_turn", "This tournament has started, and takes no more teams.")
    if act is TeamAct.CHECK_IN and not (team.name or team.players):
        raise Refusal("no_player", f'"{team.title({})}" must take up their place to check in.')
    return replace(team, admitted=True) if act is TeamAct.ADMIT else replace(team, checked_in=True)


def _ordered(event: Tournament, first: Sequence[Team]) -> Tournament:
    event.check_state("signup")
    return replace(event, teams={team.id: team for team in first} | event.teams)


def _strength(team: Team) -> float:
    return fmean([place.rating for place in team.members if place.player] or [0])


def _blanks(teams: Sequence[TeamId]) -> str:
    more = f" and {len(teams) - NAMED_TEAMS} more" if len(teams) > NAMED_TEAMS else ""
    return ", ".join(f"{{{index}}}" for index in range(len(teams[:NAMED_TEAMS]))) + more


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
