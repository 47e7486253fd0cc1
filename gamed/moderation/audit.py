"""Keeps the audit log."""

import secrets
from collections.abc import Callable

from gamed.accounts.roles import Actor
from storage.audit import AddEntry, Entry
from storage.write_queue import WriteQueue


class Audit:
    """The record of every privileged action. An entry made during a storage fault waits."""

    def __init__(self, wall: Callable[[], float], writes: WriteQueue) -> None:
        self._wall = wall
        self._writes = writes

    def record(
        self,
        actor: Actor,
        action: str,
        player: int | None = None,
        subject: str = "",
        reason: str = "",
        until: float | None = None,
    ) -> None:
        entry = Entry(self._wall(), actor.player, action, player, subject, reason, until)
        self._writes.put(AddEntry(entry, secrets.token_hex(8)))
