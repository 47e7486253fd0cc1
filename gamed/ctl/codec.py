"""`gamedctl codec`."""

from importlib.resources import files
from pathlib import Path

import click

from gamed.ctl.options import game_named
from protocols.typescript import MARK, declarations, javascript


@click.command()
@click.argument("game")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@click.option("--types-only", is_flag=True, help="For the game's own browser module.")
def codec(game: str, folder: Path, types_only: bool) -> None:
    """Write an installed game's codec for JavaScript, with its types and those of Host."""
    vocabulary = game_named(game).vocabulary
    texts = {"messages.d.ts": declarations(vocabulary, game), "host.d.ts": _built("host.d.ts")}
    if not types_only:
        texts["messages.js"] = javascript(vocabulary, "./codec.js", game)
        texts["codec.js"] = MARK + _built("codec.js")
    for path in map(folder.joinpath, texts):
        if path.exists() and not path.read_bytes().startswith(MARK.strip().encode()):
            raise click.ClickException(
                f"{path} was not made by this command, so nothing was written. Move it away first."
            )
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / name).write_text(text, encoding="utf-8")
        click.echo(folder / name)


def _built(name: str) -> str:
    return (files("web") / "static" / name).read_text(encoding="utf-8")
