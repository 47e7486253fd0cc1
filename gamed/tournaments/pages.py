"""Makes the documents of a tournament. All but `head` take long for a large one."""

from gamed.times import iso_second
from gamed.tournaments import documents as shown
from gamed.tournaments.formats import Format, Knockout
from gamed.tournaments.formats.records import Pairing, Progress, Standing, TeamId
from gamed.tournaments.rules import field, rounds
from gamed.tournaments.rules.state import LogLine, Names, Team, Tournament
from gamed.tournaments.standings_csv import standings_csv

CHECK_IN_SECONDS = 30 * 60  # How long before a start time the check-in opens.

_SETTINGS = set(shown.Settings.__dataclass_fields__)
_GIVERS = {"director": "The director ", "operator": "The operator ", "moderator": "A moderator "}

_Titles = dict[TeamId, str]


def head(event: Tournament) -> shown.Head:
    plan, teams = event.plan, len(event.progress.seeds) or event.field_size(field.entries(event))
    times = iso(event.starts_at), iso(event.ended_at)
    return shown.Head(
        event.id, plan.name, plan.game, plan.format, event.state, plan.team_size, teams, *times
    )


def page(event: Tournament, names: Names, chat: bool) -> shown.Tournament:
    plan, titles, progress = event.plan, _titles(event, names), _progress(event)
    format_ = plan.format_for(event.starters or event.field_size(field.entries(event)))
    seeds = {team: seed for seed, team in enumerate(progress.seeds, 1)}
    in_order = sorted(event.teams.values(), key=lambda team: seeds.get(team.id, len(seeds) + 1))
    opens = event.starts_at and event.state == "signup" and event.starts_at - CHECK_IN_SECONDS
    return shown.Tournament(
        id=event.id,
        version=event.version,
        name=plan.name,
        game=plan.game,
        format=plan.format,
        state=event.state,
        paused=event.paused,
        director=names.get(event.director) if event.director else None,
        starts=iso(event.starts_at),
        ended=iso(event.ended_at),
        check_in=event.check_in,
        check_in_opens=iso(opens),
        takes_entries=event.takes_entries,
        awaits_director=_awaits_director(event),
        watch_key=event.watch_key,
        chat=event.channel if chat else "",
        settings=shown.Settings(**plan.model_dump(include=_SETTINGS)),
        teams=[_team(event, team, names, seeds.get(team.id)) for team in in_order],
        tiebreaks=list(format_.tiebreaks),
        standings=[_standing(row, titles) for row in format_.standings(progress)],
        round_count=format_.round_count(event.starters or event.field_size(field.entries(event))),
        rounds=[[_pairing(format_, one, titles) for one in round_] for round_ in progress.rounds],
        bracket=_bracket(event, format_) if isinstance(format_, Knockout) else None,
        podium=list(event.podium),
        log=[_line(line, titles) for line in event.log],
    )


def csv(event: Tournament, names: Names) -> bytes:
    standings = event.format.standings(_progress(event))
    return standings_csv(standings, _titles(event, names), event.format.tiebreaks)


def iso(at: float | None) -> str | None:
    return iso_second(at) if at else None


def _progress(event: Tournament) -> Progress:
    if event.starters:
        return event.progress
    return Progress(tuple(team.id for team in field.entries(event) if team.admitted))


def _titles(event: Tournament, names: Names) -> _Titles:
    return {team.id: team.title(names) for team in event.teams.values()}


def _awaits_director(event: Tournament) -> bool:
    waiting = event.state == "running" and not (event.calls or event.next_round_due)
    return waiting and event.by_hand and not event.format.is_over(event.progress)


def _team(event: Tournament, team: Team, names: Names, seed: int | None) -> shown.Team:
    size, places = event.plan.team_size, team.places if team.left else team.members
    members = [
        shown.Place(place.id, place.name(names), bool(place.player), index >= size)
        for index, place in enumerate(places)
    ]
    return shown.Team(
        id=team.id,
        name=team.title(names),
        seed=seed,
        status=team.left or _status(event, team, seed),
        checked_in=team.checked_in,
        ready=event.is_ready(team),
        bots=team.bots,
        alone=size > 1 and not team.name,
        members=members,
    )


def _status(event: Tournament, team: Team, seed: int | None) -> shown.Status:
    if not team.admitted:
        return "unadmitted"
    if not event.starters:
        return "entered"
    return "playing" if seed else "absent"


def _standing(row: Standing, titles: _Titles) -> shown.Standing:
    counts = row.wins, row.draws, row.losses
    return shown.Standing(
        row.rank, titles[row.team], row.points, row.team, *counts, [*row.tiebreaks]
    )


def _pairing(format_: Format, pairing: Pairing, titles: _Titles) -> shown.Pairing:
    outcome = format_.outcome(pairing)
    winner = outcome.winner if outcome else None
    return shown.Pairing(
        teams=[titles[team] for team in pairing.teams],
        matches=[game.match for game in pairing.games],
        winner=titles[winner] if winner else None,
        team_ids=list(pairing.teams),
        winner_id=winner,
        by=outcome.by if outcome else None,
        games=[shown.Game(game.match, list(game.scores), game.winner) for game in pairing.games],
    )


def _bracket(event: Tournament, format_: Knockout) -> list[list[shown.Slot]]:
    """Before the start, a team that is yet to be made is nobody."""
    progress = event.progress if event.starters else rounds.starting_field(event).progress
    index = {
        (number, pairing.slot): at
        for number, round_ in enumerate(progress.rounds)
        for at, pairing in enumerate(round_)
    }
    return [
        [
            shown.Slot(
                [team if team in event.teams else None for team in slot.teams],
                index.get((number, at)),
                slot.third_place,
            )
            for at, slot in enumerate(slots)
        ]
        for number, slots in enumerate(format_.bracket(progress))
    ]


def _line(line: LogLine, titles: _Titles) -> shown.LogLine:
    text = line.text.format(*(titles.get(team, "an earlier entry") for team in line.teams))
    text = _GIVERS[line.by] + text if line.by else text
    return shown.LogLine(iso(line.at) or "", line.by, line.act, text, list(line.matches))
