"""
The control socket, which gamedctl talks to: one line of JSON each way, and then it closes.

The request is `{"command": NAME, ...arguments}`, and the answer `{"result": ...}` or
`{"error": SENTENCE}`.
"""

import json
from collections.abc import Mapping
from typing import Any, Protocol

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IAddress
from twisted.internet.protocol import ServerFactory
from twisted.logger import Logger
from twisted.protocols.basic import LineOnlyReceiver

from gamed.accounts.roles import OPERATOR, Actor
from protocols.refusal import Refusal
from storage.database import Unavailable

_log = Logger()


class Commands(Protocol):
    async def run(self, actor: Actor, name: str, arguments: Mapping[str, Any]) -> Any: ...


class Control(ServerFactory):
    """The control socket's factory. Whoever can reach it is the operator."""

    noisy = False

    def __init__(self, table: Commands) -> None:
        self._table = table

    def buildProtocol(self, addr: IAddress | None) -> "_Exchange":
        return _Exchange(self._table)


class _Exchange(LineOnlyReceiver):
    delimiter = b"\n"
    MAX_LENGTH = 1024 * 1024

    def __init__(self, table: Commands) -> None:
        self._table = table

    def lineReceived(self, line: bytes) -> None:
        Deferred.fromCoroutine(self._answer(line))

    async def _answer(self, line: bytes) -> None:
        try:
            arguments = json.loads(line)
            answer = {
                "result": await self._table.run(OPERATOR, arguments.pop("command"), arguments)
            }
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
