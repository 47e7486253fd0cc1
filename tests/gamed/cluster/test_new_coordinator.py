"""What players and staff had of one coordinator, they have of the next."""

import json
from functools import partial

import pytest

from protocols.lobby import Queue, Situation
from protocols.matches import AnswerReadyCheck, ReadyCheck, WantReadyChecks
from protocols.messages import Entered, Hello, Join, Say, Welcome
from protocols.refusal import Refusal
from tests.rig import ADDRESS


def replace_coordinator(cluster):
    cluster["a"].kill()
    cluster.until(lambda: not cluster["b"].core.api.health()["lobby"])
    cluster.until(lambda: all(node.core.api.health()["lobby"] for node in cluster.nodes.values()))
    cluster.advance(0.2)


def test_a_place_in_a_queue_stays_and_so_does_the_wish_for_a_ready_check(cluster):
    ada, bo = cluster["b"].guest("Ada"), cluster["c"].guest("Bo")
    assert ada.do(WantReadyChecks(), Queue("toy")) == ""
    replace_coordinator(cluster)
    assert (bool(ada.last(Situation).waiting), bo.do(Queue("toy"))) == (True, "")
    cluster.until(lambda: ada.all(ReadyCheck))
    assert (ada.all(Entered), ada.do(AnswerReadyCheck(True))) == ([], "")
    cluster.until(lambda: ada.all(Entered) and bo.all(Entered))


def test_a_mute_still_reaches_the_other_guests_of_its_device(cluster):
    def guest(name):
        visitor = cluster["b"].connect()
        visitor._protocol._connection.device = "d" * 32
        assert visitor.do(Hello(name=name), Join(room)) == ""
        return visitor

    room = cluster.open("c")
    bo, _ = guest("Bo"), guest("Ada")
    cluster["c"].command("mute", name="Ada")
    replace_coordinator(cluster)
    assert bo.do(Say("Hello")) == "muted"
    with pytest.raises(Refusal, match="muted"):
        cluster["c"].core.run.host.rooms.admission.check_voice(bo.last(Welcome).player)


def test_a_token_a_role_and_the_audit_log_serve_over_http_on_any_node(cluster):
    ada, api = cluster["b"].guest("Ada"), cluster["c"].core.api
    cluster.db.execute("UPDATE players SET password = '-'")  # A real hash takes a while.
    cluster.db.commit()
    cluster["b"].command("role", name="Ada", role="moderator")
    cluster["c"].command("move", room=cluster.open("b"), node="c")
    replace_coordinator(cluster)
    assert "Ada" in json.dumps(json.loads(cluster.result_of(api.export(ada.welcome.token))))
    ask = partial(api.console.run, ada.welcome.key, ADDRESS)
    assert [room["node"] for room in cluster.result_of(ask("rooms", {}))] == ["c"]
    with pytest.raises(Refusal, match="role of operator"):
        cluster.result_of(ask("move", {"room": 1, "node": "b"}))
    assert "room 1 to c" in repr(cluster["b"].command("audit"))
    assert b'gamed_rooms{game="toy"} 1.0' in api.metrics()
