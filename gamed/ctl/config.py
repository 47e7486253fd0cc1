"""`gamedctl config`, which needs no daemon."""

from pathlib import Path

import click

from storage.engines.sqlite import check_sqlite

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group()
def config() -> None:
    """Work with a settings file."""


@config.command()
@click.argument("file", type=_FILE)
@click.option("--node", help="As twistd's, for a file that several nodes share.")
def check(file: Path, node: str | None) -> None:
    """Say what is wrong with a settings file, its endpoints or its certificate."""
    from gamed.drop_ins import installed_games
    from gamed.service.certificates import read_certificate
    from gamed.service.cluster_settings import check_cluster_extra
    from gamed.service.listeners import read_endpoint
    from gamed.service.settings import load_settings

    check_sqlite()
    settings = load_settings(file, {} if node is None else {"node": node}, installed_games())
    if settings.cluster:
        check_cluster_extra()
    read_certificate(settings.tls)
    for name, description in settings.endpoints.items():
        if "systemd:" not in description:  # Only the daemon is handed those.
            read_endpoint(None, name, description)
    click.echo(f"{file} is good. Its ports are tried only when gamed starts.")
