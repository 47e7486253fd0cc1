"""`gamedctl tournament`."""

import base64
import json
import time
from collections.abc import Callable
from datetime import datetime
from typing import Any, BinaryIO

import click

from gamed.ctl.options import seconds_in, set_option
from gamed.ctl.output import json_option, show_fields, show_rows
from gamed.ctl.remote import Remote

_FORMATS = click.Choice(["knockout", "round-robin", "swiss", "arena"], case_sensitive=False)
_PERIODS = {"hourly": "1h", "daily": "1d", "weekly": "7d"}
_LIST_BYTES = 256 * 1024  # Enough for the daemon to refuse it.


def _time(context: click.Context, option: click.Parameter, text: str | None) -> float:
    if text is None:
        return 0
    if text.startswith("+"):
        return time.time() + (seconds_in(context, option, text[1:]) or 0)
    try:
        return datetime.fromisoformat(text.strip().upper()).timestamp()
    except (ValueError, OverflowError):
        raise click.BadParameter('give a time as "YYYY-MM-DD HH:MM", or as +30m') from None


def _period(context: click.Context, option: click.Parameter, text: str) -> int | None:
    return seconds_in(context, option, _PERIODS.get(text.strip().lower(), text))


def _number(flag: str, help: str, *name: str, least: int = 0) -> Callable[[Any], Any]:
    return click.option(flag, *name, type=click.IntRange(min=least), metavar="N", help=help)


def _plan(command: Callable[..., None]) -> Callable[..., None]:
    """The flags that make a `Plan`. One that is not given has the daemon's default."""
    flags = [
        click.argument("game"),
        click.option("--format", type=_FORMATS, required=True),
        click.option("--name", help="By default, the game's and the format's."),
        set_option,
        click.option("--bots", type=click.IntRange(min=0), default=0, help="Teams of bots."),
        _number(
            "--rounds", "Of a Swiss event; or the most that a team plays in an arena.", least=1
        ),
        _number("--best-of", "The matches of each pairing."),
        click.option("--third-place", is_flag=True, help="A knockout has a match for it."),
        click.option(
            "--length", "arena_seconds", callback=seconds_in, metavar="TIME", help="Of an arena."
        ),
        _number("--team-size", "By default, the game's smallest."),
        _number("--substitutes", "How many a team may have."),
        _number("--most-teams", "How many may enter."),
        _number("--fill-to", "At the start, bots fill the field to that many teams."),
        click.option("--listed/--by-link", default=True, help="Who can find it."),
        click.option("--by-hand", is_flag=True, help="Each round waits to be started."),
        _number("--break", "Seconds between a round's end and the next pairing.", "break_seconds"),
        _number("--countdown", "Seconds between a pairing and its match.", "countdown_seconds"),
        _number("--wait", "Seconds after which a team that has not come loses.", "wait_seconds"),
        _number("--screen-delay", "Seconds that the big screen lags.", "screen_delay_seconds"),
    ]
    for flag in reversed(flags):
        command = flag(command)
    return command


def _given(plan: dict[str, object]) -> dict[str, object]:
    return {name: value for name, value in plan.items() if value is not None}


_id = click.argument("number", metavar="ID", type=click.IntRange(1, 2**32))
_AT = 'In local time, as "YYYY-MM-DD HH:MM", or from now, like +30m.'


@click.group()
def tournament() -> None:
    """Create, run and schedule tournaments."""


@tournament.command()
@_plan
@click.option("--at", callback=_time, metavar="TIME", help=f"When it starts by itself. {_AT}")
@click.option("--director", metavar="NAME", help="A player who directs it from its page.")
@click.option("--admit", is_flag=True, help="The director admits each entry.")
@click.option("--teams", type=click.File("rb"), help="A list, as a spreadsheet saves it.")
@click.pass_obj
def create(
    daemon: Remote, /, bots: int, at: float, director: str, teams: BinaryIO | None, **plan: object
) -> None:
    """Create a tournament, and print its id."""
    if plan["admit"] and not director:
        raise click.UsageError("--admit needs a --director, to do the admitting.")
    listed = base64.b64encode(teams.read(_LIST_BYTES)).decode() if teams else None
    arguments = {"bots": bots, "starts_at": at, "director": director, "teams": listed}
    click.echo(daemon.ask("create_tournament", plan=_given(plan), **arguments))


def _act(name: str, act: str, help: str) -> None:
    @tournament.command(name, help=help)
    @_id
    @click.pass_obj
    def command(daemon: Remote, number: int) -> None:
        daemon.ask("direct_tournament", tournament=number, act=act)


_act("start", "start", "Start one, with the teams that are ready.")
_act("next", "next_round", "Start the next round.")
_act("pause", "pause", "Let the matches under way finish, and begin no more.")
_act("resume", "resume", "Go on after a pause.")


def _ruling(act: str, help: str, *flags: Callable[[Any], Any]) -> None:
    @tournament.command(act, help=f"{help} TEAM is its name, or its id.")
    @_id
    @click.argument("round", type=click.IntRange(min=1))
    @click.argument("team")
    @click.pass_obj
    def command(daemon: Remote, /, number: int, **ruling: object) -> None:
        daemon.ask("direct_pairing", tournament=number, act=act, **ruling)

    for flag in flags:
        flag(command)


_draw = click.option("--draw", "both", is_flag=True, help="It is a draw instead.")
_both = click.option("--both", is_flag=True, help="Its rival forfeits too.")
_ruling("correct", "Make a team the winner of its pairing in a round.", _draw)
_ruling("forfeit", "Have a team forfeit its pairing in a round.", _both)
_ruling("replay", "Have a team's pairing in a round played again.")


@tournament.command()
@_id
@click.option("--reason", default="", help="A sentence for its log.")
@click.pass_obj
def cancel(daemon: Remote, number: int, reason: str) -> None:
    """Cancel one, and close its rooms."""
    daemon.ask("cancel_tournament", tournament=number, reason=reason)


@tournament.command()
@_id
@click.argument("name")
@click.option("--team", type=click.IntRange(min=1), help="The id of a team to rename instead.")
@click.option("--reason", default="", help="A sentence for the audit log.")
@click.pass_obj
def rename(daemon: Remote, number: int, name: str, team: int | None, reason: str) -> None:
    """Give one, or one of its teams, another name."""
    daemon.ask("rename_tournament", tournament=number, name=name, team=team, reason=reason)


@tournament.command("list")
@click.option("--before", type=click.IntRange(min=1), metavar="ID", help="For older ones.")
@json_option
@click.pass_obj
def list_tournaments(daemon: Remote, before: int | None, as_json: bool) -> None:
    """List the open ones and the latest that have ended, those by link too."""
    rows = daemon.ask("tournaments", before=before)
    shown = ("id", "state", "game", "format", "teams", "name")
    rows = rows if as_json else [{name: row[name] for name in shown} for row in rows]
    show_rows(rows, as_json, "There is no tournament.")


@tournament.command()
@_id
@json_option
@click.pass_obj
def show(daemon: Remote, number: int, as_json: bool) -> None:
    """Show one, with its link, its standings and its latest round."""
    page = daemon.ask("tournament", tournament=number)
    if as_json:
        return click.echo(json.dumps(page))
    shown = ("id", "name", "game", "format", "state", "paused", "director", "starts", "link")
    show_fields({name: page[name] for name in shown} | {"round": len(page["rounds"])}, False)
    columns = ("rank", "name", "points", "wins", "draws", "losses", "team")
    click.echo()
    show_rows([{c: row[c] for c in columns} for row in page["standings"]], False, "No teams.")
    for round_ in page["rounds"][-1:]:
        click.echo()
        show_rows([{c: row[c] for c in ("teams", "winner", "by")} for row in round_], False, "")
    return None


@tournament.command()
@_plan
@click.option("--at", callback=_time, required=True, metavar="TIME", help=f"The first. {_AT}")
@click.option(
    "--every", callback=_period, required=True, metavar="TIME", help="daily, weekly, or like 6h."
)
@click.pass_obj
def schedule(daemon: Remote, /, bots: int, at: float, every: int, **plan: object) -> None:
    """Have a tournament repeat, and print the schedule's id."""
    arguments = {"bots": bots, "starts_at": at, "every_seconds": every}
    click.echo(daemon.ask("schedule_tournament", plan=_given(plan), **arguments))


@tournament.command()
@json_option
@click.pass_obj
def schedules(daemon: Remote, as_json: bool) -> None:
    """List the schedules, each with the start of the next tournament that it will make."""
    show_rows(daemon.ask("tournament_schedules"), as_json, "Nothing is scheduled.")


@tournament.command()
@_id
@click.pass_obj
def unschedule(daemon: Remote, number: int) -> None:
    """Remove a schedule. A tournament that it has already made stays."""
    daemon.ask("unschedule_tournament", schedule=number)
