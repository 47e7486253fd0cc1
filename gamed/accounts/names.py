"""The one place where a player gets a name: as a new guest, by a ticket, or by renaming."""

import re
from collections.abc import Callable
from contextlib import suppress

from twisted.internet.defer import DeferredLock

from gamed.accounts import skeletons
from gamed.accounts.reserved import is_reserved
from gamed.limits import Limits
from gamed.text import checked_name, folded
from protocols.refusal import Refusal
from storage import names, players
from storage.database import Database, DatabaseClosed, Unavailable
from storage.names import Name, Obstacle

_REFUSALS = {
    Obstacle.SAME: "The name is {} already.",
    Obstacle.TAKEN: "Somebody is already called {}.",
    Obstacle.TWIN: "{} looks too much like another player's name.",
    Obstacle.RESTING: "{}, or a name like it, was in use until lately, and is not free yet.",
}


class Names:
    """The rules for names, and the giving of them."""

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        check_words: Callable[[str], None],
    ) -> None:
        self._wall = wall
        self._limits = limits
        self._database = database
        self._check_words = check_words
        self._filling = DeferredLock()
        self._filled = self._stopped = False

    async def start(self) -> None:
        """Fills in the stored skeletons. Only those who want a new name need wait for it."""
        with suppress(Unavailable, DatabaseClosed):  # The next of them takes it up again.
            await self._fill()

    def stop(self) -> None:
        self._stopped = True

    def checked(self, typed: str, by_operator: bool = False) -> Name:
        """An operator's may be reserved, have a listed word, or look like another."""
        name = checked_name(typed, self._limits.name_characters)
        skeleton = skeletons.skeleton(name)
        if skeleton == skeletons.skeleton(players.DELETED):
            raise Refusal("bad_name", "That name stands for deleted accounts.")
        if re.fullmatch("#[0-9]+", folded(name)):  # It would take a sanction meant for that id.
            raise Refusal("bad_name", f"{name} stands for a player's number.")
        if not by_operator:
            self._check_manners(name)
        return Name(name, folded(name), skeleton, exact=by_operator)

    async def create(self, name: Name, key_hash: bytes) -> players.StoredPlayer:
        await self._fill()
        stored = await self._database.run(names.create, name, key_hash, self._wall())
        if isinstance(stored, Obstacle):
            raise _not_free(name, stored)
        return stored

    async def change(self, player: int, name: Name, imposed: bool) -> str:
        """Gives the old name."""
        await self._fill()
        old = await self._database.run(
            names.rename, player, name, imposed, self._wall(), self.rest_end()
        )
        if isinstance(old, Obstacle):
            raise _not_free(name, old)
        if old is None:
            raise Refusal("no_player", "That account has been deleted.")
        return old

    def rest_end(self) -> float:
        """When a name that is freed now may be taken again."""
        return self._wall() + self._limits.name_rest_days * players.DAY_SECONDS

    def _check_manners(self, name: str) -> None:
        if is_reserved(name):
            raise Refusal("bad_name", f"{name} is reserved: it could pass for the staff or a bot.")
        try:
            self._check_words(name)
        except Refusal:  # With this reason, every client asks for another name.
            raise Refusal(
                "bad_name", "That name has a word which is not allowed on this server."
            ) from None

    async def _fill(self) -> None:
        async with self._filling:
            while not (self._filled or self._stopped):
                self._filled = not await self._database.run(
                    names.fill_skeletons, skeletons.VERSION, skeletons.skeleton
                )


def _not_free(name: Name, obstacle: Obstacle) -> Refusal:
    return Refusal("name_taken", _REFUSALS[obstacle].format(name.shown))
