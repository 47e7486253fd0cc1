"""`gamedctl play`: what is settled before the terminal client takes the screen."""

import socket
import sys
from pathlib import Path
from urllib.parse import urlsplit

import click

PORT = 7777
CONNECT_SECONDS = 10


@click.command()
@click.argument("address", default=f"localhost:{PORT}", metavar="[HOST:PORT]")
@click.option("--name", default="", help="Play as that guest, new or remembered.")
@click.option("--ticket", default="", help="Log in with a one-use ticket.")
@click.option("--login", is_flag=True, help="Ask who you are, even if that is remembered.")
def play(address: str, name: str, ticket: str, login: bool) -> None:
    """Play in this terminal, at localhost:7777 or HOST:PORT or tls://HOST:PORT."""
    scheme, host, port = _parts(address)
    server = f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise click.ClickException("gamedctl play needs a terminal.")
    try:  # So that nobody is asked for their name in vain.
        socket.create_connection((host, port), CONNECT_SECONDS).close()
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise click.ClickException(f"No server answers at {server}: {cause}.") from None

    from gamed.terminal.keyring import Keyring
    from gamed.terminal.run import run

    url = f"{scheme}://{server}"
    keyring = Keyring(Path(click.get_app_dir("gamed")) / "keys.json", url)
    run(url, keyring, name or ("" if login else keyring.latest), ticket)


def _parts(address: str) -> tuple[str, str, int]:
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if parts.scheme in ("tcp", "tls") and parts.hostname:
            return parts.scheme, parts.hostname, parts.port or PORT
    except ValueError:
        pass
    raise click.ClickException(f"{address!r} is neither HOST:PORT nor tls://HOST:PORT.")
