"""
The control socket, which gamedctl talks to: one line of JSON each way, and then it closes.

The request is `{"command": NAME, ...arguments}`, and the answer `{"result": ...}` or
`{"error": SENTENCE}`.
"""

import json
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import ServerFactory
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver

from protocols.refusal import Refusal
from storage.database import Unavailable

_log = Logger()


class Control(ServerFactory):
    """The control socket's factory. Each `do_NAME` of the `groups` is a command."""

    noisy = False

    def __init__(self, *groups: object) -> None:
        self._commands = {
            name.removeprefix("do_"): getattr(group, name)
            for group in groups
            for name in dir(group)
            if name.startswith("do_")
        }

    def buildProtocol(self, addr: IAddress | None) -> "_Exchange":
        return _Exchange(self._commands)


class _Exchange(LineOnlyReceiver):
    delimiter = b"\n"
    MAX_LENGTH = 1024 * 1024

    def __init__(self, commands: dict[str, Any]) -> None:
        self._commands = commands

    def lineReceived(self, line: bytes) -> None:
        Deferred.fromCoroutine(self._answer(line))

    async def _answer(self, line: bytes) -> None:
        try:
            arguments = json.loads(line)
            command = self._commands[arguments.pop("command")]
            answer = {"result": await command(**arguments)}
        except Refusal as refusal:
            answer = {"error": refusal.detail}
        except Unavailable as error:
            answer = {"error": f"The database cannot be written: {error}."}
        except Exception as error:
            _log.failure("A control command failed")
            answer = {"error": f"The daemon failed: {error!r}"}
        self.sendLine(json.dumps(answer).encode())
        assert self.transport
        self.transport.loseConnection()
