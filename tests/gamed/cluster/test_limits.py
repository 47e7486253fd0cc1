"""Limits and sanctions hold for the whole site, whichever nodes a rude player picks."""

import pytest
from twisted.internet.defer import CancelledError, Deferred, ensureDeferred

from protocols.building import Arrange, Entry
from protocols.lobby import Queue
from protocols.messages import Entered, Hello, Join, Open
from protocols.refusal import Refusal
from protocols.routes import Rerouted, Rerouting
from tests.gamed.builders import build
from tests.gamed.cluster import rig
from tests.gamed.cluster.rig import Cluster
from tests.gamed.cluster.scene import duel, stored
from tests.toy import Do


def test_rooms_that_are_asked_for_at_once_stay_within_an_addresss_allowance(tmp_path):
    cluster = Cluster(tmp_path, "ab", "limits.rooms_per_address = 1")
    for player in [cluster["b"].guest(name) for name in ("Ada", "Bo")]:
        player.post(Open("toy", []))
    cluster.advance(1)
    (room,) = cluster["b"].command("rooms")
    cluster["b"].command("close", room=room["id"])
    assert player.do(Open("toy", [])) == ""


def test_a_room_that_was_to_open_on_a_dead_node_opens_on_another(cluster):
    ada = cluster["c"].guest("Ada")
    for node in "ac":
        cluster.open(node)
    cluster["b"].kill()
    ada.post(Open("toy", []))
    cluster.until(lambda: ada.all(Entered), seconds=5)


def test_a_full_allowance_does_not_show_which_private_rooms_exist(tmp_path):
    cluster = Cluster(tmp_path, "ab", "limits.rooms_per_address = 1", games=["plaza"])
    ada, eve = cluster["a"].guest("Ada"), cluster["b"].guest("Eve", address="192.0.2.9")
    room = build(ada)
    assert ada.do(Arrange("Den", Entry.LINK)) == ""
    cluster["a"].command("close", room=room)
    build(eve)
    assert eve.do(Join(room), Join(room + 50)) == "no_room no_room"


def test_uploads_are_counted_over_all_nodes(tmp_path):
    cluster = Cluster(tmp_path, "ab", "limits.uploads_per_minute = 1")
    ada = cluster["b"].guest("Ada", room := cluster.open("b"))
    file = ada.welcome.token, room, "file", b""
    cluster.result_of(cluster["a"].core.api.upload(*file))
    with pytest.raises(Refusal, match="too fast"):
        cluster.result_of(cluster["b"].core.api.upload(*file))


def test_files_cross_the_bus_a_few_at_a_time_even_if_their_senders_hang_up(cluster, monkeypatch):
    ada, api = cluster["b"].guest("Ada", room := cluster.open("a")), cluster["b"].core.api
    crossing = []
    monkeypatch.setattr(
        api._site, "upload", lambda *_: crossing.append(Deferred()) or crossing[-1], raising=False
    )
    files = [ensureDeferred(api.upload(ada.welcome.token, room, "file", b"")) for _ in range(5)]
    cluster.advance(1)
    for file in files:
        file.addErrback(lambda failure: failure.trap(CancelledError)).cancel()
    cluster.advance(1)
    assert len(crossing) == 1
    crossing[0].callback(None)
    assert len(crossing) == 2


def test_an_ended_token_does_not_use_up_its_players_uploads(tmp_path):
    cluster = Cluster(tmp_path, "ab", "limits.uploads_per_minute = 1")
    old = cluster["b"].guest("Ada").welcome
    new = cluster["b"].greet(Hello(key=old.key)).welcome
    assert all(cluster["b"].core.api.admit_upload(one.token) for one in (old, new))


def test_a_replay_that_has_begun_is_not_cut_short_by_the_budget(tmp_path):
    cluster = Cluster(tmp_path, "ab")
    _, ada, _ = duel(cluster, "a", at="ab")
    cluster.advance(20)
    ada.do(Do("win"))
    cluster.until(lambda: stored(cluster))
    match, history = stored(cluster)[0].id, cluster["b"].core.api.history
    size = cluster.result_of(history.replay_size(match, ""))
    budget = cluster["b"].core.gateway.budget
    cluster["a"].core.gateway.budget.charge(payer := budget.payer_at("192.0.2.9"), 100)
    with pytest.raises(Refusal, match="too much"):
        cluster.result_of(budget.call(payer, history.replay_size, match, ""))
    part = budget.call(payer, history.replay_part, match, size, 0, size)
    assert len(cluster.result_of(part)) == size


def test_a_player_who_keeps_logging_in_again_is_refused_from_any_address(tmp_path):
    cluster = Cluster(tmp_path, "ab")
    token = cluster["b"].guest("Ada").welcome.token
    budget, site = cluster["a"].core.gateway.budget, cluster["a"].core.run.coordinator
    site.lobby.presence.arrived.append(lambda player: budget.add(10))
    hello = Hello(token=token)
    answers = [cluster["b"].connect(f"192.0.2.{host}").do(hello) for host in (8, 9)]
    assert answers == ["", "work_ms_per_second"]


def test_a_ban_reaches_an_address_that_its_player_was_only_rerouted_from(tmp_path):
    cluster = Cluster(tmp_path, "ab")
    ada = cluster["a"].guest("Ada")
    for node, address in (("b", "192.0.2.8"), ("a", "192.0.2.9")):
        ada.send(Rerouting())
        new = cluster[node].connect(address, "websocket")
        assert new.do(Rerouted(ada.welcome.token)) == ""
        new.welcome, ada = ada.welcome, new
    cluster["b"].command("ban", target="Ada", with_addresses=True)
    assert cluster["b"].connect("192.0.2.8").do(Hello(name="Eve")) == "banned"


def test_the_rooms_of_a_player_whose_ban_has_run_out_are_listed(cluster, monkeypatch):
    ada = cluster["b"].guest("Ada")
    cluster["b"].command("ban", target="Ada", seconds=60)
    monkeypatch.setattr(rig, "WALL", rig.WALL + 61)
    assert cluster["b"].greet(Hello(key=ada.welcome.key)).do(Open("toy", [])) == ""
    assert len(cluster.result_of(cluster["b"].core.api.rooms())) == 1


def test_the_last_node_drains_as_one_process_does(tmp_path):
    cluster = Cluster(tmp_path, "a")
    duel(cluster, "a", at="aa")
    cy = (node := cluster["a"]).guest("Cy")
    assert (node.command("drain", seconds=60), cy.do(Queue("toy"))) == (1, "draining")
    node.command("cancel_drain")
    assert cy.do(Queue("toy")) == ""


def test_a_drain_that_has_handed_over_cannot_be_cancelled(cluster):
    cluster["b"].command("drain", seconds=60)
    with pytest.raises(Refusal, match="already stopping"):
        cluster["b"].command("cancel_drain")


def test_the_load_charts_count_all_players_and_name_the_node_of_the_rest(cluster):
    cluster["b"].guest("Ada"), cluster["c"].guest("Bo")
    cluster.advance(10)
    cluster["a"].core.beat()
    (sample,) = cluster["c"].command("load")
    assert (sample["players"], sample["node"]) == (2, "a")
