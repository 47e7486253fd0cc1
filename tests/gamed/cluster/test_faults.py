"""Nodes die, freeze and are cut off, and either server goes away."""

import pytest

from protocols.chat import ChatLines, FollowChat, Post
from protocols.lobby import Block, Seek, Situation, Tell, Told
from protocols.messages import Entered, Finished, Goodbye, Join, Left, Open, Paused, Resumed, Stakes
from protocols.refusal import Refusal
from protocols.routes import NO_OUTAGE, Outage
from tests.gamed.cluster.rig import Cluster
from tests.gamed.cluster.scene import duel, stored
from tests.toy import Do, Step, Toy


def runs(cluster):
    return dict(cluster.db.execute("SELECT name, run FROM nodes"))


def is_ticking(cluster, player):
    steps = len(player.all(Step))
    cluster.advance(1)
    return len(player.all(Step)) - steps >= 3


def ends_once(cluster, winner, other):
    assert winner.do(Do("win")) == ""
    cluster.until(lambda: other.all(Finished))
    assert [match.rated for match in stored(cluster)] == [True]


@pytest.mark.parametrize(("victim", "at"), [("b", "ac"), ("a", "bc")])
def test_a_killed_nodes_match_runs_elsewhere_and_its_players_need_do_nothing(cluster, victim, at):
    cluster.advance(5)
    room, ada, bo = duel(cluster, victim, at)
    cluster[victim].kill()
    assert cluster.until(lambda: ada.all(Resumed)) < 9
    assert (ada.last(Entered).room, ada.last(Stakes).rated, ada.all(Left)) == (room, True, [])
    assert ada.all(Outage)[-1:] in ([], [NO_OUTAGE])  # It may be back before the banner is due.
    ends_once(cluster, ada, bo)


@pytest.mark.parametrize(("victim", "at"), [("b", "ac"), ("a", "bc")])
def test_they_see_a_banner_for_as_long_as_their_room_is_gone(cluster, victim, at):
    _, ada, _ = duel(cluster, victim, at)
    cluster[victim].kill()
    cluster.database_up = False
    cluster.advance(5)
    assert ada.last(Outage).room
    cluster.database_up = True
    cluster.until(lambda: ada.all(Resumed))
    assert ada.last(Outage) == NO_OUTAGE


@pytest.mark.parametrize("victim", ["a", "b"])
def test_those_who_were_connected_to_it_come_back_by_token_at_once(cluster, victim):
    room, ada, bo = duel(cluster, victim, at=victim * 2)
    cluster[victim].kill()
    ada, bo = cluster["c"].resume(ada), cluster["c"].resume(bo)
    cluster.until(lambda: ada.all(Resumed))
    assert (ada.welcome.room, ada.all(Left)) == (room, [])
    ends_once(cluster, ada, bo)


def test_a_dead_nodes_players_are_away_in_the_rooms_of_the_others(cluster):
    room, _, _ = duel(cluster, "a")
    cluster["b"].kill()
    cluster.until(lambda: ("drop", "Ada") in cluster.room(room).logic.heard)


def test_a_new_coordinator_has_the_teams_and_what_each_connection_follows(cluster):
    ada, bo = cluster["b"].guest("Ada"), cluster["c"].guest("Bo")
    assert ada.do(Seek("toy"), FollowChat("lobby")) + bo.do(FollowChat("lobby")) == ""
    cluster["a"].kill()
    cluster.until(lambda: ada.all(Outage))
    bo.post(Post("lobby", "Anyone?"))
    cluster.until(lambda: ada.last(Outage) == NO_OUTAGE)
    cluster.advance(1)
    assert (ada.last(ChatLines).lines[-1].text, bool(ada.last(Situation).team)) == ("Anyone?", True)


def test_a_match_needs_no_coordinator_and_the_next_one_hears_its_result(cluster):
    _, ada, bo = duel(cluster, "b")
    cluster["a"].kill()
    assert is_ticking(cluster, bo)
    ends_once(cluster, ada, bo)
    cluster.until(lambda: bo.all(Outage) and bo.last(Outage) == NO_OUTAGE)
    online = cluster.coordinator.core.run.coordinator.people.players.online
    assert online[ada.welcome.player].points("toy") > online[bo.welcome.player].points("toy")


@pytest.mark.parametrize("fault", ["frozen", "on_database", "on_bus"])
@pytest.mark.parametrize("victim", ["a", "b"])
def test_a_node_that_has_lost_its_place_writes_nothing_and_joins_again(cluster, victim, fault):
    room, ada, bo = duel(cluster, victim, at=victim + "c")
    node, old = cluster[victim], cluster.room(room)
    setattr(node, fault, fault == "frozen")
    cluster.until(lambda: [host for host in cluster.hosts_of(room) if host is not node])
    setattr(node, fault, fault != "frozen")
    if not old.closed:
        ada.post(Do("win"))
    cluster.until(lambda: ada.all(Goodbye))
    assert (ada.last(Goodbye).reason, ada.all(Finished), stored(cluster)) == ("stopping", [], [])
    cluster.until(lambda: node.core.run.status.ready)
    ada = node.resume(ada)
    cluster.until(lambda: ada.all(Resumed))
    ends_once(cluster, bo, ada)


def test_without_the_bus_direct_players_play_on_and_the_rest_lose_nothing(cluster):
    _, ada, bo = duel(cluster, "b")
    before, cluster.bus_up = runs(cluster), False
    cluster.advance(90)
    assert (is_ticking(cluster, ada), is_ticking(cluster, bo)) == (True, False)
    assert (ada.last(Outage), bo.last(Outage)) == (Outage(True, False), Outage(True, True))
    ada.post(Tell("Bo", "Hello?"))
    cluster.advance(2)
    cluster.bus_up = True
    cluster.advance(3)
    assert (ada.last(Outage), bo.last(Outage), runs(cluster)) == (NO_OUTAGE, NO_OUTAGE, before)
    assert (ada.do(Tell("Bo", "Back")), [told.text for told in bo.all(Told)]) == ("", ["Back"])
    assert (bo.all(Paused), bo.all(Goodbye), is_ticking(cluster, bo)) == ([], [], True)
    ends_once(cluster, bo, ada)


def test_a_visit_that_ends_unheard_is_dropped_once_the_link_is_back(cluster):
    room, _, bo = duel(cluster, "b")
    cluster.bus_up = False
    bo.hang_up()
    cluster.advance(5)
    cluster.bus_up = True
    cluster.until(lambda: ("drop", "Bo") in cluster.room(room).logic.heard, seconds=3)


def test_without_the_database_all_play_on_and_nothing_changes_owner(cluster):
    room, ada, bo = duel(cluster, "a")
    before, cluster.database_up = runs(cluster), False
    cluster.advance(60)
    assert (is_ticking(cluster, bo), ada.do(Do("win")), ada.all(Finished)) == (True, "", [])
    cluster["b"].on_database, cluster.database_up = False, True  # It is the last to notice.
    cluster.advance(3)
    cluster["b"].on_database = True
    cluster.advance(10)
    assert (runs(cluster), cluster.hosts_of(room)) == (before, [cluster["a"]])
    assert [match.id for match in stored(cluster)] == [ada.last(Finished).match]


def test_a_name_in_use_is_refused_and_a_dead_nodes_is_not(cluster):
    with pytest.raises(Refusal, match="called b is already running"):
        cluster.start("b")
    del cluster.nodes["b again"]
    room, _, _ = duel(cluster, "b")
    for node in list(cluster.nodes.values()):
        node.kill()
    cluster.start("b")
    cluster.until(lambda: cluster.hosts_of(room))


def test_a_checkpoint_that_none_can_read_waits_for_a_newer_node(tmp_path):
    class NewerToy(Toy):
        state_version = 2

    cluster = Cluster(tmp_path, "ab")
    cluster.start("c", {"toy": NewerToy()})
    room = cluster.result_of(cluster["c"].core.run.host.rooms.opener.open("toy", {}))
    cluster.advance(1)
    cluster["c"].kill()
    cluster.until(lambda: cluster["a"].command("checkpoints"))
    cluster.advance(1)
    assert cluster["b"].command("rooms") == []
    cluster.start("d", {"toy": NewerToy()})
    cluster.advance(1)
    assert (cluster.hosts_of(room), cluster["a"].command("checkpoints")) == ([cluster["d"]], [])


def test_a_node_that_has_given_up_its_rooms_does_not_say_that_they_have_closed(cluster):
    room, ada, _ = duel(cluster, "b", at="cc")
    cluster["b"].core.run.host.stop()  # Its links last until its database answers.
    again = cluster["a"].resume(ada)
    cluster["b"].kill()
    cluster.until(lambda: again.all(Resumed) or again.all(Left))
    assert (again.all(Left), again.last(Entered).room) == ([], room)


def test_nobody_forfeits_a_match_that_waited_by_playing_another_meanwhile(cluster, monkeypatch):
    room, ada, _ = duel(cluster, "b", at="aa")
    cluster.advance(30)
    with monkeypatch.context() as broken:
        broken.delattr("gamed.persistence.recovery.read")
        cluster["b"].kill()
        cluster.until(lambda: cluster["a"].command("checkpoints"))
    cluster.advance(1)
    assert ada.do(Join(cluster.open("a"))) == ""
    cluster.start("d")
    cluster.advance(2)
    assert (stored(cluster), cluster.room(room).match.rated) == ([], False)


def test_a_spectator_who_is_blocked_while_cut_off_does_not_come_back(cluster):
    ada = cluster["a"].guest("Ada")
    assert ada.do(Open("toy", [])) == ""
    cluster["a"].command("move", room=(room := ada.last(Entered).room), node="a")
    bo = cluster["b"].guest("Bo", room, spectate=True)
    cluster.bus_up = False
    cluster.advance(5)
    assert ada.do(Block("Bo")) == ""
    cluster.bus_up = True
    cluster.advance(5)
    assert (len(cluster.room(room).audience), bo.last(Left).reason) == (1, "put_out")
