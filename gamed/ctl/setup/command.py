"""The command itself: its flags, and the writing of the files."""

import os
from pathlib import Path

import click
from click.core import ParameterSource

from gamed.ctl.deploy import DEPLOY
from gamed.ctl.setup.plan import USUAL_DATA, Plan, host_name, this_installation

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("folder", metavar="DIR", type=_FOLDER)
@click.option("--host", help="The site's host name, for nginx on this machine.")
@click.option("--name", help="The site's name, as its pages show it.")
@click.option("--backups", type=_FOLDER, help="Schedule backups into this folder.")
@click.pass_context
def setup(
    context: click.Context, folder: Path, host: str | None, name: str | None, backups: Path | None
) -> None:
    """
    Write the settings, and the files for systemd and nginx, into DIR.

    The data folder is /var/lib/gamed, unless --data comes before `setup`. A file that differs is
    kept, and the new one is written beside it.
    """
    from gamed.ctl.setup.files import files_for
    from gamed.ctl.setup.steps import next_steps
    from gamed.site import SiteSettings
    from gamed.validation import validate

    is_given = context.find_root().get_parameter_source("data") != ParameterSource.DEFAULT
    plan = Plan(
        this_installation(),
        folder.resolve(),
        context.obj.data.resolve() if is_given else USUAL_DATA,
        backups and backups.resolve(),
        None if host is None else host_name(host),
        None if name is None else validate(SiteSettings, {"name": name}, "--name").name,
    )
    plan.check()
    kept = _write(files_for(plan), plan.folder)
    for path in kept:
        click.echo(f"Kept {path}, which differs. The new one is {path.name}.new.", err=True)
    click.echo(f"# The files are in {plan.folder}. Next, as root:\n")
    click.echo("\n".join(next_steps(plan)))
    if kept:
        raise click.ClickException("Some files were kept. Compare each with its .new, and choose.")


def _write(files: dict[Path, bytes], folder: Path) -> list[Path]:
    """Gives those that were there and differ. The user gamed must read them, whatever the umask."""
    kept, umask = [], os.umask(0o022)
    try:
        for name, content in files.items():
            (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(path):
                if path.is_file() and path.read_bytes() == content:
                    continue
                kept.append(path)
                (path := path.with_name(f"{path.name}.new")).unlink(missing_ok=True)
            path.touch(0o755 if os.access(DEPLOY / name, os.X_OK) else 0o644, exist_ok=False)
            path.write_bytes(content)
    finally:
        os.umask(umask)
    return kept
