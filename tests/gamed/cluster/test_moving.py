"""A room goes to another node, and that is no crash."""

from itertools import pairwise

import pytest
from twisted.internet.defer import ensureDeferred

from gamed.games.endgame.messages import Frame
from gamed.rooms.access import DEMOLISHED
from protocols import recording
from protocols.messages import Entered, Finished, Goodbye, Join, Left, Paused, Roster, Stakes
from protocols.refusal import Refusal
from protocols.routes import Outage, Reroute
from storage import built, recordings
from tests.gamed.builders import build, place_ball
from tests.gamed.cluster.rig import GAMES, Cluster
from tests.gamed.cluster.scene import commands, duel, stored, team_duel
from tests.rig import EVERY_MATCH_COUNTS
from tests.toy import Do, Step, Toy


def placement_of(cluster):
    return cluster.coordinator.core.run.coordinator.rooms.opener


def begin_move(cluster, room, node):
    moving = ensureDeferred(placement_of(cluster).move(room, node, lambda: None))
    while cluster.hosts_of(room):
        cluster.advance(0.001)
    return moving


@pytest.mark.parametrize("game", ["plaza", "fencing", "endgame"])
def test_a_rated_match_goes_on_from_where_it_was_with_no_wait_and_nobody_away(tmp_path, game):
    cluster = Cluster(tmp_path, "ab", EVERY_MATCH_COUNTS, [game])
    room, ada, *_ = team_duel(cluster, "a", game)
    seconds, frames = cluster.room(room).table.now, len(ada.all(Frame))
    cluster["a"].command("move", room=room, node="b")
    assert cluster["b"].rooms[room].table.now == pytest.approx(seconds, abs=0.1)
    cluster.advance(1)
    away = [occupant for occupant in ada.last(Roster).occupants if occupant.away]
    assert (ada.all(Paused), ada.all(Left), away, ada.last(Stakes).rated) == ([], [], [], True)
    assert len(ada.all(Frame)) - frames >= 19 * (game == "endgame")


@pytest.mark.parametrize("at", ["aa", "bb", "cc", "ab"])
def test_moves_arrive_once_and_in_order_however_the_room_goes_about(cluster, at):
    room, ada, _ = duel(cluster, "a", at)
    heard, sent = [], []
    for node in "bcabac":
        old = cluster.room(room)
        moving = ensureDeferred(placement_of(cluster).move(room, node, lambda: None))
        while not moving.called or len(sent) % 5:
            sent.append(str(len(sent)))
            ada.post(Do(sent[-1]))
            cluster.advance(0.02)
        cluster.result_of(moving)
        heard += commands(old)
    cluster.advance(0.2)
    assert heard + commands(cluster.room(room)) == sent
    assert (len(ada.all(Entered)), ada.all(Outage)) == (1, [])


def test_comings_and_goings_meanwhile_count_and_the_replay_is_whole(cluster):
    room, ada, bo = duel(cluster, "a")
    ed, seconds = cluster["c"].guest("Ed"), cluster.room(room).table.now
    moving = begin_move(cluster, room, "b")
    ed.post(Join(room, spectate=True))
    bo.hang_up()
    cluster.result_of(moving)
    cluster.advance(1)
    assert ("drop", "Bo") in cluster.room(room).logic.heard
    ada.do(Do("win"))
    cluster.until(lambda: ed.all(Finished))
    (match,) = stored(cluster)
    times = [e.milliseconds for e in recording.read(recordings.read(cluster.db, match.id, 0, 9999))]
    assert (match.rated, times[0], times[-1] > 1000 * seconds) == (True, 0, True)
    assert max(b - a for a, b in pairwise(times)) <= 500


def test_a_result_that_was_not_yet_stored_is_stored_once_and_told(cluster):
    room, ada, _ = duel(cluster, "b")
    ada.post(Do("win"))
    run = cluster["c"].core.run.mesh.lease.run
    cluster.result_of(cluster["b"].core.run.host.departures.move(room, run))
    cluster.advance(1)
    assert [ada.last(Finished).match] == [match.id for match in stored(cluster)]


def test_a_room_that_the_target_cannot_read_stays_where_it_was(cluster):
    room, ada, _ = duel(cluster, "a")
    cluster["b"].core.games["toy"].restore = None
    with pytest.raises(Refusal, match="could not take"):
        cluster["c"].command("move", room=room, node="b")
    cluster.advance(1)
    assert (ada.do(Do("on")), commands(cluster["a"].rooms[room])) == ("", ["on"])
    assert (ada.all(Paused), ada.last(Stakes).rated) == ([], True)


def test_a_move_that_cannot_be_is_refused_with_its_cause(cluster):
    room = cluster.open("a")
    cluster.start("d", {"plaza": GAMES["plaza"]()})
    for number, node, cause in [(room, "z", "no node"), (9999, "b", "no room"), (room, "d", "toy")]:
        with pytest.raises(Refusal, match=cause):
            cluster["b"].command("move", room=number, node=node)


@pytest.mark.parametrize("victim", ["b", "c"])
def test_a_kill_of_either_end_in_between_is_an_ordinary_crash(cluster, victim):
    room, ada, _ = duel(cluster, "b", at="aa")
    begin_move(cluster, room, "c").addErrback(lambda failure: failure.trap(Refusal))
    cluster[victim].kill()
    cluster.advance(10)
    steps = len(ada.all(Step))
    assert (ada.do(Do("win")), steps > 8) == ("", True)
    cluster.advance(1)
    assert [match.rated for match in stored(cluster)] == [True]


def test_a_built_room_keeps_its_edits_and_closes_if_it_is_demolished_meanwhile(tmp_path):
    cluster = Cluster(tmp_path, "ab", games=["plaza"])
    room = build(ada := cluster["a"].guest("Ada"))
    cluster["a"].command("move", room=room, node="a")
    ada.do(place_ball())
    cluster["a"].command("move", room=room, node="b")
    assert (ada.do(place_ball(4)), repr(cluster.room(room).logic.blueprint()).count("ball")) == (
        "",
        2,
    )
    moving = begin_move(cluster, room, "a").addErrback(lambda failure: failure.trap(Refusal))
    built.delete(cluster.db, room, None)
    cluster.result_of(moving)
    cluster.advance(1)
    assert (cluster.hosts_of(room), ada.last(Left).reason) == ([], DEMOLISHED[0])


def test_a_rolling_restart_ends_no_match_and_no_login(cluster):
    room, ada, bo = duel(cluster, "a", at="ab", transport="websocket")
    players = [ada, bo]
    for name, refuge in ("ab", "bc", "ca"):
        cluster[name].stop()
        players = [cluster[refuge].resume(one) if one.all(Goodbye) else one for one in players]
        cluster.start(name)
        assert not any(one.all(Paused) or one.all(Left) for one in players)
    assert (ada.all(Reroute) != [], players[0].do(Do("win"))) == (True, "")
    cluster.advance(1)
    assert [(match.room, match.rated) for match in stored(cluster)] == [(room, True)]


def test_when_every_node_stops_at_once_the_rooms_are_kept(cluster):
    room, ada, _ = duel(cluster, "b")
    for node in cluster.nodes.values():
        node.shut_down()
    cluster.until(lambda: all(node.stopping.called for node in cluster.nodes.values()))
    cluster.nodes.clear()
    again = cluster.start("c", {"toy": Toy()}).resume(ada)
    assert (again.last(Entered).room, again.last(Paused).missing) == (room, ["Bo"])


def test_a_slow_game_does_not_wait_a_whole_period_for_its_first_tick_after_a_move(cluster):
    room, ada, _ = duel(cluster, "a")
    for node in "bcabcabc":
        cluster.advance(cluster.random.uniform(0, Toy.tick_seconds))
        cluster["a"].command("move", room=room, node=node)
        cluster.advance(0.02)
        assert (cluster.room(room).logic.ticks, ada.last(Step).ticks) == (1, 1)
