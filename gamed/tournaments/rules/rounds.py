"""A tournament under way: its start, its rounds, its results and its end."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from gamed.tournaments.formats.records import GameResult, Pairing, Progress, Round, Standing, TeamId
from gamed.tournaments.rules import field
from gamed.tournaments.rules.state import By, Call, Deal, Tournament, literal
from protocols.refusal import Refusal
from storage.fixtures import FixtureResult

MOST_FAILURES = 3  # Of one pairing's rooms, before the tournament is paused.


def starting_field(event: Tournament) -> Tournament:
    """With the teams that would be made, and the bots that would fill it, if it started now."""
    event = field.with_made_teams(event)
    ready = [team for team in event.teams.values() if event.is_ready(team)]
    if any(not team.bots for team in ready):
        event = field.with_bots(event, max(event.plan.fill_to - len(ready), 0))
    seeds = tuple(team.id for team in event.teams.values() if event.is_ready(team))
    return replace(event, progress=Progress(seeds), starters=len(seeds))


def started(event: Tournament, by: By | None) -> Tournament:
    event.check_state("signup")
    event = starting_field(event)
    if event.starters < 2:
        raise Refusal(
            "too_few_teams",
            f"A tournament needs 2 teams that are admitted and here, and has {event.starters}.",
        )
    event = replace(event, state="running", starts_at=event.changed_at, next_round_due=True)
    text = "started it" if by else "It started"
    return event.logged(by, "start", f"{text} with {event.starters} teams.")


def with_round(event: Tournament, before: Progress, pairings: Round) -> Tournament:
    """They were made from `before`, and are dropped if what has happened since bears on them."""
    if event.state != "running" or event.paused or not pairings:
        return event
    if event.format.in_rounds:
        if event.progress != before:
            return event
        event = event.logged(None, "round", f"Round {len(before.rounds) + 1} was paired.")
    else:
        unfree = event.progress.withdrawn.union(*(call.teams for call in event.calls))
        if event.progress.time_up or any(unfree.intersection(one.teams) for one in pairings):
            return event
    progress = event.progress.with_round(pairings)
    return settled(replace(event, progress=progress, next_round_due=False))


def with_result(event: Tournament, result: FixtureResult) -> Tournament:
    """One that is not awaited changes nothing, so a result may be given twice."""
    if (call := call_of(event, result.fixture)) is None:
        return event
    index, pairing = pairing_of(event, call.round, call.teams)
    winner = None if result.winner is None else call.teams[result.winner]
    pairing = pairing.played(GameResult(winner, (result.scores[0], result.scores[1]), result.match))
    if all(result.gave_up):
        pairing = pairing.forfeited(call.teams)
    return settled(replace(event, progress=event.progress.with_pairing(call.round, index, pairing)))


def with_no_shows(event: Tournament, absent: dict[Call, list[TeamId]]) -> Tournament:
    for call, teams in absent.items():
        index, pairing = pairing_of(event, call.round, call.teams)
        progress = event.progress.with_pairing(call.round, index, pairing.forfeited(teams))
        who = "{0}" if len(teams) == 1 else "{0} and {1}"
        text = f"{who} did not come, and forfeited."
        event = replace(event, progress=progress).logged(None, "no_show", text, teams)
    return settled(event)


def with_failure(event: Tournament, fixture: str, cause: str) -> Tournament:
    """Its room did not open, or closed with no result. It is played again, with another deal."""
    if (call := call_of(event, fixture)) is None:
        return event
    failures = (call.failures + 1) % MOST_FAILURES
    again = replace(call, series=event.last_id + 1, failures=failures)
    calls = tuple(again if each == call else each for each in event.calls)
    event = replace(event, calls=calls, last_id=again.series, paused=event.paused or not failures)
    then = "It is played again." if failures else "The tournament is paused."
    text = f"The match of {{0}} and {{1}} has no result. {literal(cause)} {then}"
    return settled(event.logged(None, "failure", text, call.teams))


def with_arena_time(event: Tournament, played: float, time_up: bool) -> Tournament:
    event = replace(event, arena_played=played, progress=replace(event.progress, time_up=time_up))
    return event.logged(None, "time_up", "No more matches are paired.") if time_up else event


def without_deal(event: Tournament, deal: Deal) -> Tournament:
    return replace(event, deals=tuple(each for each in event.deals if each != deal))


def finished(event: Tournament, before: Progress, standings: Sequence[Standing]) -> Tournament:
    """They are those of `before`. A removed team has no place, and nobody wins without a point."""
    if event.state != "running" or event.progress != before:
        return event
    best = [row for row in standings if event.teams[row.team].left != "removed"][:3]
    podium = tuple(row.team for row in best if best[0].points)
    text = "{0} won the tournament." if podium else "It is over."
    event = replace(_ended(event), state="finished", podium=podium)
    return event.logged(None, "finish", text, podium[:1])


def cancelled(event: Tournament, by: By | None, text: str = "cancelled it.") -> Tournament:
    event.check_state("signup", "running")
    return replace(_ended(event), state="cancelled").logged(by, "cancel", text)


def settled(event: Tournament, revised: Collection[int] = ()) -> Tournament:
    """
    After any change to the teams or the pairings: late entries are seeded, those who have left
    forfeit, and each undecided pairing has a call and a deal. Those rounds were `revised`.
    """
    if event.state != "running":
        return event
    event = _with_late_entries(event)
    gone = frozenset(team for team in event.progress.seeds if event.teams[team].left)
    progress, format_ = replace(event.progress, withdrawn=gone), event.format
    known, calls = {(call.round, call.teams): call for call in event.calls}, []
    rounds = {*revised, *(call.round for call in event.calls), len(progress.rounds) - 1} - {-1}
    for number in sorted(rounds):
        for index, pairing in enumerate(progress.rounds[number]):
            if format_.outcome(pairing):
                continue
            if gone.intersection(pairing.teams):
                progress = progress.with_pairing(number, index, pairing.forfeited(gone))
                continue
            teams, game = pairing.teams, len(pairing.games)
            call = known.get((number, teams)) or Call(number, teams, event.last_id + 1)
            calls.append(call if call.game == game else replace(call, game=game))
    last_id = max([event.last_id, *(call.series for call in calls)])
    return _with_deals(replace(event, progress=progress, calls=tuple(calls), last_id=last_id))


def is_needed(event: Tournament, deal: Deal) -> bool:
    """Whether anybody is still to play it."""
    return any(call.series == deal.series and call.game <= deal.game for call in event.calls)


def call_of(event: Tournament, fixture: str) -> Call | None:
    return next((call for call in event.calls if event.fixture_id(call) == fixture), None)


def pairing_of(event: Tournament, round_: int, teams: Sequence[TeamId]) -> tuple[int, Pairing]:
    """That of one team or both, with its index in that round, which counts from 0."""
    rounds = event.progress.rounds
    for index, pairing in enumerate(rounds[round_] if 0 <= round_ < len(rounds) else ()):
        if teams and set(teams) <= set(pairing.teams):
            return index, pairing
    raise Refusal("no_pairing", f"There is no such pairing in round {round_ + 1}.")


def _with_late_entries(event: Tournament) -> Tournament:
    if not event.takes_entries:
        return event
    event = field.with_made_teams(event)
    seeds = set(event.progress.seeds)
    late = [t.id for t in event.teams.values() if t.id not in seeds and event.is_ready(t)]
    return replace(event, progress=replace(event.progress, seeds=(*event.progress.seeds, *late)))


def _with_deals(event: Tournament) -> Tournament:
    wanted = {(call.series, call.game) for call in event.calls}
    new = sorted(wanted - {(deal.series, deal.game) for deal in event.deals})
    deals = [Deal(series, game, number) for number, (series, game) in enumerate(new, event.dealt)]
    return replace(event, deals=(*event.deals, *deals), dealt=event.dealt + len(deals))


def _ended(event: Tournament) -> Tournament:
    """The list's names are dropped, since nothing would take an erased one out of it later."""
    teams = {}
    for team in event.teams.values():
        places = tuple(replace(place, listed="") for place in team.places if place.player)
        if team.name or places:
            teams[team.id] = replace(team, places=places)
    return replace(event, teams=teams, calls=(), paused=False, ended_at=event.changed_at)
