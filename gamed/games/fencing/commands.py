"""`gamedctl puzzle`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

from gamed.ctl.output import json_option, show_fields, show_rows
from gamed.ctl.remote import Remote
from gamed.games.fencing.files.reading import is_puzzle_file, read_puzzle
from gamed.games.fencing.files.text import plain
from gamed.games.fencing.generator.command import generate, words
from gamed.games.fencing.library import Library
from gamed.games.fencing.rules.puzzle import Puzzle
from gamed.games.fencing.settings import FencingSettings
from protocols.refusal import Refusal

_PATH = click.Path(path_type=Path, readable=False)


@click.group(commands=[generate, words])
def puzzle() -> None:
    """Fencing's crosswords. None of these commands needs a daemon."""


@puzzle.command()
@click.argument("file", type=_PATH)
@json_option
def check(file: Path, as_json: bool) -> None:
    """Say what a puzzle file holds, or why it is refused."""
    found = _read(file)
    across = [entry for entry in found.entries if not entry.down]
    summary = {
        "title": found.title,
        "width": found.width,
        "height": found.height,
        "white": len(found.through),
        "across": len(across),
        "down": len(found.entries) - len(across),
        "first_across": found.answer(across[0]) if across else None,
        "first_clue": plain(found.entries[0].clue),
    }
    show_fields(summary, as_json)


@puzzle.command()
@click.argument("paths", metavar="FILE_OR_DIR...", nargs=-1, required=True, type=_PATH)
@click.option("--secret", is_flag=True, help="Keep them for rooms that you open, until released.")
@click.pass_obj
def add(daemon: Remote, paths: tuple[Path, ...], secret: bool) -> None:
    """Add puzzle files, and those in folders, to the library. A bad one does not stop the rest."""
    library, added, known, refused = Library(daemon.data), 0, 0, 0
    for file in _files(paths):
        try:
            card, is_new = library.add(_read(file), secret)
        except Refusal as refusal:
            if refusal.reason == "bad_folder":
                raise
            refused += 1
            click.echo(refusal.detail, err=True)
            continue
        added, known = added + is_new, known + (not is_new)
        done = ("added" if is_new else "already there") + ", secret" * card.secret
        click.echo(f"{card.id}  {done}: {card.title}")
    click.echo(f"{added} added, {known} already there, {refused} refused.")
    if refused:
        raise click.exceptions.Exit(1)


@puzzle.command("list")
@json_option
@click.pass_obj
def list_puzzles(daemon: Remote, as_json: bool) -> None:
    """List the library: built-in puzzles first, and secret ones last."""
    library = Library(daemon.data)
    cards = library.cards() + library.secret_cards()
    show_rows([*map(asdict, cards)], as_json, "The library is empty.")


@puzzle.command()
@click.argument("id")
@click.pass_obj
def release(daemon: Remote, id: str) -> None:
    """Make a secret puzzle public, with the replays of its matches."""
    Library(daemon.data).release(id)


@puzzle.command()
@click.argument("id")
@click.pass_obj
def remove(daemon: Remote, id: str) -> None:
    """Take an added puzzle out of the library."""
    Library(daemon.data).remove(id)


def _files(paths: tuple[Path, ...]) -> Iterator[Path]:
    """A folder with no puzzle files stands for itself, so that it does not pass in silence."""
    for path in paths:
        inside = path.rglob("[!.]*") if path.is_dir() else ()
        files = sorted(file for file in inside if is_puzzle_file(file, FencingSettings()))
        yield from files or [path]


def _read(path: Path) -> Puzzle:
    limits = FencingSettings()
    try:
        with path.open("rb") as file:
            return read_puzzle(path.name, file.read(limits.puzzle_bytes + 1), limits)
    except IsADirectoryError:
        reason, cause = "bad_file", "This is a folder, not a puzzle file."
    except OSError as error:
        reason, cause = "bad_file", f"{error.strerror}."
    except Refusal as refusal:
        reason, cause = refusal.reason, refusal.detail
    name = str(path) if str(path).isprintable() else ascii(str(path))
    raise Refusal(reason, f"{name}: {cause}")
