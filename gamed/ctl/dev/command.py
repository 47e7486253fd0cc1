"""The command's flags."""

from pathlib import Path

import click

from gamed.ctl.dev.project import Project


@click.command()
@click.argument(
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    metavar="[DIR]",
)
@click.option("--game", default="", help="Which game to serve, if DIR has several.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8090,
    show_default=True,
    help="The port on 127.0.0.1, or 0 for any that is free.",
)
def dev(folder: Path, game: str, port: int) -> None:
    """Serve the game that you are writing in DIR, and restart it at each save."""
    project = Project.find(folder, game.strip().lower())

    from gamed.ctl.dev.serving import serve  # It installs the reactor.

    serve(project, port)
