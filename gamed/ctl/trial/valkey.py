"""A Valkey of one's own, or a Redis."""

import secrets
import subprocess
from pathlib import Path

from gamed.ctl.trial.server import LOOPBACK, PrivateServer, find_program


def find_valkey() -> Path:
    return find_program("valkey-server", "redis-server", package="redis-server")


class PrivateValkey(PrivateServer):
    """It stores nothing. `settings` are more lines for its settings file."""

    def __init__(self, folder: Path, settings: str = "") -> None:
        super().__init__(folder, find_valkey())
        self.settings = settings
        self.password = secrets.token_hex(12)
        self.url = f"redis://:{self.password}@{LOOPBACK}:{self.port}"

    def _launch(self) -> subprocess.Popen[bytes]:
        lines = [f"bind {LOOPBACK}", f"port {self.port}", f"requirepass {self.password}", 'save ""']
        (file := self.folder / "valkey.conf").write_text("\n".join([*lines, self.settings]))
        return self._spawn(self.program, file, cwd=self.folder)
