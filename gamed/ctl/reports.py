"""The commands about reports, lines of chat and raids."""

import json
from typing import Any

import click

from gamed.ctl.options import seconds_in
from gamed.ctl.output import json_option, show_done, show_fields, show_rows, utc
from gamed.ctl.remote import Remote

_MODES = "slow", "no-new-chat", "no-new-guests"
_ID = click.IntRange(1, 2**53)


def brief_report(report: dict[str, Any]) -> dict[str, object]:
    room = report["room"] and f"{report['room']}: {report['room_name']}"
    return {
        "id": report["id"],
        "opened": utc(report["opened_at"]),
        "about": report["name"],
        "room": room,
        "offences": report["offences"],
        "reporters": report["reporters"],
        "state": report["outcome"] or "open",
    }


@click.command()
@click.argument("name", default="")
@click.option("--closed", is_flag=True, help="Those that have been resolved.")
@click.option("--before", type=_ID, metavar="ID", help="The page after that report.")
@json_option
@click.pass_obj
def reports(daemon: Remote, name: str, closed: bool, before: int | None, as_json: bool) -> None:
    """List the newest open reports, or all that are about the player NAME."""
    rows = daemon.ask("reports", name=name, closed=closed, before=before)
    show_rows(
        rows if as_json else [*map(brief_report, rows)], as_json, "There are no such reports."
    )


@click.command()
@click.argument("number", metavar="ID", type=_ID)
@json_option
@click.pass_obj
def report(daemon: Remote, number: int, as_json: bool) -> None:
    """Show a report with its evidence. A > marks a reported line."""
    whole = daemon.ask("report", report=number)
    if as_json:
        click.echo(json.dumps(whole))
        return
    verdict = {"resolved by": whole["resolver"] or "gamedctl", "note": whole["note"]}
    show_fields(brief_report(whole) | (verdict if whole["outcome"] else {}), as_json=False)
    for each in whole["complaints"]:
        click.echo(f"\n{utc(each['at'])}, {each['reporter']}, {each['offence']}: {each['note']}")
        for one in each["evidence"]:
            mark = ">" if one["reported"] else " "
            click.echo(f"{mark} {one['line']:>7} [{one['place']}] {one['name']}: {one['text']}")


@click.command()
@click.argument("number", metavar="[ID]", type=_ID, required=False)
@click.option("--about", "name", default="", metavar="NAME", help="All that are open on a player.")
@click.option("--dismiss", is_flag=True, help="There was no need to act.")
@click.option("--note", default="", help="For the other moderators.")
@json_option
@click.pass_obj
def resolve(
    daemon: Remote, number: int | None, name: str, dismiss: bool, note: str, as_json: bool
) -> None:
    """Close a report as acted on, and tell those who made it."""
    outcome = "dismissed" if dismiss else "acted"
    closed = daemon.ask("resolve", report=number, name=name, outcome=outcome, note=note)
    show_done(f"Closed: {', '.join(map(str, closed))}.", as_json, closed=closed)


@click.command()
@json_option
@click.pass_obj
def chat(daemon: Remote, as_json: bool) -> None:
    """Show the latest lines of the lobby's chat, with their ids."""
    rows = daemon.ask("chat")
    shown = rows if as_json else [row | {"at": utc(row["at"])} for row in rows]
    show_rows(shown, as_json, "Nobody has spoken lately.")


@click.command("remove-line")
@click.argument("line", type=_ID, required=False)
@click.option("--by", "name", metavar="NAME", help="All that player's recent lines.")
@click.option("--private", is_flag=True, help="LINE is a private message, from a report.")
@click.option("--reason", default="", help="A sentence that the author is shown.")
@json_option
@click.pass_obj
def remove_line(
    daemon: Remote, line: int | None, name: str | None, private: bool, reason: str, as_json: bool
) -> None:
    """Take a line of chat off everyone's page."""
    if bool(line) == bool(name):
        raise click.UsageError("Give either a LINE or --by NAME.")
    if line:
        count = daemon.ask("remove_line", line=line, private=private, reason=reason)
    else:
        count = daemon.ask("remove_lines", name=name, reason=reason)
    show_done(f"Lines removed: {count}.", as_json, removed=count)


@click.command()
@click.argument("modes", nargs=-1, type=click.Choice(_MODES, case_sensitive=False))
@click.option("--for", "seconds", callback=seconds_in, metavar="TIME", help="Like 30m or 12h.")
@click.option("--pace", callback=seconds_in, metavar="TIME", help="Between lines; else 30s.")
@click.option("--reason", default="", help="A sentence that those who are refused are shown.")
@click.option("--off", is_flag=True, help="End those modes, or all of them.")
@json_option
@click.pass_obj
def raid(
    daemon: Remote,
    modes: tuple[str, ...],
    seconds: int | None,
    pace: int | None,
    reason: str,
    off: bool,
    as_json: bool,
) -> None:
    """Turn on measures against a raid, and list those that are on."""
    if modes or off:
        how = {"on": not off, "seconds": seconds, "pace_seconds": pace or 30, "reason": reason}
        rows = daemon.ask("raid", modes=[*dict.fromkeys(modes or _MODES)], **how)
    elif seconds or pace or reason:
        raise click.UsageError(f"Name the modes to turn on: {', '.join(_MODES)}.")
    else:
        rows = daemon.ask("raid_modes")
    shown = rows if as_json else [row | {"until": utc(row["until"])} for row in rows]
    show_rows(shown, as_json, "No measure against a raid is on.")


COMMANDS = reports, report, resolve, chat, remove_line, raid
