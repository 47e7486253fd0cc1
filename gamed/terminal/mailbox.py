"""The player's threads of private messages, as the server keeps them."""

from collections.abc import Callable
from dataclasses import replace

from protocols import friends
from protocols.friends import ThreadHead, ThreadLine, ThreadPage
from protocols.lobby import Told
from protocols.vocabulary import Command


class Mailbox:
    """It holds the heads of the threads, and one page of the thread that was opened last."""

    def __init__(self, owner: int, send: Callable[[Command], None]) -> None:
        self.heads: dict[int, ThreadHead] = {}  # By the other player.
        self.page = ThreadPage(0, 0, False, [])
        self.more = self.friends_only = False
        self._owner = owner
        self._send = send

    @property
    def unread(self) -> int:
        return sum(head.unread for head in self.heads.values())

    def mark_read(self, player: int) -> None:
        if (head := self.heads.get(player)) and head.unread:
            self.heads[player] = replace(head, unread=0)
            self._send(friends.ReadThread(player, head.latest))

    def hear(self, event: object) -> None:
        match event:
            case friends.Threads():
                earlier = self.heads if event.before else {}
                self.heads = earlier | {head.player: head for head in event.threads}
                self.more, self.friends_only = event.more, event.friends_only
            case ThreadPage():
                self.page = event
            case friends.ThreadRenamed(player, ""):
                self.heads.pop(player, None)
            case friends.ThreadRenamed(player, name) if player in self.heads:
                self.heads[player] = replace(self.heads[player], name=name)
            case friends.Untold(line):
                self.page.lines[:] = [kept for kept in self.page.lines if kept.line != line]
            case Told() if event.to:
                self._add(event)

    def _add(self, told: Told) -> None:
        yours = told.sender_id == self._owner
        player, name = (told.to_id, told.to) if yours else (told.sender_id, told.sender)
        head = self.heads.get(player, ThreadHead(player, name, 0, 0))
        if told.line > head.latest:
            unread = 0 if yours else head.unread + 1
            self.heads[player] = ThreadHead(player, name, told.line, unread)
            if self.page.player == player and not self.page.before:
                self.page.lines.append(ThreadLine(told.line, told.at, yours, told.text))
