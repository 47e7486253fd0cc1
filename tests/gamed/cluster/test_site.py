"""Players on different nodes share one site."""

import pytest

from protocols.building import Demolish
from protocols.chat import ChatLines, FollowChat, Post
from protocols.lobby import Block, BrowsePeople, People, Queue, Tell, Told
from protocols.messages import (
    DeleteAccount,
    Entered,
    Finished,
    Goodbye,
    Hello,
    Join,
    Leave,
    Left,
    Open,
    Rooms,
    Said,
    Say,
)
from protocols.refusal import Refusal
from protocols.routes import Reroute
from tests.gamed.builders import build, place_ball
from tests.gamed.cluster.rig import Cluster
from tests.gamed.cluster.scene import commands, duel, stored
from tests.rig import STANDING_ROOMS
from tests.toy import Do, Step, View


def test_players_on_other_nodes_are_listed_told_and_heard(cluster):
    ada, bo = cluster["b"].guest("Ada"), cluster["c"].guest("Bo")
    assert ada.do(BrowsePeople(), Tell("Bo", "Hello"), FollowChat("lobby")) == ""
    assert bo.do(FollowChat("lobby"), Post("lobby", "Anyone?")) == ""
    cluster.advance(1)
    assert sorted(one.name for one in ada.last(People).people) == ["Ada", "Bo"]
    assert (bo.last(Told).text, ada.last(ChatLines).lines[-1].text) == ("Hello", "Anyone?")


def test_a_queue_pairs_them_and_their_match_is_played_by_relay_and_rated(cluster):
    players = ada, bo = cluster["b"].guest("Ada"), cluster["c"].guest("Bo")
    for player in players:
        assert player.do(Queue("toy")) == ""
    cluster.until(lambda: ada.all(Step) and bo.all(Step))
    assert (ada.last(View).secret, ada.do(Do("refuse"))) == ("secret of Ada", "no")
    bo.do(Do("win"))
    cluster.until(lambda: ada.all(Finished))
    points = {row.name: row.rating for row in ada.last(Finished).ratings}
    online = cluster["a"].core.run.coordinator.people.players.online.values()
    assert points == {player.name: player.points("toy") for player in online}
    assert points["Bo"] > points["Ada"]


def test_new_rooms_are_spread_and_any_node_lists_them_all(cluster):
    for _ in range(6):
        cluster["c"].command("open", game="toy", options={}, bots=0)
    cluster.advance(1)
    listed = cluster["b"].command("rooms")
    assert sorted(room["node"] for room in listed) == [*"aabbcc"]
    nodes = cluster["c"].command("nodes")
    assert [(n["name"], n["coordinator"], n["rooms"]) for n in nodes] == [
        ("a", True, 2),
        ("b", False, 2),
        ("c", False, 2),
    ]
    assert len(cluster["b"].guest("Ada").last(Rooms).rooms) == 6
    assert len(cluster.result_of(cluster["c"].core.api.rooms())) == 6
    assert cluster["c"].command("status")["rooms"] == 6


def test_a_players_allowance_of_rooms_is_the_whole_sites(cluster):
    ada, most = cluster["b"].guest("Ada"), cluster["b"].settings.limits.rooms_per_player
    answers = [ada.do(Open("toy", [])) for _ in range(most + 1)]
    assert answers == [""] * most + ["rooms_per_player"]


def test_a_rooms_chat_heeds_blocks(cluster):
    room = cluster.open("a")
    ada, bo = cluster["b"].guest("Ada", room), cluster["c"].guest("Bo", room)
    cy = cluster["b"].guest("Cy", room)
    assert cy.do(Block("Ada", True)) + ada.do(Say("Hello")) == ""
    assert [len(one.all(Said)) for one in (ada, bo, cy)] == [1, 1, 0]


def test_the_newest_login_wins_and_takes_the_seat(cluster):
    room, ada, _ = duel(cluster, on="a")
    again = cluster["c"].greet(Hello(key=ada.welcome.key))
    assert (ada.last(Goodbye).reason, again.last(Entered).room) == ("replaced", room)
    assert (again.do(Do("on")), commands(cluster.room(room))) == ("", ["on"])


def test_a_ban_closes_the_connection_and_frees_the_seat_wherever_they_are(cluster):
    ada = cluster["b"].guest("Ada", room := cluster.open("c"))
    cluster["c"].command("ban", target="Ada")
    cluster.advance(0.2)
    assert (ada.last(Goodbye).reason, cluster.room(room).people) == ("banned", [])


def test_a_mute_holds_in_the_rooms_of_every_node(cluster):
    ada = cluster["b"].guest("Ada", room := cluster.open("c"))
    upload = cluster["b"].core.api.upload
    cluster.result_of(upload(ada.welcome.token, room, "file", b"\xff\x00"))
    assert cluster.room(room).logic.heard[-1] == ("upload", "Ada", "file", b"\xff\x00")
    cluster["a"].command("mute", name="Ada")
    with pytest.raises(Refusal, match="muted"):
        cluster.result_of(upload(ada.welcome.token, room, "file", b""))


def test_any_node_knows_at_once_whether_a_token_is_the_clusters(cluster):
    token, api = cluster["b"].guest("Ada").welcome.token, cluster["c"].core.api
    assert api.admit_upload(token) > 0
    for forged in ("", "1.x", "9" + token, token[:-1] + "é"):
        with pytest.raises(Refusal, match="ended"):
            api.admit_upload(forged)


def test_a_deleted_name_leaves_a_room_on_another_node(cluster):
    room, ada, _ = duel(cluster, on="c")
    assert ada.do(DeleteAccount()) == "deleted"
    cluster.advance(15)
    assert "Ada" not in repr([stored(cluster), cluster.room(room).match.result])
    assert cluster.db.execute("SELECT * FROM deletions").fetchall() == []


def test_a_result_that_is_stored_long_after_a_deletion_loses_the_name_too(cluster):
    room = cluster.open("c")
    ada, bo, _ = (cluster["b"].guest(name, room) for name in ("Ada", "Bo", "Cy"))
    assert bo.do(Do("begin")) + ada.do(DeleteAccount()) == "deleted"
    cluster.advance(15)
    bo.do(Do("finish"))
    cluster.advance(1)
    assert len(stored(cluster)) == 1
    assert sorted(cluster.db.execute("SELECT name FROM appearances")) == [("Bo",), ("Cy",)]


def test_a_viewer_who_falls_behind_misses_frames_and_then_gets_the_view(cluster):
    ada = cluster["b"].guest("Ada", cluster.open("c"))
    ada.producer.pauseProducing()
    cluster.advance(1)
    steps, views = len(ada.all(Step)), len(ada.all(View))
    cluster.advance(2)
    assert len(ada.all(Step)) == steps
    ada.producer.resumeProducing()
    cluster.advance(1)
    assert (len(ada.all(View)), len(ada.all(Step)) > steps) == (views + 1, True)


def test_a_websocket_is_told_of_its_rooms_node_and_goes_there_with_nothing_lost(cluster):
    room, ada, bo = duel(cluster, on="a", transport="websocket")
    assert ada.last(Reroute).node == "a"
    ada.post(Do("one"))
    new = cluster["a"].reroute(ada)
    new.post(Do("two"))
    cluster.advance(2)
    assert (ada.last(Goodbye).reason, commands(cluster.room(room))) == ("rerouted", ["one", "two"])
    ticks = [step.ticks for step in ada.all(Step) + new.all(Step)][-12:]
    assert ticks == list(range(ticks[0], ticks[0] + 12))
    assert (new.all(Reroute), new.all(Entered), new.all(View) != []) == ([], [], True)
    assert not [what for what, *_ in cluster.room(room).logic.heard if what == "drop"]
    assert (bo.do(Tell("Ada", "Still there?")), new.last(Told).text) == ("", "Still there?")
    assert (new.do(Leave()), new.last(Left).reason, new.all(Rooms) != []) == ("", "left", True)


def test_standing_and_built_rooms_are_each_open_once(tmp_path):
    cluster = Cluster(tmp_path, "ab", games=["plaza"])
    assert sum(len(node.rooms) for node in cluster.nodes.values()) == STANDING_ROOMS
    ada, bo = cluster["a"].guest("Ada"), cluster["b"].guest("Bo")
    room = build(ada)
    assert ada.do(place_ball()) == ""
    cluster["b"].command("close", room=room)
    cluster.advance(1)
    for player in (ada, bo):
        player.post(Join(room))
    cluster.advance(1)
    assert sorted(seat.name for seat in cluster.room(room).people) == ["Ada", "Bo"]
    assert "ball" in repr(cluster.room(room).logic.blueprint())
    assert (ada.do(Demolish(room)), bo.last(Left).reason) == ("", "demolished")
