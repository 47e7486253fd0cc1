"""Kicks, bans, announcements, password resets and draining."""

import pytest
from twisted.internet.defer import Deferred

from gamed.accounts.roles import OPERATOR
from gamed.games.endgame.messages import Start as StartEndgame
from gamed.games.fencing.messages import Start as StartFencing
from gamed.games.plaza.messages import Scene, Use
from gamed.games.plaza.rules.furniture import Action
from protocols.lobby import Notice, Queue
from protocols.messages import Goodbye, Hello, Open, Welcome
from protocols.refusal import Refusal
from tests import rig as rigging
from tests.gamed.lobby.scene import challenge, duel, mates, room_of, team_up, yes
from tests.toy import Do


def ban(rig, target, seconds=None, reason="", **more):
    return rig.command("ban", target=target, seconds=seconds, reason=reason, **more)


def hello_from(rig, address):
    return rig.connect(address).do(Hello(name=f"From {address}"))


def test_a_kick_ends_a_seat_a_place_in_a_team_and_a_token_but_is_no_ban(rig):
    ada, bo, *_ = duel(rig)
    rig.command("kick", name="BO", reason="Mind <b>it</b>.")
    rig.advance(0)
    assert bo.last(Goodbye) == Goodbye("kicked", "An operator has removed you. Mind <b>it</b>.")
    assert (mates(ada), len(room_of(rig, ada).people)) == ("Ada", 3)
    assert rig.connect().do(Hello(token=bo.welcome.token)) == "expired"
    assert rig.log_in(bo).last(Welcome).room == 0


def test_a_sanction_is_not_acknowledged_until_a_kill_could_not_undo_it(rig):
    rig.database.stall()
    ban = rig.core.admin.commands.run(OPERATOR, "ban", {"target": "10.0.0.0/8"})
    answer = Deferred.fromCoroutine(ban)
    while not answer.called:
        rig.database.step()
    rig = rig.crashed()
    assert hello_from(rig, "10.0.0.1") == "banned"
    assert [entry["action"] for entry in rig.command("audit")] == ["ban"]


def test_a_players_ban_outlasts_a_restart_and_ends_on_time(rig, monkeypatch):
    ada, _ = rig.guests("Ada Bo")
    assert ban(rig, "ada", 3600, "Rude.") == ["Ada"]
    detail = "You are banned from this server until 2027-01-15 09:00 UTC. Rude."
    assert ada.last(Goodbye) == Goodbye("banned", detail)
    assert rig.connect().do(Hello(token=ada.welcome.token)) == "expired"
    rig = rig.crashed()
    assert rig.log_in(ada).last(Goodbye).detail == detail
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 3600)
    assert (bool(rig.log_in(ada).all(Welcome)), rig.core.people.bans.current()) == (True, [])


@pytest.mark.parametrize(
    ("target", "inside", "outside"),
    [
        ("203.0.113.9/24", "203.0.113.200", "203.0.114.1"),
        ("203.0.113.9", "::ffff:203.0.113.9", "203.0.113.8"),
        ("::ffff:203.0.113.9", "203.0.113.9", "203.0.113.8"),
        ("0:0:0:0:0:FFFF:CB00:7109", "203.0.113.9", "203.0.113.8"),
        ("[::ffff:203.0.113.9]:4711", "::ffff:cb00:7109", "203.0.113.8"),
        ("::ffff:203.0.113.0/120", "203.0.113.9", "203.0.112.9"),
        ("::ffff:203.0.113.0/24", "203.0.113.9", "203.0.112.9"),
        ("2001:DB8::/32", "2001:db8::1", "32.1.13.184"),
    ],
)
def test_a_range_is_banned_until_that_is_undone(rig, target, inside, outside):
    rig.connect(inside).do(Hello(name="Early"))
    assert ban(rig, target) == ["Early"]
    rig = rig.crashed()
    assert (hello_from(rig, inside), hello_from(rig, outside)) == ("banned", "")
    rig.command("unban", target=target)
    assert hello_from(rig.crashed(), inside) == ""


def test_a_seat_that_is_held_since_a_restart_is_ended_too(rig):
    rig.guests("Ada Bo Cy", room := rig.open())
    rig = rig.restarted()
    rig.command("kick", name="Ada", reason="")
    assert ban(rig, "Bo") == ["Bo"]
    rig.flush()
    assert [seat.name for seat in rig.directory.rooms[room.charter.id].people] == ["Cy"]


def test_a_name_may_look_like_an_address(rig):
    rig.guests("10.0.0.1 Bo")
    assert (ban(rig, "10.0.0.1"), ban(rig, "10.0.0.1", is_name=True)) == ([], ["10.0.0.1"])


def test_a_wrong_target_is_named(rig):
    with pytest.raises(Refusal, match="Nobody is called"):
        ban(rig, "10.0.0.256")
    with pytest.raises(Refusal, match="no ban"):
        rig.command("unban", target="10.0.0.1")


def test_an_announcement_reaches_the_lobby_and_the_rooms(rig):
    ada, bo = rig.guest("Ada"), rig.guest("Bo", rig.open())
    assert rig.command("announce", text="Back\nsoon") == 2
    assert ada.last(Notice) == bo.last(Notice) == Notice("announcement", "Back soon")


def test_a_password_reset_ends_every_login_and_lets_even_a_guest_back_in(rig):
    ada = rig.guest("Ada")
    password = rig.command("reset_password", name="ada")
    assert ada.last(Goodbye).reason == "logged_out"
    assert rig.log_in(ada).last(Goodbye).reason == "bad_key"
    assert rig.connect().do(Hello(name="Ada", password=password)) == ""


def drain(rig, seconds=100):
    stops = []
    rig.flush()
    rig.core.rooms.admission.drain.begin(seconds, lambda: stops.append(True))
    return stops


def test_a_drain_stops_when_the_live_matches_have_ended(rig):
    ada, *_ = duel(rig)
    rig.open("plaza", bots=4)
    stops = drain(rig)
    rig.advance(50)
    assert not stops
    ada.do(Do("win"))
    rig.advance(5)
    assert (stops, len(rig.stored())) == ([True], 1)


def test_a_drain_stops_at_its_deadline_unless_it_is_cancelled(rig):
    duel(rig)
    cancelled = drain(rig, 5)
    rig.core.rooms.admission.drain.cancel()
    assert rig.guest("Ed").do(Open("toy", [])) == ""
    stops = drain(rig, 10)
    rig.advance(11)
    assert (cancelled, stops) == ([], [True])


def test_no_match_begins_during_a_drain(rig):
    (ada, _), (cy, _) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    ed, fay = rig.guest("Ed", rig.open("fencing")), rig.guest("Fay", arena := rig.open("endgame"))
    gus = rig.guest("Gus", rig.standing("stadium"))
    scene = gus.last(Scene)
    timer = next(item for item in scene.items if scene.kinds[item.kind].name == "game_timer")
    drain(rig)
    refusals = [
        ada.do(Open("toy", [])),
        ada.do(Queue("toy")),
        ed.do(StartFencing()),
        fay.do(StartEndgame()),
        gus.do(Use(timer.id, Action.START)),
    ]
    ada.do(challenge("Cy"))
    assert [*refusals, cy.do(yes(cy))] == ["draining"] * 6
    rig.guests("Hal Ivy Jo", arena)
    rig.advance(0.5)
    assert arena.match.terms is None
