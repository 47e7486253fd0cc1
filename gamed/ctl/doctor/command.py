"""The command itself: its output, and its exit code."""

import json
from dataclasses import asdict
from pathlib import Path

import click

from gamed.ctl.doctor.findings import Level
from gamed.ctl.output import json_option
from gamed.ctl.remote import Remote

FAULTS, ONLY_WARNINGS = 1, 3  # click exits with 2 for a wrong flag.

_COLOURS = {Level.OK: "green", Level.WARNING: "yellow", Level.FAULT: "red"}


@click.command()
@click.argument("url", required=False)
@click.option(
    "--ca",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A PEM file of the authorities to trust, instead of the system's.",
)
@json_option
@click.pass_obj
def doctor(daemon: Remote, url: str | None, ca: Path | None, as_json: bool) -> None:
    """
    Check the daemon, and the site at URL, and say what to mend.

    It exits with 0 if all is well, 1 if there is a fault, and 3 if there are only warnings.
    """
    from gamed.ctl.doctor.examination import examine

    rows = []
    for check, finding in examine(daemon, url, ca):
        rows.append({"check": check, **asdict(finding)})
        if not as_json:
            level = click.style(f"{finding.level:7}", fg=_COLOURS.get(finding.level))
            click.echo(f"{level}  {check:11}  {finding.found} {finding.mend}".rstrip())
    if as_json:
        click.echo(json.dumps(rows))
    levels = {row["level"] for row in rows}
    if levels & {Level.FAULT, Level.WARNING}:
        raise click.exceptions.Exit(FAULTS if Level.FAULT in levels else ONLY_WARNINGS)
