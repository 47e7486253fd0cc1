"""The commands that a player gives about their own account."""

from gamed.accounts.accounts import Accounts
from gamed.accounts.players import Handlers, Player
from gamed.limits import Limits
from protocols.accounts import AskRecoveryCode, RecoveryCode
from protocols.messages import AskTicket, DeleteAccount, LogOut, SetPassword, Ticket


class AccountCommands:
    """The handlers of those commands."""

    def __init__(self, limits: Limits, accounts: Accounts) -> None:
        self.handlers: Handlers = {
            SetPassword: self._set_password,
            AskRecoveryCode: self._give_code,
            AskTicket: self._give_ticket,
            LogOut: self._log_out,
            DeleteAccount: self._delete,
        }
        self._limits = limits
        self._accounts = accounts

    async def _set_password(self, player: Player, command: SetPassword) -> None:
        code = await self._accounts.set_password(player, command.old, command.new, player.address)
        player.send_account()
        player.send(RecoveryCode(code))

    async def _give_code(self, player: Player, command: AskRecoveryCode) -> None:
        code = await self._accounts.renew_code(player, command.password, player.address)
        player.send(RecoveryCode(code))

    async def _give_ticket(self, player: Player, command: AskTicket) -> None:
        player.send(Ticket(self._accounts.own_ticket(player), self._limits.ticket_seconds))

    async def _log_out(self, player: Player, command: LogOut) -> None:
        await self._accounts.log_out(player, command.everywhere)

    async def _delete(self, player: Player, command: DeleteAccount) -> None:
        await self._accounts.delete(player, command.password, player.address)
