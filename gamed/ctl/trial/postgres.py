"""A PostgreSQL of one's own."""

import os
import pwd
import secrets
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from signal import SIGINT, SIGQUIT
from tempfile import TemporaryDirectory
from typing import Any

from gamed.ctl.trial.server import LOOPBACK, PrivateServer, find_program
from protocols.refusal import Refusal

_DEBIANS = Path("/usr/lib/postgresql")


def find_postgres() -> Path:
    versions = sorted(_DEBIANS.glob("[1-9][0-9]/bin"), reverse=True)
    return find_program("postgres", package="postgresql", also_in=versions).resolve()


class PrivatePostgres(PrivateServer):
    """
    `url` logs in as its superuser. `settings` are PostgreSQL's own, such as {"ssl": "on"}.

    It refuses to run as root. Root's is run by `nobody`, who may not be able to enter `folder`, so
    its `data` are in a temporary folder until the `with` block ends.
    """

    stop_signal = SIGINT  # At SIGTERM it would wait for its clients.
    kill_signal = SIGQUIT  # Which ends its children too.

    def __init__(
        self, folder: Path, fsync: bool = True, settings: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(folder, find_postgres())
        self.password = secrets.token_hex(12)
        self.url = self._url("postgres", "postgres")
        self.settings = {
            "listen_addresses": LOOPBACK,
            "port": self.port,
            "unix_socket_directories": "",
            "fsync": fsync,
            **(settings or {}),
        }
        self._as_its_user: dict[str, Any] = {}
        self._elsewhere: TemporaryDirectory[str] | None = None
        self._home = self.folder
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self._as_its_user = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            self._elsewhere = TemporaryDirectory(prefix="gamed-postgres-")
            self._home = Path(self._elsewhere.name)
            os.chown(self._home, nobody.pw_uid, nobody.pw_gid)
        self.data = self._home / "data"
        self._databases = 0

    def __exit__(self, *exception: object) -> None:
        self.stop()
        if self._elsewhere:
            self._elsewhere.cleanup()

    def new_database(self) -> str:
        """The address of an empty one. Its owner, `gamed`, has no other privilege."""
        if not self._databases:
            self.execute(f"CREATE ROLE gamed LOGIN PASSWORD '{self.password}'")
        self._databases += 1
        name = f"gamed_{self._databases}"
        self.execute(f"CREATE DATABASE {name} OWNER gamed")
        return self._url("gamed", name)

    def execute(self, sql: str) -> str:
        """As the superuser. Gives what psql prints of the rows."""
        address = self.url.replace(f":{self.password}", "")
        done = subprocess.run(
            [self.program.with_name("psql"), "-XAtq", "-v", "ON_ERROR_STOP=1", address],
            input=sql,
            env={"PGPASSWORD": self.password},
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise Refusal("no_server", done.stderr.strip())
        return done.stdout.strip()

    def _url(self, user: str, database: str) -> str:
        return f"postgresql://{user}:{self.password}@{LOOPBACK}:{self.port}/{database}"

    def _launch(self) -> subprocess.Popen[bytes]:
        if not self.data.exists():
            self._create()
        flags = (f"--{name}={value}" for name, value in self.settings.items())
        return self._run(self.program, *flags)

    def _create(self) -> None:
        (password := self._home / "password").write_text(self.password)
        password.chmod(0o644)  # Its folder keeps others out.
        flags = ["--username=postgres", f"--pwfile={password}", "--auth=scram-sha-256"]
        flags += ["--encoding=UTF8", "--no-locale", "--no-sync"]
        with self._run(self.program.with_name("initdb"), *flags) as initdb:
            try:
                if initdb.wait():
                    raise self._failure()
            finally:
                initdb.terminate()
                initdb.wait()

    def _run(self, program: Path, *flags: str) -> subprocess.Popen[bytes]:
        return self._spawn(program, "-D", self.data, *flags, cwd=self._home, **self._as_its_user)

    def _is_ready(self) -> bool:
        """It listens before it takes logins."""
        with suppress(FileNotFoundError):
            words = (self.data / "postmaster.pid").read_text().split()
            return words[:1] == [str(self.pid)] and words[-1] == "ready"
        return False
