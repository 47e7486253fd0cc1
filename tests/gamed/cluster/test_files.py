"""Nodes' folders, mirrored through one database on the fake clock."""

import os
import shutil
from datetime import date
from random import Random

import pytest
from twisted.internet.defer import ensureDeferred, maybeDeferred
from twisted.internet.task import Clock

from gamed.cluster import folder, folder_watch
from gamed.cluster.files import FEW, RETRY_LOOKS, SharedFiles
from gamed.game import EventRules, Host
from gamed.games.fencing import daily, dealing
from gamed.games.fencing.library import Library
from gamed.games.fencing.settings import FencingOptions
from protocols.refusal import Refusal
from storage import files
from storage.database import Unavailable
from storage.engines.postgres import Postgres
from storage.engines.sqlite import Sqlite
from storage.files import File
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.games.fencing.sandbox import FIELD, puzzle
from tests.rig import InlineDatabase, result_of
from tests.toy import Toy

DAY = date(2027, 1, 15)


class Hoarder(Toy):
    own_folders = ("cache",)


class Node:
    """While it is `cut_off`, its transactions fail; while it is `deaf`, only their answers do."""

    def __init__(self, clock, database, root):
        self.clock, self.database, self.root = clock, database, root
        self.cut_off = self.deaf = False
        self.work = []
        root.mkdir()

    def start(self):
        self.files = SharedFiles(self.clock, self, maybeDeferred, self.root, {"toy": Hoarder()})
        self.host = Host(self.root, None, maybeDeferred, share=self.files.share)
        result_of(self.files.start())
        return self

    async def run(self, work, *args):
        self.work.append(work)
        if self.cut_off:
            raise Unavailable
        result = await self.database.run(work, *args)
        if self.deaf and work is files.put:
            raise Unavailable
        return result

    def write(self, path, text="text"):
        (self.root / path).parent.mkdir(parents=True, exist_ok=True)
        (self.root / path).write_text(text)

    def remove(self, path):
        (self.root / path).unlink()

    def has(self):
        paths = (path for path in self.root.glob("[!.]*/**/*") if path.is_file())
        return {str(path.relative_to(self.root)): path.read_text() for path in paths}

    def kept(self, kind):
        paths = (self.root / ".shared" / kind).rglob("*")
        return sorted(path.read_text() for path in paths if path.is_file())


@pytest.fixture(autouse=True)
def quick_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def wait(clock):
    return lambda seconds=4: clock.pump([1] * seconds)


@pytest.fixture
def database(clock, tmp_path):
    return InlineDatabase(clock, Sqlite(tmp_path / "gamed.db"))


@pytest.fixture
def node(clock, database, tmp_path):
    return lambda name: Node(clock, database, tmp_path / name)


@pytest.fixture
def a(node):
    return node("a").start()


@pytest.fixture
def b(node):
    return node("b").start()


def fill(node, count):
    for number in range(count):
        node.write(f"puzzles/{number}", f"puzzle {number}")
    return node.has()


def test_what_is_added_changed_or_removed_on_any_node_reaches_all(a, b, wait):
    a.write("rooms/yard.toml", "one")
    b.write("words/deep/é.txt", "")
    wait()
    assert a.has() == b.has() == {"rooms/yard.toml": "one", "words/deep/é.txt": ""}
    b.write("rooms/yard.toml", "two")
    a.remove("words/deep/é.txt")
    wait()
    assert a.has() == b.has() == {"rooms/yard.toml": "two"}
    assert (b.kept("removed"), a.kept("conflicts"), b.kept("conflicts")) == ([""], [], [])
    b.write("words/deep/é.txt", "")
    wait()
    assert "words/deep/é.txt" in a.has()


def test_a_new_node_has_everything_once_it_has_started_and_brings_its_own(a, node, wait):
    many = fill(a, 2 * files.BATCH_FILES + 1)
    wait()
    (c := node("c")).write("rooms/c.toml")
    assert c.start().has() == many | {"rooms/c.toml": "text"}
    wait(1)
    assert a.has() == c.has()


def test_a_node_that_was_stopped_catches_up_and_tells_what_was_done_to_it(a, b, wait):
    fill(a, 4)
    wait()
    b.files.stop()
    a.remove("puzzles/0")
    a.write("puzzles/1", "by a")
    b.remove("puzzles/2")
    b.write("puzzles/3", "by b")
    wait()
    b.start()
    wait(1)
    assert a.has() == b.has() == {"puzzles/1": "by a", "puzzles/3": "by b"}


def test_the_first_change_wins_and_the_other_is_kept_aside(a, b, wait, log):
    a.write("rooms/yard.toml", "by a")
    b.write("rooms/yard.toml", "by b")
    wait()
    assert a.has() == b.has() == {"rooms/yard.toml": "by a"}
    a.remove("rooms/yard.toml")
    b.write("rooms/yard.toml", "mended")
    wait()
    assert (a.has(), b.has(), b.kept("conflicts")) == ({}, {}, ["by b", "mended"])
    assert sum("changed rooms/yard.toml first" in line for line in log) == 2


def test_an_old_copy_of_the_files_brings_back_none_that_was_removed(a, node, wait):
    fill(a, 2)
    wait()
    fill(c := node("c"), 2)
    a.remove("puzzles/0")
    wait()
    assert (c.start().has(), c.kept("conflicts")) == ({"puzzles/1": "puzzle 1"}, ["puzzle 0"])


@pytest.mark.parametrize("stopped", [False, True])
@pytest.mark.parametrize("lost", ["*", "puzzles", "puzzles/*"])
def test_an_emptied_folder_is_filled_again(a, b, wait, lost, stopped):
    many = fill(a, FEW + 1)
    wait()
    if stopped:
        b.files.stop()
    for path in [*b.root.glob(lost)]:
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    if stopped:
        b.start()
    wait()
    assert a.has() == b.has() == many


def test_a_folder_that_is_emptied_slowly_is_filled_again_too(a, b, wait):
    many = fill(a, FEW + 1)
    wait()
    for path in many:
        b.remove(path)
        wait(1)
    wait()
    assert a.has() == b.has() == many


def test_a_file_is_not_sent_while_it_grows(a, b, wait):
    for length in range(1, 5):
        a.write("words/long.txt", "x" * length)
        wait(1)
        assert b.has() == {}
    wait()
    assert b.has() == {"words/long.txt": "xxxx"}


def test_what_is_a_nodes_own_stays_there(a, b, wait, log):
    for path in ("gamed.toml", ".stock/7-open/x.grid", "cache/x", "puzzles/.scratch/x"):
        a.write(path)
    a.write("backups/monday.db", "SQLite format 3")
    a.write("backups/monday.db-wal")
    wait()
    assert [path for path in b.root.rglob("*") if path.is_file()] == []
    assert sum("part of a SQLite database" in line for line in log) == 2


def test_a_stored_path_cannot_lead_out_of_the_shared_folders(a, database, wait, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    (outside / "target").write_text("precious")
    (a.root / "linked").symlink_to(outside)
    (a.root / "rooms").mkdir()
    (a.root / "rooms/link").symlink_to(outside / "target")
    paths = ["../outside/x", f"{outside}/x", "rooms/../../outside/x", "lock", ".shared/x"]
    paths += ["cache/x", "linked/x", "rooms/link", "rooms//x", "rooms/", "", "rooms/\0"]
    result_of(database.run(files.put, [(File.of(path, b"bad"), "") for path in paths]))
    wait()
    assert {path.name: path.read_text() for path in outside.iterdir()} == {"target": "precious"}
    assert not any(p.is_file() and p.read_text() == "bad" for p in a.root.rglob("*"))
    assert len(result_of(database.run(files.changes, 0))[1]) == len(paths)


def test_a_file_that_cannot_be_read_is_not_taken_for_removed(a, b, wait, log, monkeypatch):
    many = fill(a, 3)
    wait()
    monkeypatch.setattr(folder, "FILE_BYTES", 10)
    b.write("puzzles/0", "far too long")
    b.remove("puzzles/1")
    os.mkfifo(b.root / "puzzles/1")
    (b.root / os.fsdecode(b"puzzles/\xff")).touch()
    wait(RETRY_LOOKS + 2)
    assert a.has() == many
    assert log == [
        "Cannot share 'puzzles/0': it has over 10 bytes",
        "Cannot share 'puzzles/1': it is no plain file",
        "Cannot share 'puzzles/\\udcff': its path is not printable, or has over 512 bytes",
    ]


def test_a_file_that_cannot_be_written_holds_up_no_other_and_comes_later(a, b, wait, log):
    b.write("rooms", "a file in the way")
    a.write("rooms/yard.toml")
    a.write("words/more.txt")
    wait()
    assert (b.has(), log) == (
        {"words/more.txt": "text"},
        ["Cannot share 'rooms/yard.toml': Not a directory"],
    )
    b.remove("rooms")
    wait(RETRY_LOOKS)
    assert b.has() == a.has()


def test_everything_is_bounded(a, b, wait, database, log, monkeypatch):
    monkeypatch.setattr(files, "MOST_FILES", 3)
    monkeypatch.setattr(files, "KEPT_REMOVALS", 1)
    monkeypatch.setattr(folder, "KEPT_ASIDE", 2)
    fill(a, 4)
    wait()
    assert (len(a.has()), len(b.has()), len(log)) == (4, 3, 1)
    while shared := b.has():
        a.remove(min(shared))
        wait(RETRY_LOOKS + 2)
    stored = result_of(database.run(files.changes, 0))[1]
    assert (a.has(), len(stored), len(b.kept("removed"))) == ({}, 1, 2)


def test_a_look_at_many_unchanged_files_is_one_query_and_reads_none(a, wait, monkeypatch):
    monkeypatch.setattr(folder_watch, "FRESH_SECONDS", 0)
    monkeypatch.setattr(folder_watch, "CHECKED", 10)
    fill(a, 100)
    wait()
    a.work.clear()
    stats, lstat = [], os.lstat
    with monkeypatch.context() as spying:
        spying.setattr(os, "lstat", lambda path: stats.append(path) or lstat(path))
        spying.delattr(os, "scandir")
        spying.delattr(folder.Folder, "read")
        wait(1)
    assert (a.work, len(stats)) == ([files.changes], 2 + 10)
    a.write("puzzles/57", "changed in place")
    wait(11)
    assert result_of(a.database.run(files.read, ["puzzles/57"]))[0].content == b"changed in place"


def test_a_database_that_has_gone_back_is_given_what_it_lacks(a, b, wait, database):
    many = fill(a, 2)
    wait()
    with database.connection as db:
        db.execute("DELETE FROM files")
    wait()
    assert a.has() == b.has() == many
    assert result_of(database.run(files.changes, 0))[1].keys() == many.keys()


@pytest.mark.parametrize("seed", range(5))
def test_through_outages_and_restarts_all_agree_in_the_end_and_nothing_is_lost(node, wait, seed):
    random, nodes = Random(seed), [node(name).start() for name in "abc"]
    last = {}
    for step in range(60):
        one, path = random.choice(nodes), f"rooms/{random.randrange(4)}"
        one.cut_off = one.deaf = False
        if random.random() < 0.2:
            one.files.stop()
            one.start()
        old = one.has().get(path)
        last.pop(old, None)  # Whoever has seen a version may replace it.
        if old and random.random() < 0.3:
            one.remove(path)
        else:
            one.write(path, f"step {step}")
            last[f"step {step}"] = path
        one.cut_off, one.deaf = random.random() < 0.3, random.random() < 0.3
        wait(random.randrange(3))
    for one in nodes:
        one.cut_off = one.deaf = False
    wait()
    assert nodes[0].has() == nodes[1].has() == nodes[2].has()
    found = {text for one in nodes for text in (*one.has().values(), *one.kept("conflicts"))}
    assert found >= last.keys()


def test_two_nodes_that_make_the_daily_puzzle_at_once_play_the_same(a, b, database):
    stock_up(a.root, daily.SIZE)
    stock_up(b.root, daily.SIZE, first_seed=1)
    database.stall()
    both = [ensureDeferred(daily.puzzle_of(one.host, DAY)) for one in (a, b)]
    assert a.has() != b.has()
    while not all(made.called for made in both):
        database.step()
    assert result_of(both[0]) == result_of(both[1])


def test_in_an_outage_only_a_daily_puzzle_that_all_have_agreed_on_is_played(a):
    stock_up(a.root, daily.SIZE)
    a.cut_off = True
    with pytest.raises(Refusal, match="just now"):
        result_of(daily.puzzle_of(a.host, DAY))
    a.cut_off = False
    first = result_of(daily.puzzle_of(a.host, DAY))
    a.cut_off = True
    assert result_of(daily.puzzle_of(a.host, DAY)) == first


def test_a_secret_puzzle_is_one_everywhere_until_any_node_releases_it(a, b, wait):
    here, there = Library(a.root), Library(b.root)
    id = here.add(puzzle(FIELD), secret=True)[0].id
    there.add(puzzle(FIELD))  # It has not heard yet.
    wait()
    for library in (here, there):
        assert not library.is_public(id)
        assert id not in [card.id for card in library.cards()]
    there.release(id)
    wait()
    assert (here.is_public(id), here.secret_cards()) == (True, [])


def test_removing_a_secret_puzzle_uncovers_no_public_copy(a, b, wait):
    id = Library(a.root).add(puzzle(FIELD), secret=True)[0].id
    Library(b.root).add(puzzle(FIELD))
    wait()
    Library(a.root).remove(id)
    for _ in range(4):
        wait(1)
        assert not Library(b.root).is_public(id)
    assert a.has() == b.has() == {}


def test_a_secret_puzzle_is_dealt_once_whichever_node_deals(a, b, wait):
    id = Library(a.root).add(puzzle(FIELD, "Final"), secret=True)[0].id
    stock_up(b.root)
    wait()
    rules = EventRules(FencingOptions(puzzle=id), 1, True)
    deals = [result_of(dealing.deal(one.host, rules, one.root.name, 0)) for one in (a, b)]
    assert [dealing.dealt(deal).id == id for deal in deals] == [True, False]


def test_on_postgresql_too(postgres, clock, wait, tmp_path):
    url = postgres.migrated()
    a, b = (Node(clock, InlineDatabase(clock, Postgres(url)), tmp_path / n).start() for n in "ab")
    many = fill(a, 3)
    b.write("puzzles/0", "too late")
    b.write("words/odd.txt", "\0\1é")
    wait()
    b.remove("puzzles/1")
    del many["puzzles/1"]
    wait()
    assert a.has() == b.has() == many | {"words/odd.txt": "\0\1é"}
    assert (a.kept("removed"), b.kept("conflicts")) == (["puzzle 1"], ["too late"])
    for one in (a, b):
        result_of(one.database.close())
