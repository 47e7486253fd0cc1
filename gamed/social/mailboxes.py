"""Where private messages are kept, how they reach their readers, and reading back."""

from collections.abc import Callable
from contextlib import suppress

from twisted.internet.defer import Deferred

from gamed.accounts.players import Handlers, Player, Players
from gamed.limits import Limits
from gamed.lobby.presence import Presence
from protocols import friends
from protocols.lobby import Told
from protocols.refusal import Refusal
from storage import mail
from storage.database import Database, DatabaseClosed, Unavailable
from storage.mail import END, PAGE, Footing, MarkRead, Message
from storage.write_queue import WriteQueue


class Mailboxes:
    """
    Everyone's threads. Nobody hears a line until it is stored. One that finds its recipient away
    waits, and is told to them at their next login.
    """

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        writes: WriteQueue,
        players: Players,
        presence: Presence,
    ) -> None:
        self.handlers: Handlers = {
            friends.BrowseThreads: self._browse_threads,
            friends.BrowseThread: self._browse_thread,
            friends.ReadThread: self._read,
            friends.SetFriendsOnly: self._set_friends_only,
        }
        self._wall = wall
        self._limits = limits
        self._database = database
        self._writes = writes
        self._online = players.online
        self._shown: dict[Player, set[int]] = {}  # Whose names each client has on its threads.
        presence.arrived.append(self._arrived)
        presence.departed.append(self._departed)
        players.renamed.append(lambda player, _, name: self._renamed(player, name))
        players.deleted.append(lambda player: self._renamed(player, ""))

    async def footing(self, sender: int, recipient: int) -> Footing:
        return await self._database.run(mail.footing, sender, recipient)

    async def post(self, sender: Player, recipient: int, text: str) -> None:
        away, kept = not self._connected(recipient), self._limits.messages_per_thread
        message = await self._database.run(
            mail.add, sender.id, recipient, text, self._wall(), away, kept
        )
        if message is None:
            raise Refusal("no_player", "That account has been deleted.")
        self._tell(sender, message)
        with suppress(Unavailable, DatabaseClosed):  # It is stored, and so must not be refused.
            if not away and recipient != sender.id:
                await self._hand_over(recipient, [message])
            elif away and self._connected(recipient):
                await self._catch_up(recipient)

    async def remove(self, line: int) -> Message | None:
        """Takes a line out of its thread, and off both screens. Gives what it was."""
        if message := await self._database.run(mail.remove, line):
            for reader in {message.sender, message.recipient} & self._online.keys():
                self._online[reader].send(friends.Untold(line))
        return message

    def player_blocked(self, player: Player, other: int) -> None:
        """The thread stays, so that it can be reported, but nothing in it is news any more."""
        self._writes.put(MarkRead(player.id, other, END))

    def _connected(self, player: int) -> Player | None:
        online = self._online.get(player)
        return online if online and online.connection else None

    def _arrived(self, player: Player) -> None:
        catching_up = Deferred.fromCoroutine(self._catch_up(player.id))
        catching_up.addErrback(lambda failure: failure.trap(Unavailable, DatabaseClosed))

    def _departed(self, player: Player) -> None:
        self._shown.pop(player, None)

    async def _catch_up(self, player: int) -> None:
        if messages := await self._database.run(mail.take_waiting, player):
            await self._hand_over(player, messages)

    async def _hand_over(self, player: int, messages: list[Message]) -> None:
        """They may have gone while the database was at work."""
        if reader := self._connected(player):
            for message in messages:
                if message.sender not in reader.blocked:
                    self._tell(reader, message)
        else:
            await self._database.run(mail.set_waiting, messages, True)

    def _tell(self, reader: Player, message: Message) -> None:
        ids = message.sender, message.recipient
        if reader in self._shown:
            self._shown[reader] |= set(ids) - {reader.id}
        names = message.sender_name, message.recipient_name
        reader.send(Told(*names, message.text, message.id, int(message.at), *ids))

    def _renamed(self, player: int, name: str) -> None:
        for reader in [reader for reader, shown in self._shown.items() if player in shown]:
            reader.send(friends.ThreadRenamed(player, name))

    async def _browse_threads(self, player: Player, command: friends.BrowseThreads) -> None:
        run, before = self._database.run, command.before
        friends_only = await run(mail.is_friends_only, player.id)
        threads = await run(mail.threads, player.id, before or END, PAGE + 1)
        heads = [
            friends.ThreadHead(thread.other, thread.name, thread.latest, thread.unread)
            for thread in threads[:PAGE]
        ]
        if player.connection:
            self._shown.setdefault(player, set()).update(head.player for head in heads)
        more, days = len(threads) > PAGE, self._limits.message_days
        player.send(friends.Threads(before, more, heads, friends_only, days))

    async def _browse_thread(self, player: Player, command: friends.BrowseThread) -> None:
        other, before = command.player, command.before
        page = await self._database.run(mail.before, player.id, other, before or END, PAGE + 1)
        lines = [
            friends.ThreadLine(m.id, int(m.at), m.sender == player.id, m.text) for m in page[-PAGE:]
        ]
        player.send(friends.ThreadPage(other, before, len(page) > PAGE, lines))

    async def _read(self, player: Player, command: friends.ReadThread) -> None:
        if self._writes.is_full:
            raise Refusal("storage", "The server cannot note what you have read just now.")
        self._writes.put(MarkRead(player.id, command.player, command.line))

    async def _set_friends_only(self, player: Player, command: friends.SetFriendsOnly) -> None:
        await self._database.run(mail.set_friends_only, player.id, command.on)
        await self._browse_threads(player, friends.BrowseThreads())
