"""`gamedctl puzzle generate` and `words`."""

import secrets
from dataclasses import asdict
from pathlib import Path

import click

from gamed.ctl.output import json_option, show_rows
from gamed.ctl.remote import Remote
from gamed.games.fencing.generator.bank import Bank, Report, own_lists
from gamed.games.fencing.generator.ipuz import as_ipuz
from gamed.games.fencing.generator.setter import Setter
from gamed.games.fencing.generator.terms import ALL_SIZES, Difficulty
from protocols.refusal import Refusal

FAULTS_SHOWN = 20

_FILE = click.Path(dir_okay=False, path_type=Path, readable=False)


@click.command()
@click.argument("file", metavar="FILE.ipuz", type=_FILE)
@click.option(
    "--size",
    type=click.IntRange(ALL_SIZES[0], ALL_SIZES[-1]),
    required=True,
    help="Squares a side.",
)
@click.option("--seed", help="Any text. The same seed and words give the same grid.")
@click.option(
    "--level",
    type=click.Choice(Difficulty, case_sensitive=False),
    default="easy",
    show_default=True,
    help="Of the clues.",
)
@click.pass_obj
def generate(daemon: Remote, file: Path, size: int, seed: str | None, level: Difficulty) -> None:
    """Make a new crossword, and write it to a file."""
    if file.suffix.lower() != ".ipuz":
        raise Refusal("bad_file", f"{file}: the name must end in .ipuz")
    bank = Bank()
    _refuse_faults([bank.read(path) for path in own_lists(daemon.data)])
    grid = Setter(bank).grid(size, secrets.randbits(128) if seed is None else seed)
    try:
        file.write_text(as_ipuz(grid.puzzle(level, {}), level), "ascii")
    except OSError as error:
        raise Refusal("bad_file", f"{file}: {error.strerror}") from None
    click.echo(f"Wrote {file}: {size} x {size}, with {len(grid.clues)} {level} clues.")


@click.command()
@click.argument("files", metavar="[FILE]...", nargs=-1, type=_FILE)
@json_option
@click.pass_obj
def words(daemon: Remote, files: tuple[Path, ...], as_json: bool) -> None:
    """Check word lists for the generator: those given, or else those in DATA/words."""
    bank = Bank()
    reports = {path: bank.read(path) for path in files or own_lists(daemon.data)}
    rows = [
        {"file": path.name, **asdict(report), "faults": len(report.faults)}
        for path, report in reports.items()
    ]
    show_rows(rows, as_json, f"There are no .txt files in {daemon.data / 'words'}.")
    _refuse_faults([*reports.values()])


def _refuse_faults(reports: list[Report]) -> None:
    faults = [fault for report in reports for fault in report.faults]
    if len(faults) > FAULTS_SHOWN:
        faults[FAULTS_SHOWN:] = [f"There are {len(faults) - FAULTS_SHOWN} more."]
    if faults:
        raise Refusal("bad_list", "\n".join(faults))
