"""What can be done to an account: its password, its tickets, logging out, and deleting it."""

import secrets
from collections.abc import Callable

from gamed.accounts.credentials import key_of
from gamed.accounts.names import Names
from gamed.accounts.passwords import Passwords
from gamed.accounts.players import LOGGED_OUT, Player, Players
from gamed.accounts.recovery_codes import code_hash, new_code
from gamed.accounts.tickets import Tickets
from gamed.limits import Limits
from gamed.text import sought
from protocols.limits.addresses import LOCAL
from protocols.refusal import Refusal
from storage import keys, players
from storage.database import Database


class Accounts:
    """
    Changes to accounts. Keys end in the database first, and only then is their login ended, so none
    slips between. `password_added` hears a guest's id and device, and `forgotten` the id and all
    the names of someone who has been deleted.
    """

    def __init__(
        self,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        online: Players,
        passwords: Passwords,
        tickets: Tickets,
        names: Names,
    ) -> None:
        self.password_added: list[Callable[[int, str], None]] = []
        self.forgotten: list[Callable[[int, list[str]], None]] = []
        self._wall = wall
        self._limits = limits
        self._database = database
        self._players = online
        self._passwords = passwords
        self._tickets = tickets
        self._names = names

    def own_ticket(self, player: Player) -> str:
        return self._tickets.issue_own(player.id, player.key_hash)

    async def ticket_for(self, name: str) -> str:
        """An operator's. If nobody has that name, a new player gets it."""
        spare, wanted = (
            key_of(secrets.token_urlsafe(24)),
            sought(name, self._limits.name_characters),
        )
        player = await self._database.run(players.by_name, wanted) or await self._names.create(
            self._names.checked(name, by_operator=True), spare.hash
        )
        key_hash = await self._database.run(keys.any_of, player.id, spare.hash, self._wall())
        return self._tickets.issue(key_hash)

    async def set_password(self, player: Player, old: str, new: str, address: str) -> str:
        """Gives their new recovery code."""
        key_hash, code = player.key_hash, new_code()
        await self._confirm(player, old, address)
        password = await self._passwords.hashed(new, address)
        if not await self._database.run(players.set_password, key_hash, password, code_hash(code)):
            raise Refusal(*LOGGED_OUT)
        for listener in () if player.password else self.password_added:
            listener(player.id, player.device)
        player.password = password
        if player.key_hash != key_hash:
            self._players.expel(player, *LOGGED_OUT)
        return code

    async def renew_code(self, player: Player, password: str, address: str) -> str:
        key_hash, code = player.key_hash, new_code()
        if not player.password:
            raise Refusal("no_password", "Add a password first. A recovery code comes with it.")
        await self._confirm(player, password, address)
        if not await self._database.run(players.set_code, key_hash, code_hash(code)):
            raise Refusal(*LOGGED_OUT)
        return code

    async def reset_password(self, player_id: int, new: str) -> None:
        password = await self._passwords.hashed(new, LOCAL)
        await self._database.run(players.reset_password, player_id, password)
        if player := self._players.online.get(player_id):
            player.password = password
            self._players.expel(player, *LOGGED_OUT)

    async def log_out(self, player: Player, everywhere: bool) -> None:
        if not player.password:
            raise Refusal("no_password", "Add a password first, or you could never log in again.")
        key_hash = player.key_hash
        await (
            self._database.run(keys.end_all, player.id)
            if everywhere
            else self._database.run(keys.end, key_hash)
        )
        if everywhere or player.key_hash == key_hash:
            self._players.expel(player, *LOGGED_OUT)

    async def delete(self, player: Player, password: str, address: str) -> None:
        key_hash = player.key_hash
        await self._confirm(player, password, address)
        names = await self._database.run(players.delete_owner, key_hash, self._names.rest_end())
        if not names:
            raise Refusal(*LOGGED_OUT)
        self._deleted(player.id, names)

    async def erase(self, player: int) -> None:
        """The same, for someone with the right to. The player need not be logged in."""
        names = await self._database.run(players.delete, player, self._names.rest_end())
        self._deleted(player, names)

    def _deleted(self, number: int, names: list[str]) -> None:
        for forget in self.forgotten:
            forget(number, names)
        if player := self._players.online.get(number):
            self._players.expel(player, "deleted", "Your account has been deleted.")
        for listener in self._players.deleted:
            listener(number)
        for other in self._players.online.values():
            if other.blocked.pop(number, None):
                other.send_account()
        if player:
            player.name = players.DELETED  # They are listed until their login would have expired.

    async def _confirm(self, player: Player, password: str, address: str) -> None:
        stored = player.password
        if stored and not await self._passwords.matches(stored, password, address):
            raise Refusal("bad_password", "That is not your password.")
