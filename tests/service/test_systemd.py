"""The files in deploy/, as far as they can be tried without systemd running."""

import os
import re
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest
from twisted.scripts.twistd import ServerOptions

from gamed.drop_ins import installed_games
from gamed.service.settings import load_settings
from protocols.messages import Goodbye
from tests.service.nginx import is_listening
from tests.service.outside import Caller, eventually, free_port

DEPLOY = Path(__file__).parents[2] / "deploy"


@pytest.fixture
def installed(tmp_path):
    """deploy/, with this environment and this folder in place of the system's."""
    places = {
        "/opt/gamed": sys.prefix,
        "/etc/gamed": tmp_path,
        "/var/lib/gamed": tmp_path / "data",
    }
    for file in DEPLOY.glob("gamed*"):
        text = file.read_text()
        for theirs, ours in places.items():
            text = text.replace(theirs, str(ours))
        (tmp_path / file.name).write_text(text)
    return tmp_path


def test_systemd_finds_no_fault_in_the_units(installed, program):
    units = [*installed.glob("*.service"), *installed.glob("*.socket")]
    checked = subprocess.run([program("systemd-analyze"), "verify", *units], capture_output=True)
    assert (checked.returncode, b"gamed" in checked.stderr) == (0, False), checked.stderr


@pytest.mark.parametrize("unit", ["gamed.service", "gamed@.service"])
def test_systemd_finds_the_service_well_hardened(installed, program, unit):
    check = ["security", "--offline=true", "--threshold=20", installed / unit]
    subprocess.run([program("systemd-analyze"), *check], check=True, capture_output=True)


def test_each_node_of_the_template_has_its_own_name_folder_and_ports(installed):
    unit = (installed / "gamed@.service").read_text().replace("\\\n", "")
    unit = unit.replace("%i", "8082").replace("%l", "alpha")
    for name, value in re.findall(r"(?m)^Environment=(\w+)=(.*)", unit):
        unit = unit.replace(f"${{{name}}}", value)
    twistd = ServerOptions()
    twistd.parseOptions(shlex.split(re.search("(?m)^ExecStart=(.*)", unit)[1])[1:])
    flags = {name: value for name, value in twistd.subOptions.items() if value}
    file = Path(flags.pop("config"))
    file.write_text(re.sub(r"(?m)^#(?=\[cluster|database|bus)", "", file.read_text()))
    settings = load_settings(file, flags, installed_games())
    assert f"{settings.cluster.node} 127.0.0.1:8082;" in (DEPLOY / "nginx-cluster.conf").read_text()
    assert settings.data == installed / "data-8082"
    assert [endpoint.split(":")[1] for endpoint in settings.endpoints.values()] == ["8082", "18082"]


def test_the_settings_load_with_every_example_in_them_turned_on(installed):
    file = installed / "gamed.toml"
    file.write_text(re.sub(r"(?m)^#(?=\S)", "", file.read_text()))
    (installed / "words.txt").write_text("rude\n")
    (installed / "logo.svg").write_text("<svg/>")
    settings = load_settings(file, {}, installed_games())
    assert settings.access.trusts("127.0.0.1")
    assert settings.tls


def test_the_units_commands_serve_its_sockets_and_tell_systemd_how_they_do(installed, program):
    unit = dict(re.findall(r"(?m)^(Exec\w+)=(.*)", (installed / "gamed.service").read_text()))
    http, tcp = free_port(), free_port()
    command = [program("systemd-socket-activate"), "--fdname=http:tcp"]
    command += [f"--listen=127.0.0.1:{http}", f"--listen=127.0.0.1:{tcp}"]
    command += [f"--setenv=NOTIFY_SOCKET={installed}/notify", "--setenv=WATCHDOG_USEC=30000000"]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(f"{installed}/notify")
        systemd.settimeout(30)
        command += shlex.split(unit["ExecStart"])
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as service:
            try:
                eventually(lambda: is_listening(http))
                ada = Caller(f"tcp://127.0.0.1:{tcp}").greeted("Ada")
                told = iter(lambda: systemd.recv(100), None)
                assert b"READY=1" in told
                assert b"WATCHDOG=1" in told
                environment = {**os.environ, "GAMED_DATA": f"{installed}/data"}
                reload = subprocess.check_output(shlex.split(unit["ExecReload"]), env=environment)
                assert reload == b"Reloaded.\n"
            finally:
                service.terminate()
            assert b"STOPPING=1" in told
            assert ada.expect(Goodbye).reason == "stopping"
            assert "<6>gamed has stopped, with everything stored\n" in service.stdout
        assert service.returncode == -signal.SIGTERM  # twistd raises it again, as systemd expects.
