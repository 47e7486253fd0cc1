"""The public channels of chat, and what players ask of them."""

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Handlers, Player
from gamed.limits import Limits
from gamed.social.channel_feed import ChannelFeed
from gamed.social.chat_record import ChatRecord, Line
from gamed.social.speech import Speech
from protocols.chat import FollowChat, Post
from protocols.limits.rates import Quota
from protocols.refusal import Refusal


class Channels:
    """The open channels, by name. Each has a pace that all its speakers share, except staff."""

    def __init__(
        self, clock: IReactorTime, limits: Limits, speech: Speech, record: ChatRecord
    ) -> None:
        self.handlers: Handlers = {FollowChat: self._follow, Post: self._post}
        self._clock = clock
        self._speech = speech
        self._record = record
        self._open: dict[str, ChannelFeed] = {}
        self._pace = Quota(clock, lambda: limits.channel_lines_per_second, lambda: 1)
        record.changed.append(self._lines_changed)

    def open(self, name: str) -> None:
        """It has whatever the record holds under that name."""
        self._open[name] = ChannelFeed(self._clock, self._record, name)

    def close(self, name: str) -> None:
        channel = self._open.pop(name)
        for player in list(channel.followers):
            channel.unfollow(player)

    def player_departed(self, player: Player) -> None:
        for channel in self._open.values():
            channel.unfollow(player)

    def player_blocked(self, player: Player, other: int) -> None:
        """What the other has said goes from their page."""
        for channel in self._open.values():
            if player in channel.followers:
                channel.follow(player)

    async def _follow(self, player: Player, command: FollowChat) -> None:
        channel = self._named(command.channel)
        (channel.follow if command.follow else channel.unfollow)(player)

    async def _post(self, player: Player, command: Post) -> None:
        if player not in (channel := self._named(command.channel)).followers:
            raise Refusal("out_of_turn", "Follow that chat before you write in it.")
        if not (player.role or self._pace.allows(channel.name)):
            raise Refusal("channel_lines_per_second", "The chat is busy. Try again soon.")
        text = self._speech.admit(player, command.text)
        self._pace.take(channel.name)
        channel.post(player, text)

    def _named(self, name: str) -> ChannelFeed:
        if channel := self._open.get(name.lower()):
            return channel
        raise Refusal("no_channel", f"There is no chat called {name!r:.40}.")

    def _lines_changed(self, lines: list[Line]) -> None:
        for channel in self._open.values():
            channel.lines_changed(lines)
