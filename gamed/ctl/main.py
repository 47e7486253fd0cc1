"""gamedctl's own commands. Games bring more."""

import secrets
from pathlib import Path
from typing import Any

import click

from gamed.ctl import accounts, records, reports, sanctions
from gamed.ctl.backups import backup, restore
from gamed.ctl.checkpoints import checkpoints
from gamed.ctl.codec import codec
from gamed.ctl.compiling import compile_hot_modules
from gamed.ctl.config import config
from gamed.ctl.dev.command import dev
from gamed.ctl.doctor.command import doctor
from gamed.ctl.new_game import new_game
from gamed.ctl.nodes import move, nodes
from gamed.ctl.options import game_named, set_option
from gamed.ctl.output import json_option, show_done, show_fields, show_rows
from gamed.ctl.play import play
from gamed.ctl.privacy import erase, export
from gamed.ctl.remote import Remote
from gamed.ctl.setup.command import setup
from gamed.ctl.staff import role, staff
from gamed.ctl.top import top
from gamed.ctl.tournaments import tournament
from gamed.service.datafolder import DATA_VARIABLE, DEFAULT_DATA, settings_of_node
from protocols.refusal import Refusal
from storage.schema import UnusableDatabase


class _Commands(click.Group):
    """The games are loaded only when their commands are needed, so that the rest start quickly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*self.commands, *_game_commands()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return self.commands.get(cmd_name) or _game_commands().get(cmd_name)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (Refusal, UnusableDatabase) as refusal:
            raise click.ClickException(str(refusal)) from None
        except OSError as error:
            if error.filename is None:
                raise
            raise click.ClickException(f"{error.filename}: {error.strerror}") from None


def _game_commands() -> dict[str, click.Command]:
    from gamed.drop_ins import installed_games

    return {
        str(command.name): command
        for game in installed_games().values()
        for command in game.commands()
    }


_ELSEWHERE = [
    *(setup, doctor, new_game, dev, codec),
    *reports.COMMANDS,
    *(backup, restore, config, checkpoints, top, play, role, staff),
    *sanctions.COMMANDS,
    *records.COMMANDS,
    *accounts.COMMANDS,
    *(export, erase, tournament, compile_hot_modules, nodes, move),
]


@click.group(cls=_Commands, commands=_ELSEWHERE)
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=DEFAULT_DATA,
    envvar=DATA_VARIABLE,
    show_default=True,
    show_envvar=True,
    help="The daemon's data folder.",
)
@click.version_option(package_name="gamed", message="gamed %(version)s")
@click.pass_context
def main(context: click.Context, data: Path) -> None:
    """Looks into a running gamed, and steers it."""
    context.obj = daemon = Remote(data)
    of_a_game = context.invoked_subcommand not in main.commands
    if of_a_game and settings_of_node(data) and not daemon.is_running():
        click.echo(
            "This node is stopped, so its files may be out of date,"
            " and changes reach the other nodes only when it starts.",
            err=True,
        )


@main.command()
@json_option
@click.pass_obj
def status(daemon: Remote, as_json: bool) -> None:
    """Say how the daemon is doing."""
    show_fields(daemon.ask("status"), as_json)


@main.command()
@json_option
@click.pass_obj
def rooms(daemon: Remote, as_json: bool) -> None:
    """List the rooms, private ones too."""
    show_rows(daemon.ask("rooms"), as_json, "No room is open.")


@main.command()
@json_option
@click.pass_obj
def players(daemon: Remote, as_json: bool) -> None:
    """List who is logged in. Someone who has dropped has no transport."""
    show_rows(daemon.ask("players"), as_json, "Nobody is logged in.")


@main.command("open")
@click.argument("game")
@click.option(
    "--bots", type=click.IntRange(min=0), default=0, help="Seats for bots to keep filled."
)
@set_option
@click.option("--private", is_flag=True, help="Keep it for those who are given its link.")
@click.pass_obj
def open_room(daemon: Remote, game: str, bots: int, options: dict[str, str], private: bool) -> None:
    """Open a room, and print its id, or a private one's link."""
    room_key = secrets.token_urlsafe(16) if private else ""
    room = daemon.ask("open", game=game, options=options, bots=bots, key=room_key)
    click.echo(f"/room/{room}?key={room_key}" if private else room)


@main.command()
@click.argument("room", type=int)
@json_option
@click.pass_obj
def close(daemon: Remote, room: int, as_json: bool) -> None:
    """Close a room. A standing room opens again, afresh."""
    daemon.ask("close", room=room)
    show_done(f"Closed room {room}.", as_json, room=room)


@main.command()
@click.pass_obj
def reload(daemon: Remote) -> None:
    """Read the settings and certificates again, as SIGHUP does."""
    waiting = daemon.ask("reload")
    click.echo(f"Reloaded. These need a restart: {', '.join(waiting)}" if waiting else "Reloaded.")


@main.command()
@click.option("--seconds", type=click.IntRange(min=0), default=900, show_default=True)
@click.option("--cancel", is_flag=True, help="Go back to serving.")
@click.pass_obj
def drain(daemon: Remote, seconds: int, cancel: bool) -> None:
    """Refuse new matches, and stop once the live ones end, or after --seconds."""
    if cancel:
        daemon.ask("cancel_drain")
    else:
        click.echo(f"Draining. Matches to wait for: {daemon.ask('drain', seconds=seconds)}.")


@main.command()
@click.argument("game")
@click.option("--players", "count", type=click.IntRange(min=1), default=100, show_default=True)
@click.option("--seconds", type=click.FloatRange(1, 3600), default=10, show_default=True)
@json_option
def bench(game: str, count: int, seconds: float, as_json: bool) -> None:
    """Start a daemon of its own, load it over loopback, and print what that cost."""
    from gamed.ctl.bench import run

    show_fields(run(game_named(game), count, seconds), as_json)
