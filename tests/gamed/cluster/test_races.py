"""Unlucky orders of events, each of which once did harm."""

from weakref import ref

from twisted.internet.defer import ensureDeferred

from gamed.cluster.host.routes import Routes
from gamed.rooms.seams import Arrival
from protocols.messages import Goodbye, Hello, Join, Leave, Refused, Resumed, Welcome
from protocols.refusal import Refusal
from protocols.vocabulary import Packet
from storage import nodes, owners
from storage.logins import SetLogin
from tests.gamed.cluster.scene import commands, duel
from tests.toy import Do


def run_of(node):
    return node.core.run.mesh.lease.run


def send_off(node, room, target):
    """Returns once the room has stopped there."""
    moving = ensureDeferred(node.core.run.host.departures.move(room, run_of(target)))
    moving.addErrback(lambda failure: failure.trap(Refusal))
    while room in node.rooms:
        node.cluster.advance(0.001)


def test_a_rooms_last_summary_from_one_node_goes_ahead_of_its_first_from_the_next(cluster):
    room, ada, _ = duel(cluster, "b")
    cluster["b"].muffled = True
    ada.hang_up()
    send_off(cluster["b"], room, cluster["c"])
    cluster.advance(1)
    cluster["b"].muffled = False
    cluster.advance(1)
    assert [each["node"] for each in cluster["a"].command("rooms")] == ["c"]


def test_a_room_that_is_back_before_the_answer_to_its_transfer_counts_as_open(cluster):
    room, _, _ = duel(cluster, "b")
    nodes.begin_leaving(cluster.db, run_of(cluster["c"]))
    send_off(cluster["b"], room, cluster["c"])
    cluster.loses_answer = lambda: owners.arriving(cluster.db)
    cluster.until(lambda: cluster["b"].core.run.host.storage.writes.fault)
    del cluster.loses_answer
    cluster["b"].core.run.mesh.lease.hurry()
    cluster.advance(2)
    assert owners.find(cluster.db, [room]) == {room: run_of(cluster["b"])}


def test_old_word_of_where_a_room_is_makes_no_circle(cluster):
    room, _, bo = duel(cluster, "a", at="ab")
    for node in "bc":
        cluster["a"].command("move", room=room, node=node)
    for node, said in ("ab", "ba"):
        cluster[node].core.run.host.routes.to(room, run_of(cluster[said]))
    cluster.advance(0.5)
    assert (bo.do(Do("on")), commands(cluster.room(room))) == ("", ["on"])


def test_a_visit_whose_end_was_lost_on_the_rooms_trail_is_dropped(cluster):
    room, _, bo = duel(cluster, "b", at="ac")
    cluster["c"].core.run.mesh.calls.withdraw(Routes)  # So it never hears of the move.
    cluster["a"].command("move", room=room, node="a")
    cluster["b"].kill()
    assert bo.do(Leave()) == ""
    cluster.until(lambda: len(cluster.room(room).audience) == 1)


def test_a_visit_that_begins_after_its_run_has_ended_is_dropped(cluster):
    room, _, _ = duel(cluster, "a")
    host = cluster["a"].core.run
    member = next(one for one in cluster.room(room).audience if one.entrant.name == "Ada")
    cluster["b"].kill()
    cluster.until(lambda: len(cluster.room(room).audience) == 1)
    late = Arrival(member.visit, member.entrant, "", False), host.mesh.viewers.find(member.visit)
    cluster.result_of(host.host.rooms.directory.handle(room).enter(*late))
    cluster.until(lambda: len(cluster.room(room).audience) == 1)


def test_a_visit_that_was_refused_for_a_lost_answer_never_begins(cluster):
    room, ed = cluster.open("c"), cluster["b"].guest("Ed")
    cluster["c"].muffled = True
    ed.do(Join(room))
    (member,) = cluster.room(room).audience
    visit = cluster["b"].core.run.mesh.viewers.find(member.visit)
    cluster.until(lambda: ed.all(Refused))
    visit.send(Packet(Resumed()))  # As the room does, if its end of the link is back first.
    assert ed.all(Resumed) == []


def test_the_lobby_keeps_one_route_to_a_room(cluster):
    """A new one at each summary would let later calls overtake earlier ones in a move."""
    room, routes = cluster.open("b"), cluster["a"].core.run.host.routes
    route = ref(routes.get(room))
    cluster["b"].guest("Ada", room)
    assert routes.get(room) is route()


def test_a_run_that_has_been_ousted_lets_nobody_in(cluster):
    node = cluster["a"]
    ada = node.guest("Ada")
    node.stalled = True  # So it takes a while to leave.
    node.core.run.mesh.lease.lose()
    late = node.connect()
    late.do(Hello(token=ada.welcome.token))
    assert (late.all(Welcome), late.last(Goodbye).reason) == ([], "stopping")


def test_a_node_that_is_fenced_off_as_it_hands_over_still_stops(cluster):
    cluster.advance(5)
    room, _, _ = duel(cluster, "b", at="ac")
    node = cluster["b"]
    node.shut_down()
    while room in node.rooms:
        cluster.advance(0.001)
    node.on_database = False
    cluster.until(lambda: cluster.hosts_of(room))
    cluster.until(lambda: node.stopping.called, seconds=5)


def test_a_stopped_node_seeks_no_room(cluster):
    room, _, _ = duel(cluster, "a")
    node = cluster["b"]
    routes = node.core.run.host.routes
    route = routes.get(room)
    node.shut_down()
    cluster.until(lambda: node.stopping.called)
    routes.seek(route)
    cluster.advance(10)
    assert node.clock.getDelayedCalls() == []


def test_a_node_can_stop_while_its_coordinator_gives_up_starting(cluster):
    cluster["b"].stop()
    cluster["a"].shut_down()
    node = cluster["c"]
    cluster.until(lambda: node.core.run.coordinator)
    node.core.run.coordinator.storage.writes.put(SetLogin(1, b"", b""))
    node.on_database = False
    cluster.advance(0.2)
    node.shut_down()
    cluster.advance(3)
    node.on_database = True
    cluster.result_of(node.stopping)
