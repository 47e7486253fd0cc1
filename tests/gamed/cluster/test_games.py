"""What knows nothing of nodes works on them: a game from outside, a dialect, and a built room."""

from pathlib import Path

from protocols.accounts import Rename
from protocols.building import Arrange, Befriend, Deed, Entry, Trust
from protocols.lobby import Queue, Rematch
from protocols.matches import Resign
from protocols.messages import Entered, Finished, Join, Left, Said, Say
from tests.gamed.builders import build
from tests.gamed.cluster import rig
from tests.gamed.cluster.rig import Cluster
from tests.gamed.cluster.scene import stored
from tests.gamed.games.plaza.habbo import Habbo, body
from tests.rig import EVERY_MATCH_COUNTS

EXAMPLE = Path(__file__).parents[3] / "examples/fourfall"


def move_away(cluster, room):
    (host,) = cluster.hosts_of(room)
    host.command("move", room=room, node=next(name for name in cluster.nodes if name != host.name))


def test_the_example_game_is_queued_for_moved_resigned_and_played_again(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLE)
    from fourfall.game import Fourfall
    from fourfall.messages import Drop, Phase, View

    monkeypatch.setitem(rig.GAMES, "fourfall", Fourfall)
    cluster = Cluster(tmp_path, "ab", EVERY_MATCH_COUNTS, games=["fourfall"])
    ada, bo = cluster["a"].guest("Ada"), cluster["b"].guest("Bo")
    assert ada.do(Queue("fourfall")) + bo.do(Queue("fourfall")) == ""
    cluster.until(lambda: ada.all(View) and ada.last(View).phase == Phase.PLAYING)
    ada.do(Drop(0)), bo.do(Drop(1))
    board = ada.last(View).board
    move_away(cluster, room := ada.last(Entered).room)
    assert (bo.do(Resign(room)), any(board), bo.last(View).board) == ("", True, board)
    assert [ada.last(Finished).match] == [match.id for match in stored(cluster) if match.rated]
    assert ada.do(Rematch()) + bo.do(Rematch()) == ""
    cluster.until(lambda: not any(bo.last(View).board))


def test_a_habbo_client_stays_in_a_room_that_moves(tmp_path):
    cluster = Cluster(tmp_path, "ab", 'habbo = "tcp:0"', games=["plaza"])
    room = build(bo := cluster["a"].guest("Bo"))
    ticket = cluster.result_of(cluster["a"].core.run.coordinator.people.accounts.ticket_for("Ada"))
    ada = Habbo(cluster["b"]).send(4000, "NITRO-1-6-6", "HTML5", 2, 1).send(2419, ticket, 0)
    ada.wait(0.5).send(2312, room, "").wait(0.5).send(2300).wait(0.5)
    move_away(cluster, room)
    ada.send(1314, "Hello", 0, 0).wait(0.5).take()
    assert (bo.last(Said).text, bo.do(Say("Welcome"))) == ("Hello", "")
    assert any(body("Welcome") in data for _, data in ada.take().all)


def test_an_owner_rules_a_built_room_after_its_move_and_a_new_coordinator(tmp_path):
    cluster = Cluster(tmp_path, "abc", games=["plaza"])
    ada, bo = cluster["b"].guest("Ada"), cluster["c"].guest("Bo")
    room = build(ada)
    assert ada.do(Arrange("Den", Entry.FRIENDS)) + bo.do(Join(room)) == "no_room"
    for node in "bc":
        cluster["a"].command("move", room=room, node=node)
    cluster["a"].stop()
    cluster.advance(2)
    assert ada.do(Befriend("Bo", Trust.GUEST)) + bo.do(Join(room)) + ada.do(Rename("Zed")) == ""
    assert bo.last(Deed).owner == "Zed"
    assert (ada.do(Befriend("Bo", Trust.NONE)), bo.last(Left).reason) == ("", "friends_only")
