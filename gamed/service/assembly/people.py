"""The layer of accounts."""

from collections.abc import Callable

from gamed.accounts.accounts import Accounts
from gamed.accounts.bans import Bans
from gamed.accounts.commands import AccountCommands
from gamed.accounts.credentials import portal
from gamed.accounts.guests import Guests
from gamed.accounts.logins import Logins
from gamed.accounts.lookup import Lookup
from gamed.accounts.mutes import Mutes
from gamed.accounts.names import Names
from gamed.accounts.passwords import Failures, Passwords
from gamed.accounts.players import Player, Players
from gamed.accounts.proofs import Proofs
from gamed.accounts.raid import Raid
from gamed.accounts.recovery_codes import RecoveryCodes
from gamed.accounts.tickets import Tickets
from gamed.persistence.pruning import Pruning
from gamed.service.assembly.storage import StorageLayer
from gamed.service.assembly.surroundings import Surroundings


class PeopleLayer:
    """Who is logged in, how they prove who they are, and who is kept out or kept quiet."""

    def __init__(
        self, around: Surroundings, storage: StorageLayer, is_awaited: Callable[[Player], bool]
    ) -> None:
        clock, wall, limits, database = around.clock, around.wall, around.limits, around.database
        writes, budget = storage.writes, around.budget
        self.players = players = Players(clock, limits, is_awaited)
        self.lookup = Lookup(wall, limits, database)
        self.names = names = Names(wall, limits, database, around.settings.check_words)

        self.bans = Bans(wall, database, writes, around.settings.site)
        self.mutes = Mutes(wall, database, writes, players)
        self.raid = Raid(clock, wall, limits, database, writes)

        failures, tickets = Failures(clock, limits), Tickets(clock, limits)
        self.passwords = passwords = Passwords(clock, limits, failures, around.offload)
        checkers = portal(database, passwords, budget, wall)
        self.proofs = Proofs(wall, limits, database, checkers, failures, tickets)
        guests = Guests(clock, limits, names, writes, storage.space.check, self.raid)
        codes = RecoveryCodes(wall, database, players, passwords, failures)
        self.logins = Logins(self.proofs, budget, players, self.bans, guests, codes)
        self.logins.guest_made.append(self.mutes.pass_on)

        self.accounts = Accounts(wall, limits, database, players, passwords, tickets, names)
        self.accounts.password_added.append(self.mutes.pass_on)
        self.accounts.forgotten += [self.bans.forget_names, self.mutes.forget_names]
        self.handlers = AccountCommands(limits, self.accounts).handlers

        self.pruning = Pruning(clock, wall, limits, database, storage.space, players.online)
        self.pruning.began += [self.bans.drop_ended, self.mutes.drop_ended]
