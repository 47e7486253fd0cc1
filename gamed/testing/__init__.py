"""
Tests for games, with no daemon: a table in memory, and a check that any game can run.

docs/testing-a-game.md describes both.
"""

from gamed.testing.checks.game import Report, check_game
from gamed.testing.player import Player
from gamed.testing.table import MemoryTable, open_table

__all__ = ["MemoryTable", "Player", "Report", "check_game", "open_table"]
