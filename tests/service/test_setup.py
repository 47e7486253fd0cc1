"""`gamedctl setup`, whose files are given to systemd's checker, nginx and gamed."""

import os
import re
import shlex
import stat
import subprocess
import sys
import sysconfig
import textwrap
from pathlib import Path

import pytest

from gamed.ctl.deploy import DEPLOY
from gamed.ctl.setup.files import files_for
from gamed.ctl.setup.plan import (
    USUAL_BACKUPS,
    USUAL_DATA,
    USUAL_HOST,
    Installation,
    Plan,
    this_installation,
)
from gamed.ctl.setup.steps import next_steps
from gamed.ctl.trial.proxy import main_file
from gamed.drop_ins import installed_games
from gamed.service.settings import load_settings
from tests.gamed.ctl.test_ctl import gamedctl
from tests.service.outside import free_port

USUAL = Installation(["/opt/gamed/bin/twistd"], ["/opt/gamed/bin/gamedctl"], [Path("/opt/gamed")])
NAME = 'Zoë\'s "Games" \\ #1'


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def values(unit, setting):
    """As systemd reads them."""
    lines = re.findall(f"(?m)^{setting}=(.*)", unit.replace("\\\n", ""))
    return [word.replace("%%", "%") for line in lines for word in shlex.split(line)]


@pytest.fixture
def odd(tmp_path_factory):
    """A folder with a space and a per cent sign, in which all has been set up."""
    (top := tmp_path_factory.mktemp("s") / "my 100% site").mkdir()
    flags = "--host", "Spiele.Bücher.example.", "--name", NAME, "--backups", top / "old data"
    result = gamedctl("--data", top / "data", "setup", top / "etc", *flags)
    assert result.exit_code == 0
    (top / "steps").write_text(result.stdout)
    return top


def test_with_the_usual_paths_the_files_are_those_of_the_repository():
    assert files_for(Plan(USUAL, Path("/etc/gamed"), USUAL_DATA)) == contents(DEPLOY)


def test_the_settings_have_what_was_given(odd):
    settings = load_settings(odd / "etc/gamed.toml", {}, installed_games())
    assert (settings.data, settings.backups.folder) == (odd / "data", odd / "old data")
    assert (settings.site.name, settings.access.trusts("127.0.0.1")) == (NAME, True)


def test_the_units_have_this_installations_paths_and_systemd_finds_no_fault(odd, program):
    for name, data in (("gamed.service", f"{odd}/data"), ("gamed@.service", f"{odd}/data-%i")):
        unit = (odd / "etc" / name).read_text()
        assert values(unit, "ExecStart")[0] == f"{sysconfig.get_path('scripts')}/twistd"
        assert f"{odd}/etc/gamed.toml" in values(unit, "ExecStart")
        assert f"GAMED_DATA={data}" in values(unit, "Environment")
        assert values(unit, "(?:Bind|ReadWrite)Paths") == [data, f"-{odd}/old data"]
        assert not re.search("/(opt|etc|var/lib)/gamed\\b(?!.toml)", unit)
    units = [*odd.glob("etc/*.service"), *odd.glob("etc/*.socket")]
    checked = subprocess.run([program("systemd-analyze"), "verify", *units], capture_output=True)
    assert (checked.returncode, b"gamed" in checked.stderr) == (0, False), checked.stderr


@pytest.mark.parametrize("name", ["nginx.conf", "nginx-cluster.conf"])
def test_nginx_finds_no_fault(odd, program, issue, tmp_path, name):
    host, certificate = "spiele.xn--bcher-kva.example", issue()
    site = (odd / "etc" / name).read_text()
    assert site.count(f"server_name {host};") == 2
    site = site.replace(f"/etc/letsencrypt/live/{host}/fullchain.pem", str(certificate.chain))
    site = site.replace(f"/etc/letsencrypt/live/{host}/privkey.pem", str(certificate.key))
    site = re.sub(r"listen [\[\]:0-9]+", lambda _: f"listen 127.0.0.1:{free_port()}", site)
    (main := tmp_path / "main.conf").write_text(main_file(tmp_path, site))
    subprocess.run([program("nginx"), "-t", "-q", "-c", main, "-e", "stderr"], check=True)


def test_the_steps_can_be_pasted_into_a_shell(odd):
    steps = [shlex.split(line, comments=True) for line in (odd / "steps").read_text().splitlines()]
    for folder in ("data", "old data"):
        assert ["install", "-d", "-o", "gamed", "-m", "700", f"{odd}/{folder}"] in steps
    assert steps[-1][-3:] == [f"{odd}/data", "doctor", "https://spiele.xn--bcher-kva.example"]
    assert f"may be unable to enter {odd.parent}." in (odd / "steps").read_text()


def test_the_steps_take_no_folder_away_from_those_who_use_it(tmp_path):
    (shared := tmp_path / "backups").mkdir()
    plan = Plan(USUAL, Path("/etc/gamed"), USUAL_DATA, shared)
    assert f"install -d -o gamed -m 700 {shared}" in next_steps(plan)
    (shared / "dpkg.status.0").touch()
    (step,) = (step for step in next_steps(plan) if str(shared) in step)
    assert step.startswith(f"# {shared} holds another user's files.")


def test_the_sandbox_lets_in_what_it_would_hide_and_no_more():
    folders = [Path("/home/ann/my env"), Path("/home/ann/my env/lib"), Path("/usr")]
    installation = Installation(["/home/ann/my env/bin/twistd"], USUAL.gamedctl, folders)
    plan = Plan(installation, Path("/var/tmp/etc"), Path("/srv/games"), Path("/home/ann/backups"))
    unit = files_for(plan)[Path("gamed.service")].decode()
    assert values(unit, "ProtectHome") == ["tmpfs"]
    assert values(unit, "BindReadOnlyPaths") == ["/home/ann/my env", "/var/tmp/etc"]
    assert values(unit, "BindPaths") == ["-/home/ann/backups"]
    assert (values(unit, "ReadWritePaths"), values(unit, "StateDirectory")) == (["/srv/games"], [])


def test_an_environment_without_scripts_runs_its_python(tmp_path, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path))
    command = this_installation().twistd
    assert command[0] == sys.executable
    assert b"twistd" in subprocess.check_output([*command, "--version"])


def test_a_changed_file_is_kept_and_the_new_one_is_put_beside_it(tmp_path):
    umask = os.umask(0o077)
    first = gamedctl("setup", folder := tmp_path / "etc")
    os.umask(umask)
    written = contents(folder)
    assert written.keys() == contents(DEPLOY).keys()
    assert all(path.stat().st_mode & stat.S_IROTH for path in (folder, *folder.rglob("*")))
    assert gamedctl("setup", folder).output == first.output

    (folder / "gamed.toml").write_text("# Mine")
    again = gamedctl("setup", folder)
    assert (again.exit_code, f"Kept {folder}/gamed.toml" in again.stderr) == (1, True)
    changed = {Path("gamed.toml"): b"# Mine", Path("gamed.toml.new"): written[Path("gamed.toml")]}
    assert contents(folder) == written | changed


@pytest.mark.parametrize(
    ("data", "flags", "cause"),
    [
        ("/srv/a\nExecStartPre=x", [], "A unit cannot name"),
        ("/srv/$HOME", [], "A unit cannot name"),
        ("/srv/" + "long" * 30, [], "too long to hold a socket"),
        ("/", ["--backups", "/srv"], "outside the data folder"),
        ("/", [], "The service could change"),
        ("/srv/a", ["--host", "https://games.example.org"], "a host name alone"),
        ("/srv/a", ["--host", "a; root /"], "a host name alone"),
        ("/srv/a", ["--name", " "], "is empty"),
    ],
)
def test_what_cannot_work_is_refused_before_anything_is_written(tmp_path, data, flags, cause):
    result = gamedctl("--data", data, "setup", tmp_path / "etc", *flags)
    assert (result.exit_code, cause in result.stderr, [*tmp_path.iterdir()]) == (1, True, [])


def test_the_manual_shows_the_steps_that_are_printed():
    plan = Plan(USUAL, Path("/etc/gamed"), USUAL_DATA, USUAL_BACKUPS, USUAL_HOST)
    steps = textwrap.indent("\n".join(next_steps(plan)), " " * 7)
    assert steps in (DEPLOY.parent / "docs/installing.md").read_text()
