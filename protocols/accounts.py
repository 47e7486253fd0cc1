"""The core's messages for a player's name and the recovery of their account."""

from dataclasses import field

from protocols.vocabulary import Command, Event

RECOVERY_PREFIX = "recovery."  # Before a recovery code, in the `key` of `Hello`.


class Rename(Command, type=0x0601):
    """Take another name. The answer is `Renamed`."""

    name: str


class AskRecoveryCode(Command, type=0x0602):
    """Replace your recovery code. The answer is `RecoveryCode`."""

    password: str = field(repr=False)


class Renamed(Event, type=0x0601):
    """This is your name now, by your own wish or a moderator's."""

    name: str


class RecoveryCode(Event, type=0x0602):
    """
    Your only recovery code, which is never sent again. It also follows the `Account` that answers
    `SetPassword`.
    """

    code: str = field(repr=False)


class Erased(Event, type=0x0620):
    """
    Someone has deleted their account, so a profile that you show may be out of date. If they were
    `listed`, so may a leaderboard. One event may stand for several.
    """

    listed: bool
