"""The stock, and the process that tops it up."""

import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import pytest

from gamed.games.fencing.generator import stock as stocks
from gamed.games.fencing.generator import stocker as stockers
from gamed.games.fencing.generator.seen import remember
from gamed.games.fencing.generator.stock import Stock
from gamed.games.fencing.generator.stocker import Stocker
from gamed.games.fencing.generator.terms import Difficulty
from storage.engines.sqlite import Sqlite
from tests.gamed.ctl.test_ctl import gamedctl
from tests.gamed.games.fencing.generator.grids import grid, stock_up

EASY = Difficulty.EASY
KEEPING = """
import sys, pathlib
from twisted.internet import reactor
from gamed.games.fencing.generator.keeper import Keeper
keeper = Keeper(pathlib.Path(sys.argv[1]))
reactor.callWhenRunning(keeper.startService)
reactor.addSystemEventTrigger("before", "shutdown", keeper.stopService)
reactor.run()
"""


def test_each_grid_is_taken_once_however_many_ask(tmp_path):
    stock_up(tmp_path, unreserved=8)
    with ThreadPoolExecutor(6) as pool:
        taken = [*pool.map(lambda _: Stock(tmp_path).take(7, EASY, ["AAAA"]), range(12))]
    assert taken.count(None) == 4
    assert all(grid(7, seed).puzzle(EASY, {}) in taken for seed in range(8))


def test_there_is_none_of_a_size_that_was_not_stocked(tmp_path):
    assert Stock(tmp_path / "nowhere").take(7, EASY, []) is None
    assert stock_up(tmp_path).take(9, EASY, [], reserved=True) is None


def test_only_reserved_takers_get_the_reserve_and_they_may_have_the_rest(tmp_path):
    stock = stock_up(tmp_path, unreserved=1, reserved=1)
    assert [bool(stock.take(7, EASY, [])) for _ in range(2)] == [True, False]
    stock_up(tmp_path, unreserved=1)
    taken = [stock.take(7, EASY, [], reserved=True) for _ in range(3)]
    assert taken == [grid(7, 1).puzzle(EASY, {}), grid(7, 0).puzzle(EASY, {}), None]


@pytest.mark.parametrize("fresh", range(3))
def test_a_grid_whose_clues_nobody_has_met_is_preferred(tmp_path, fresh):
    met = [grid(7, seed) for seed in range(3) if seed != fresh]
    seen = [remember("", old.puzzle(level, {}), 99) for old in met for level in Difficulty]
    taken = stock_up(tmp_path, unreserved=3).take(7, EASY, seen)
    assert taken.squares == grid(7, fresh).fill.unclued.squares


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.swapcase()])
def test_damaged_files_are_thrown_away(tmp_path, damage):
    stock = stock_up(tmp_path, unreserved=8)
    for path in sorted(tmp_path.rglob("*.grid"))[:-1]:
        path.write_bytes(damage(path.read_bytes()))
    assert stock.take(7, EASY, [])
    assert stock.count(7) == 0


def test_it_is_bounded_private_and_in_no_backup(tmp_path, monkeypatch):
    monkeypatch.setattr(stocks, "SHELF_GRIDS", 2)
    assert stock_up(tmp_path, unreserved=3).count(7) == 2
    assert {path.stat().st_mode & 0o777 for path in tmp_path.rglob("*")} == {0o700, 0o600}
    Sqlite(tmp_path / "gamed.db").migrate()
    assert "and 0 files" in gamedctl("--data", tmp_path, "backup", tmp_path / "b.db").output


@pytest.fixture
def stocker(tmp_path, monkeypatch):
    monkeypatch.setattr(stockers, "SIZES", (7,))
    monkeypatch.setattr(stockers, "SHELF_GRIDS", 3)
    stocker = Stocker(tmp_path)
    while stocker.step(0):
        pass
    return stocker


def test_a_few_are_made_at_once_the_rest_slowly_and_taken_ones_promptly(stocker, tmp_path):
    def after_a_step(now):
        stocker.step(now)
        return stock.count(7), stock.count(7, reserved=True)

    stock = Stock(tmp_path)
    assert after_a_step(0) == (3, 2)
    stock.take(7, EASY, [])
    assert [after_a_step(now) for now in (0, 0, 1000, 2000)] == [(3, 2), (3, 2), (3, 3), (3, 3)]


def test_a_new_list_is_used_at_once_and_its_bad_lines_are_logged(stocker, tmp_path, capsys):
    (stock := Stock(tmp_path)).take(7, EASY, [])
    stock.put(grid(7))
    banned = grid(7).fill.answers[0]
    (tmp_path / "words").mkdir()
    (tmp_path / "words/mine.txt").write_text(f"{banned};0\nnonsense\n")
    while stocker.step(0):
        pass
    assert "mine.txt, line 2" in capsys.readouterr().out
    assert stock.count(7) == 3
    while puzzle := stock.take(7, EASY, [], reserved=True):
        assert banned not in map(puzzle.answer, puzzle.entries)


def eventually(find):
    for _ in range(3600):
        if found := find():
            return found
        time.sleep(0.05)
    pytest.fail("It never happened.")


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGKILL])
def test_the_keepers_child_fills_the_stock_is_replaced_and_ends_with_it(tmp_path, ending):
    with subprocess.Popen([sys.executable, "-c", KEEPING, tmp_path]) as daemon:
        try:
            children = psutil.Process(daemon.pid).children
            [first] = eventually(children)
            first.kill()
            [second] = eventually(lambda: [child for child in children() if child != first])
            eventually(lambda: second.nice() == 19)
            if ending == signal.SIGTERM:  # Once is enough, since a busy machine makes it slow.
                eventually(lambda: Stock(tmp_path).take(7, EASY, []))
        finally:
            os.kill(daemon.pid, ending)
    eventually(lambda: has_ended(second))
