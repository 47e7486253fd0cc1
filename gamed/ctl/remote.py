"""gamedctl's end of the control socket."""

import json
import socket
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gamed.service.datafolder import CONTROL_SOCKET
from protocols.refusal import Refusal

TIMEOUT_SECONDS = 30


@dataclass(frozen=True)
class Remote:
    """The daemon that uses a data folder."""

    data: Path

    def is_running(self) -> bool:
        with socket.socket(socket.AF_UNIX) as control:
            control.settimeout(TIMEOUT_SECONDS)
            return not control.connect_ex(str(self.data / CONTROL_SOCKET))

    def ask(self, command: str, **arguments: object) -> Any:
        path = self.data / CONTROL_SOCKET
        try:
            with socket.socket(socket.AF_UNIX) as control:
                control.settimeout(TIMEOUT_SECONDS)
                control.connect(str(path))
                control.sendall(json.dumps({"command": command, **arguments}).encode() + b"\n")
                line = control.makefile("rb").readline()
        except (FileNotFoundError, ConnectionRefusedError):
            raise Refusal("no_daemon", f"No gamed is running on {self.data}; see --data.") from None
        except OSError as error:
            raise Refusal("no_daemon", f"{path}: {error.strerror or error}") from None
        if not line:
            raise Refusal("no_daemon", "The daemon closed the connection without an answer.")
        answer = json.loads(line)
        if "error" in answer:
            raise Refusal("refused", answer["error"])
        return answer["result"]
