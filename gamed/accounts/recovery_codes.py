"""Recovery codes, which stand in for a forgotten password once."""

import secrets
from collections.abc import Callable

from gamed.accounts.credentials import Key, key_of
from gamed.accounts.passwords import Failures, Passwords
from gamed.accounts.players import LOGGED_OUT, Players
from protocols.refusal import Refusal
from storage import players
from storage.database import Database

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's, in which no two look alike.
_MISREAD = str.maketrans("OIL", "011")
_WRONG = "bad_code", "That recovery code is wrong, or has been used or replaced."


def new_code() -> str:
    """It has 100 bits, so it is stored as a key is, and finds its player with no name."""
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(5))


def code_hash(typed: str) -> bytes:
    """Case, spaces and dashes make no difference."""
    return key_of("".join(filter(str.isalnum, typed.upper().translate(_MISREAD)))).hash


class RecoveryCodes:
    """The use of a recovery code. A wrong one counts as a failed login."""

    def __init__(
        self,
        wall: Callable[[], float],
        database: Database,
        online: Players,
        passwords: Passwords,
        failures: Failures,
    ) -> None:
        self._wall = wall
        self._database = database
        self._players = online
        self._passwords = passwords
        self._failures = failures

    async def redeem(self, code: str, new: str, key: Key, address: str) -> players.StoredPlayer:
        """Its owner gets that password, and that key in place of all their others."""
        hashed = code_hash(code)
        owner = await self._database.run(players.code_owner, hashed)
        self._failures.check(address)  # Only now, or guesses sent together would all be tried.
        if owner is None:
            self._failures.count(address)
            raise Refusal(*_WRONG)
        password = await self._passwords.hashed(new, address)
        stored = await self._database.run(players.recover, hashed, password, key.hash, self._wall())
        if stored is None:
            raise Refusal(*_WRONG)
        if player := self._players.online.get(stored.id):
            player.password = password
            self._players.expel(player, *LOGGED_OUT)
        return stored
