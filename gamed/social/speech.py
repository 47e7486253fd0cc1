"""The check that every line passes, wherever it is said."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player
from gamed.accounts.raid import Raid
from gamed.limits import Limits
from gamed.text import checked_line
from protocols.limits.rates import Quota
from protocols.refusal import Refusal


class Speech:
    """Who may say what, and how fast. All kinds of chat share one pace."""

    def __init__(
        self,
        clock: IReactorTime,
        limits: Limits,
        check_words: Callable[[str], None],
        raid: Raid,
        check_voice: Callable[[int], None],
    ) -> None:
        self._limits = limits
        self._check_words = check_words
        self._check_voice = check_voice
        self._raid = raid
        self._lines = Quota(clock, lambda: limits.chat_lines, lambda: limits.chat_seconds)

    def admit(self, player: Player, text: str) -> str:
        """Gives the line as it is to be shown."""
        self._check_voice(player.id)
        limits = self._limits
        line = checked_line(text, limits.chat_characters)
        if not self._lines.take(player.id):
            pace = f"{limits.chat_lines} lines in {limits.chat_seconds} seconds"
            raise Refusal("chat_lines", f"You are writing too fast. The limit is {pace}.")
        self._check_words(line)
        self._raid.admit_line(player)
        return line
