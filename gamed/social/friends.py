"""Making friends, and parting."""

from collections.abc import Callable

from gamed.accounts.lookup import Lookup
from gamed.accounts.players import Handlers, Player
from gamed.limits import Limits
from gamed.social.friend_lists import FriendLists
from gamed.social.strangers import Strangers
from protocols.friends import AddFriend, BrowseFriends, RemoveFriend
from protocols.lobby import Notice
from protocols.refusal import Refusal
from storage import friends
from storage.database import Database
from storage.friends import EndFriendship, Outcome
from storage.write_queue import WriteQueue


class Friendships:
    """
    The commands that change who is whose friend. Each is stored before anyone hears of it.
    `check_growth` raises `Refusal` when storage takes no more.
    """

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        writes: WriteQueue,
        lookup: Lookup,
        strangers: Strangers,
        lists: FriendLists,
        check_growth: Callable[[], None],
    ) -> None:
        self.handlers: Handlers = {
            BrowseFriends: lambda player, _: lists.follow(player),
            AddFriend: self._add,
            RemoveFriend: self._remove,
        }
        self._wall = wall
        self._limits = limits
        self._database = database
        self._writes = writes
        self._lookup = lookup
        self._strangers = strangers
        self._lists = lists
        self._check_growth = check_growth

    def player_blocked(self, player: Player, other: int) -> None:
        self._writes.put(EndFriendship(player.id, other))
        self._lists.part(player.id, other)

    async def _add(self, player: Player, command: AddFriend) -> None:
        self._check_growth()
        other = await self._lookup.named(command.name)
        if other.id == player.id:
            raise Refusal("no_player", "You cannot be your own friend.")
        self._strangers.check_blocks(player, other)
        spent = self._strangers.refusal(player)
        most = self._limits.friends_per_player, self._limits.waiting_friend_requests
        outcome = await self._database.run(
            friends.ask, player.id, other.id, self._wall(), *most, may_ask=not spent
        )
        if spent and outcome is Outcome.MAY_NOT_ASK:
            raise spent
        self._check(outcome, other.name)
        if outcome is Outcome.ASKED:
            self._strangers.count(player)
            news = Notice("friend_request", f"{player.name} would like to be your friend.")
            self._lists.changed(other.id, news)
        elif outcome is Outcome.ACCEPTED:
            self._lists.changed(other.id, Notice("friend", f"{player.name} is now your friend."))
        await self._lists.follow(player)

    def _check(self, outcome: Outcome, name: str) -> None:
        most = self._limits.friends_per_player
        match outcome:
            case Outcome.DECLINED:
                raise Refusal("declined", f"{name} has declined. They can still ask you.")
            case Outcome.OWN_FRIENDS_FULL:
                raise Refusal("friends_per_player", f"You can have at most {most} friends.")
            case Outcome.THEIR_FRIENDS_FULL:
                raise Refusal("friends_per_player", f"{name} has no room for more friends.")
            case Outcome.THEIR_REQUESTS_FULL:
                raise Refusal("waiting_friend_requests", f"{name} has too many requests waiting.")

    async def _remove(self, player: Player, command: RemoveFriend) -> None:
        other = await self._lookup.named(command.name)
        await self._database.run(friends.end, player.id, other.id)
        self._lists.part(other.id, player.id)
        await self._lists.follow(player)
