"""Sending private messages."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.lookup import Lookup
from gamed.accounts.players import Handlers, Player
from gamed.limits import Limits
from gamed.social.mailboxes import Mailboxes
from gamed.social.speech import Speech
from gamed.social.strangers import Strangers
from protocols.friends import TellPlayer
from protocols.limits.rates import Quota
from protocols.refusal import Refusal
from storage.mail import Footing
from storage.players import DAY_SECONDS, StoredPlayer


class Mail:
    """
    The rules for a line from one player to another. `check_growth` raises `Refusal` when storage
    takes no more.
    """

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        lookup: Lookup,
        speech: Speech,
        strangers: Strangers,
        mailboxes: Mailboxes,
        check_growth: Callable[[], None],
    ) -> None:
        self.handlers: Handlers = {TellPlayer: self._tell}
        self._limits = limits
        self._lookup = lookup
        self._speech = speech
        self._strangers = strangers
        self._mailboxes = mailboxes
        self._check_growth = check_growth
        self._sent = Quota(clock, lambda: limits.messages_per_day, lambda: DAY_SECONDS)

    async def send(self, player: Player, name: str, text: str) -> None:
        await self._send(player, await self._lookup.named(name), text)

    async def _tell(self, player: Player, command: TellPlayer) -> None:
        await self._send(player, await self._lookup.numbered(command.player), command.text)

    async def _send(self, player: Player, other: StoredPlayer, text: str) -> None:
        self._check_growth()
        footing = await self._mailboxes.footing(player.id, other.id)
        self._strangers.check_blocks(player, other)
        self._check_welcome(player, other.name, footing)
        if not self._sent.allows(player.id):
            most = self._limits.messages_per_day
            raise Refusal("messages_per_day", f"You can send {most} private messages in a day.")
        await self._mailboxes.post(player, other.id, self._speech.admit(player, text))
        self._sent.take(player.id)
        if not (footing.known or footing.sent):
            self._strangers.count(player)

    def _check_welcome(self, player: Player, name: str, footing: Footing) -> None:
        if footing.shut_out:
            raise Refusal("friends_only", f"{name} takes messages only from friends.")
        if footing.known:
            return
        if footing.sent >= self._limits.unanswered_messages:
            raise Refusal("unanswered_messages", f"Wait for {name} to answer.")
        if footing.sent:
            return
        if footing.unread_threads >= self._limits.unread_threads:
            raise Refusal("unread_threads", f"{name} has too many unread messages to take yours.")
        if refusal := self._strangers.refusal(player):
            raise refusal
