"""A real nginx on loopback, run from the files in deploy/."""

import getpass
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.service.outside import eventually

DEPLOY = Path(__file__).parents[2] / "deploy"
TRUSTED = 'access.trusted_proxies = ["127.0.0.1/32"]\n'


def example(name, changes):
    text = (DEPLOY / name).read_text()
    for theirs, ours in changes.items():
        assert theirs in text
        text = text.replace(theirs, str(ours))
    return text


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def running(program, folder, site, port):
    """With one worker, and the 1,024 descriptors that systemd gives. Its logs are in `folder`."""
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    folders = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    changes = {
        "www-data": getpass.getuser(),
        "/run/": f"{folder}/",
        "/var/log/nginx/": f"{folder}/",
        "auto": 1,
        "include /etc/nginx/conf.d/*.conf;": f"access_log {folder}/access.log; {folders} {site}",
    }
    (main := folder / "nginx.conf").write_text(example("nginx-main.conf", changes))
    command = [program("nginx"), "-c", main, "-e", "stderr", "-g", "daemon off;"]
    with subprocess.Popen(["sh", "-c", 'ulimit -Sn 1024 && exec "$@"', "-", *command]) as nginx:
        try:
            eventually(lambda: is_listening(port))
            yield
        finally:
            nginx.terminate()


def logs(folder):
    return "".join((folder / name).read_text() for name in ("access.log", "error.log"))
