"""An nginx of one's own, run from the files in deploy/."""

import os
import pwd
import re
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from signal import SIGHUP, SIGTERM

import psutil

from gamed.ctl.deploy import DEPLOY
from gamed.ctl.trial.server import LOOPBACK, PrivateServer, find_program

_TEMPORARIES = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
_NAME_A, _NODE_A, _NODE_B = "alpha-8081", "127.0.0.1:8081", "127.0.0.1:8082"  # In the example.


def find_nginx() -> Path:
    return find_program("nginx", package="nginx-light")


class PrivateProxy(PrivateServer):
    """nginx-cluster.conf without TLS, in front of `nodes`, which has each one's URL by its name."""

    kill_signal = SIGTERM  # Or its worker would stay.

    def __init__(self, folder: Path, nodes: Mapping[str, str]) -> None:
        super().__init__(folder, find_nginx())
        self.url = f"http://{LOOPBACK}:{self.port}"
        self.websocket = f"ws://{LOOPBACK}:{self.port}/ws"
        self._nodes = dict(nodes)

    def add(self, name: str, url: str) -> None:
        """Open connections stay."""
        self._nodes[name] = url
        if self.running:
            old = psutil.Process(self.pid).children()
            self._configure()
            os.kill(self.pid, SIGHUP)
            self._wait_until(lambda: not any(map(_accepts, old)))

    def _launch(self) -> subprocess.Popen[bytes]:
        file = self._configure()
        return self._spawn(self.program, "-c", file, "-e", "stderr", "-g", "daemon off;")

    def _is_ready(self) -> bool:
        """It listens before it has a worker, or heeds a signal."""
        return bool(psutil.Process(self.pid).children())

    def _configure(self) -> Path:
        (file := self.folder / "nginx.conf").write_text(main_file(self.folder, self._site()))
        return file

    def _site(self) -> str:
        site = _example("nginx-cluster.conf").rpartition("server {")[0]  # The last is a redirect.
        site = re.sub(rf".*(\[::\]|ssl_|Strict-Transport|{_NODE_B}).*\n", "", site)
        site = re.sub(f".*{_NODE_A}.*\n", lambda line: self._for_each_node(line[0]), site)
        return site.replace("443 ssl", f"{LOOPBACK}:{self.port}")

    def _for_each_node(self, line: str) -> str:
        return "".join(
            line.replace(_NAME_A, name).replace(_NODE_A, url.removeprefix("http://"))
            for name, url in self._nodes.items()
        )


def main_file(folder: Path, site: str) -> str:
    """nginx-main.conf around a site, with one worker, and with its own files in `folder`."""
    folders = "".join(f'{kind}_temp_path "{folder}/{kind}";\n' for kind in _TEMPORARIES)
    changes = {
        "www-data": pwd.getpwuid(os.geteuid()).pw_name,
        "/run/nginx.pid": f'"{folder}/nginx.pid"',
        "/var/log/nginx/error.log": "stderr",
        "worker_processes auto": "worker_processes 1",
        "include /etc/nginx/conf.d/*.conf;": f'access_log "{folder}/access.log";\n{folders}{site}',
    }
    text = _example("nginx-main.conf")
    for theirs, ours in changes.items():
        text = text.replace(theirs, ours)
    return text


def _example(name: str) -> str:
    return (DEPLOY / name).read_text()


def _accepts(worker: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return "shutting down" not in " ".join(worker.cmdline())
    return False
