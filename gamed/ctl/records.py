"""The commands that look things up: the audit log, players and their histories, and the load."""

import json
from typing import Any

import click

from gamed.ctl.output import json_option, show_done, show_fields, show_rows, utc
from gamed.ctl.remote import Remote
from gamed.ctl.reports import brief_report

_TIMES = "at", "created_at", "finished_at"


def _dated(row: dict[str, Any]) -> dict[str, Any]:
    return row | {name: utc(row[name]) for name in _TIMES if name in row}


def _show_entries(entries: list[dict[str, Any]]) -> None:
    """One to a line, for grep."""
    for entry in entries:
        until = entry["until"] and f"until {utc(entry['until'])}"
        reason = entry["reason"] and f"({entry['reason']})"
        what = " ".join(filter(None, (entry["name"], entry["subject"], until, reason)))
        by = entry["by"] or "(operator)"
        click.echo(f"{entry['id']}  {utc(entry['at'])}  {by}: {entry['action']} {what}".strip())
    if not entries:
        click.echo("Nothing is recorded.")


@click.command()
@click.argument("name", default="")
@click.option("--by", default="", metavar="NAME", help="Only what that player did.")
@click.option("--action", default="", help="Only that action, such as ban.")
@click.option(
    "--before", type=click.IntRange(1, 2**53), metavar="ID", help="The page after that entry."
)
@json_option
@click.pass_obj
def audit(daemon: Remote, /, as_json: bool, **filters: object) -> None:
    """List the newest entries of the audit log, or those about the player NAME."""
    entries = daemon.ask("audit", **filters)
    if as_json:
        click.echo(json.dumps(entries))
    else:
        _show_entries(entries)


@click.command()
@click.argument("name")
@json_option
@click.pass_obj
def history(daemon: Remote, name: str, as_json: bool) -> None:
    """Show a player's account, sanctions, matches, built rooms, reports and audit entries."""
    whole = daemon.ask("history", name=name) | daemon.ask("sanctions", name=name)
    whole |= {part: daemon.ask(part, name=name) for part in ("reports", "audit")}
    if as_json:
        click.echo(json.dumps(whole))
        return
    parts = {part: whole.pop(part) for part in ("matches", "built_rooms", "reports")}
    entries = whole.pop("audit")
    show_fields(_dated(whole), as_json)
    for part, rows in parts.items():
        click.echo(f"\n{part.replace('_', ' ').capitalize()}:")
        tidy = brief_report if part == "reports" else _dated
        show_rows([*map(tidy, rows)], as_json, "None.")
    click.echo("\nAudit log:")
    _show_entries(entries)


@click.command()
@click.argument("start")
@json_option
@click.pass_obj
def search(daemon: Remote, start: str, as_json: bool) -> None:
    """List the players whose name begins with START."""
    show_rows(daemon.ask("search", start=start), as_json, "No name begins so.")


@click.command()
@click.argument("room", type=int)
@json_option
@click.pass_obj
def watch(daemon: Remote, room: int, as_json: bool) -> None:
    """Print the link at which to watch a room, even a private one."""
    path = daemon.ask("watch", room=room)
    show_done(path, as_json, path=path)


@click.command()
@click.option("--day", is_flag=True, help="The last day's peaks, rather than the last hour.")
@json_option
@click.pass_obj
def load(daemon: Remote, day: bool, as_json: bool) -> None:
    """List the samples of the daemon's load."""
    samples = daemon.ask("load", span="day" if day else "hour")
    show_rows(samples if as_json else [*map(_dated, samples)], as_json, "None is taken yet.")


COMMANDS = audit, history, search, watch, load
