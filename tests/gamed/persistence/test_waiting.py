"""Checkpoints that one run cannot load wait for a run that can."""

import json
from contextlib import contextmanager

import pytest

from gamed.ctl.spawn import Spawned
from gamed.games.plaza.game import Plaza
from protocols.messages import Entered, Finished, Join, Leave, Stakes, Welcome
from storage import checkpoints, waiting
from tests.gamed.builders import balls_in, build, place_ball, unload
from tests.gamed.ctl.test_ctl import gamedctl
from tests.gamed.lobby.scene import duel, room_of
from tests.rig import STANDING_ROOMS
from tests.toy import Do, Toy


@contextmanager
def broken(game):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(game, "restore", lambda *_: 1 / 0)
        yield


def waiting_rooms(rig):
    return [each.room for each in waiting.listing(rig.database.connection)]


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE checkpoints SET snapshot = x'00' WHERE room = ?",
        "INSERT INTO checkpoint_steps VALUES (?, CAST('[1, \"no step of its own\"]' AS BLOB))",
        "UPDATE checkpoint_recordings SET part = x'00ff' WHERE room = ?",
    ],
)
def test_a_damaged_checkpoint_waits_untouched_and_the_rest_load(rig, damage, log):
    bad, good = (rig.open("fencing", bots=2).charter.id for _ in range(2))
    rig.advance(5)
    with rig.database.connection as db:
        db.execute(damage, (bad,))
    before = vars(checkpoints.load(db)[0])
    rig = rig.crashed()
    assert (bad in rig.directory.rooms, good in rig.directory.rooms) == (False, True)
    rig.advance(5)
    rig = rig.restarted()
    assert waiting_rooms(rig) == [bad]
    assert vars(checkpoints.load(rig.database.connection)[0]) == before | {"waiting": True}
    assert sum(f"Room {bad} cannot be loaded, and its checkpoint waits" in x for x in log) == 2


def test_a_match_comes_back_rated_once_its_game_is_mended(rig):
    players = duel(rig)
    with broken(Toy):
        rig = rig.restarted()
        assert rig.log_in(players[0]).last(Welcome).room == 0
        rig.advance(100)
    rig = rig.restarted()
    ada, *_ = [rig.log_in(player) for player in players]
    rig.advance(3.1)
    assert (ada.last(Entered), ada.do(Do("win"))) == (players[0].last(Entered), "")
    assert (len(ada.last(Finished).ratings), waiting_rooms(rig)) == (4, [])


@pytest.mark.parametrize("newer_waits_too", [False, True])
def test_the_newer_seat_wins_and_the_older_match_is_unrated(rig, newer_waits_too):
    ada, bo, cy, _ = duel(rig)
    with broken(Toy):
        rig = rig.restarted()
    stadium = rig.standing("stadium").charter.id  # Newer, though its id is lower.
    for player in (ada, bo):
        assert rig.log_in(player).do(Join(stadium)) == ""
    if newer_waits_too:
        with broken(Toy), broken(Plaza):
            rig = rig.restarted()
    rig = rig.restarted()
    assert rig.log_in(ada).last(Entered).game == "plaza"
    cy = rig.log_in(cy)
    rig.advance(1)
    assert [seat.name for seat in room_of(rig, cy).people] == ["Cy", "Di"]
    assert (cy.last(Stakes).rated, rig.stored()) == (False, [])


def test_a_standing_rooms_checkpoint_moves_aside_and_lasts_until_its_people_leave(rig):
    ada = rig.guest("Ada", rig.standing("stadium"))
    stadium = ada.last(Entered).room
    with broken(Plaza):
        rig = rig.restarted()
    rig.guest("Bo", rig.standing("stadium"))
    (moved,) = waiting_rooms(rig)
    rig = rig.restarted()
    assert [seat.name for seat in rig.directory.rooms[stadium].people] == ["Bo"]
    ada = rig.log_in(ada)
    assert ada.last(Entered).room == moved != stadium
    ada.do(Leave())
    rig.advance(61)
    assert len(rig.directory.rooms) == STANDING_ROOMS


def test_a_built_room_that_nobody_visited_comes_back_with_its_last_edit(rig):
    den = build(ada := rig.guest("Ada"))
    ada.do(place_ball())
    rig.advance(0.2)
    with broken(Plaza):
        rig = rig.crashed()
    rig = rig.restarted()
    assert (rig.log_in(ada).last(Entered).room, balls_in(rig, den)) == (den, 1)


def test_a_stale_checkpoint_does_not_undo_a_built_rooms_newer_edits(rig):
    den = build(ada := rig.guest("Ada"))
    bo = rig.guest("Bo", rig.directory.rooms[den])
    with broken(Plaza):
        rig = rig.restarted()
    again = rig.log_in(ada)
    assert again.do(Join(den), place_ball()) == ""
    unload(rig, den, again)
    rig = rig.restarted()
    copy = rig.log_in(bo).last(Entered).room
    assert rig.guest("Cy").do(Join(copy)) == "no_room"
    assert rig.log_in(ada).do(place_ball(), Join(den)) == "no_rights"
    assert (balls_in(rig, copy), balls_in(rig, den)) == (0, 1)


PLUGIN = """
from tests.toy import Toy

toy = Toy()
"""


def test_a_plugin_that_fails_at_import_costs_nothing_and_its_checkpoints_can_be_discarded(
    tmp_path, monkeypatch, request
):
    (plugins := tmp_path / "twisted/plugins").mkdir(parents=True)
    (plugins / "gamed_toy.py").write_text("from inner import toy")
    (code := tmp_path / "inner.py").write_text(PLUGIN)
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path}:{request.config.rootpath}")

    def ctl(*words):
        return gamedctl("--data", daemon.remote.data, *words)

    def restart_with(text):
        daemon.stop()
        code.write_text(text)
        daemon.start()

    with Spawned(tmp_path, "[games.toy]") as daemon:
        kept, dropped = (int(ctl("open", "toy", "--bots", 2).stdout) for _ in range(2))
        live = int(ctl("open", "plaza", "--bots", 2).stdout)
        restart_with("raise RuntimeError('half installed')")
        assert "The plugin of toy did not load" in daemon.log.read_text()
        listed = json.loads(ctl("checkpoints", "list", "--json").stdout)
        assert [(row["room"], row["game"]) for row in listed] == [(kept, "toy"), (dropped, "toy")]
        assert "There is no game 'toy'" in listed[0]["cause"]
        assert "is waiting" in ctl("checkpoints", "discard", live).stderr
        assert "either ROOM or --all" in ctl("checkpoints", "discard").stderr
        assert ctl("checkpoints", "discard", dropped).stdout == "Checkpoints discarded: 1.\n"
        restart_with(PLUGIN)
        assert [room["id"] for room in daemon.remote.ask("rooms") if room["game"] == "toy"] == [
            kept
        ]
        assert ctl("checkpoints", "list").stdout == "No checkpoint is waiting.\n"


def test_discarding_all_leaves_the_live_rooms(rig):
    live, *_ = rig.open("plaza", bots=1), rig.open(bots=1), rig.open(bots=1)
    with broken(Toy):
        rig = rig.restarted()
    with rig.database.connection as db:
        assert waiting.discard(db, None) == 2
    assert [checkpoint.room for checkpoint in checkpoints.load(db)] == [live.charter.id]
