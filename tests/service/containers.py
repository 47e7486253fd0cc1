"""
What the Dockerfile and a Compose file would run, as plain processes on loopback.

Each container's address 10.213.X.Y becomes 127.213.X.Y, each port a free one, and each mount a
folder. The programs are this machine's, and nothing is isolated.
"""

import getpass
import json
import os
import re
import secrets
import shlex
import shutil
import subprocess
import sys
import tomllib
from contextlib import ExitStack
from pathlib import Path

import yaml

from gamed.ctl.trial.server import free_port
from gamed.ctl.trial.valkey import find_valkey
from tests.forked import fork_twistd
from tests.service.nginx import DEPLOY, is_listening
from tests.service.outside import eventually

ROOT = DEPLOY.parent
DOCKERFILE = re.sub(r"(?m)^#.*\n|\\\n", "", (ROOT / "Dockerfile").read_text())
PASSWORDS = "POSTGRES_PASSWORD", "VALKEY_PASSWORD"


def instruction(name):
    """The rest of the Dockerfile's last such line."""
    return re.findall(f"(?m)^{name} (.*)", DOCKERFILE)[-1]


def words_of(name):
    return json.loads(re.search(r"\[.*", instruction(name))[0])


class Site(ExitStack):
    """A copy of a folder of deploy/compose/. `moves` has what stands for each place in it."""

    def __init__(self, kind, folder, program):
        super().__init__()
        self.folder = Path(shutil.copytree(DEPLOY / "compose" / kind, folder / kind))
        self.ports = {port: free_port() for port in (80, 443, 5432, 6379, 7777, 8080)}
        self.passwords = {name: secrets.token_hex(16) for name in PASSWORDS}
        self.moves = {"10.213.": "127.213."}
        self.processes = {}
        self._program = program

    def configure(self):
        """Has Compose itself read the file. Gives its complaint, if it has one."""
        command = [self._program("docker-compose"), "config"]
        unset = {name: value for name, value in os.environ.items() if name not in PASSWORDS}
        done = subprocess.run(command, cwd=self.folder, env=unset, capture_output=True, text=True)
        if not done.returncode:
            self.services = yaml.safe_load(done.stdout)["services"]
        return done.stderr if done.returncode else ""

    def write_passwords(self):
        lines = (f"{name}={value}\n" for name, value in self.passwords.items())
        (self.folder / ".env").write_text("".join(lines))

    def address(self, name):
        return _moved(self.services[name]["networks"]["site"]["ipv4_address"], self.moves)

    def mounts(self, name):
        """The folder that stands for each path in the container."""
        found = {}
        for mount in self.services[name].get("volumes", []):
            source, target = _fields(mount, "source", "target")
            (folder := self.folder / source).mkdir(exist_ok=True)
            found[target] = folder
        return found

    def published(self, name):
        return [
            int(port["target"] if isinstance(port, dict) else port.split(":")[-1].split("/")[0])
            for port in self.services[name].get("ports", [])
        ]

    def log(self, name):
        (file := self.folder / f"{name}.log").touch()
        return file

    def logs(self):
        return "".join(log.read_text() for log in self.folder.glob("*.log"))

    def start_gamed(self, name, forked=False):
        """Forked, it is spared its imports, and the image's entry point is left out."""
        mounts = self.mounts(name)
        file = mounts["/etc/gamed"] / "gamed.toml"
        file.write_text(_moved(file.read_text(), mounts | self.moves))
        backups = Path(tomllib.loads(file.read_text())["backups"]["folder"])
        assert backups in mounts.values(), "backups are in no volume"
        if forked:
            inside = self._inside(name, words_of("CMD"))
            self._keep(name, fork_twistd(inside["args"][1:], self.log(name), inside["env"]))
        else:
            self._start(name, words_of("ENTRYPOINT") + words_of("CMD"))

    def start_valkey(self):
        _, *flags = _words(self.services["valkey"]["command"])
        own = ["--bind", "127.0.0.1", "--port", self.ports[6379]]
        self._start("valkey", [find_valkey(), *flags, *own])

    def start_proxy(self, certificate):
        mounts = self.mounts("proxy")
        shutil.copy(certificate.chain, self.folder / "tls/fullchain.pem")
        shutil.copy(certificate.key, self.folder / "tls/privkey.pem")
        kinds = "client_body", "proxy", "fastcgi", "uwsgi", "scgi"
        own = "".join(f"{kind}_temp_path {self.folder}/{kind};" for kind in kinds)
        changes = {
            "user nginx": f"user {getpass.getuser()}",
            "/run/": f"{self.folder}/",
            "worker_processes auto": "worker_processes 1",
            "http {": f"http {{ {own} proxy_bind {self.address('proxy')};",
            ":8080": f":{self.ports[8080]}",
            **{f"listen {p}": f"listen 127.0.0.1:{self.ports[p]}" for p in self.published("proxy")},
        }
        file = mounts["/etc/nginx"] / "nginx.conf"
        file.write_text(_moved(file.read_text(), changes | mounts | self.moves))
        self._start("proxy", [self._program("nginx"), "-c", file, "-e", "stderr", "-gdaemon off;"])
        eventually(lambda: is_listening(self.ports[443]))

    def run(self, name, *command):
        """As `docker compose exec` does."""
        return subprocess.run(**self._inside(name, command), capture_output=True, text=True)

    def is_healthy(self, name):
        own = self.services[name].get("healthcheck")
        command = own["test"][1:] if own else words_of("HEALTHCHECK")
        return self.run(name, *command).returncode == 0

    def stop(self, name):
        self.processes[name].terminate()
        self.processes[name].wait()

    def _start(self, name, command):
        with self.log(name).open("ab") as log:
            self._keep(
                name, subprocess.Popen(**self._inside(name, command), stdout=log, stderr=log)
            )

    def _keep(self, name, process):
        self.processes[name] = process
        self.callback(self.stop, name)

    def _inside(self, name, command):
        service, ports = self.services[name], self.ports
        variables = dict(service.get("environment", {}))
        moves = self.mounts(name) | {
            "@postgres:": "@127.0.0.1:",
            "@valkey:": "@127.0.0.1:",
            **{str(port): ports[port] for port in (5432, 6379)},
        }
        if service["image"] == "gamed":
            variables = dict(re.findall(r"(?m)^ENV (GAMED\w+)=(.*)", DOCKERFILE)) | variables
            address = self.address(name)
            moves |= {f"tcp:{p}": f"tcp:{ports[p]}:interface={address}" for p in (7777, 8080)}
            moves["127.0.0.1:8080"] = f"{address}:{ports[8080]}"
        first, *rest = (_moved(word, moves) if isinstance(word, str) else word for word in command)
        if first == "valkey-cli":
            first = find_valkey().with_name(find_valkey().name.replace("server", "cli"))
        elif first == "tini":
            first = self._program(first)
        path = {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
        variables = os.environ | path | {key: _moved(v, moves) for key, v in variables.items()}
        return {
            "args": [str(word) for word in (first, *rest)],
            "env": variables,
            "cwd": self.folder,
        }


def _moved(text, moves):
    """In one pass, and with no number taken out of a longer word, such as a password."""
    patterns = (rf"\b{old}\b" if old.isdigit() else re.escape(old) for old in moves)
    return re.sub("|".join(patterns), lambda old: str(moves[old[0]]), text)


def _fields(value, *names):
    """Compose 1 gives a text where later ones give a table."""
    return [value[name] for name in names] if isinstance(value, dict) else value.split(":")[:2]


def _words(command):
    return shlex.split(command) if isinstance(command, str) else command
