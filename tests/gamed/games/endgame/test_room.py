"""An Endgame room, as its clients meet it."""

import json

import pytest

from gamed.games.endgame.messages import (
    Arena,
    Brief,
    Choose,
    Crew,
    Frame,
    LifeLost,
    Phase,
    Result,
    Start,
    Steer,
)
from gamed.games.endgame.rules.terms import Cause, Ending, Key
from gamed.games.endgame.rules.vector import moved
from protocols.lobby import Option
from protocols.messages import Entered, Hello, Leave, Left, Open, Refused, Said, Say
from protocols.refusal import Refusal
from tests.rig import Rig, state_of

TICK = 0.05


def crew(visitor):
    crews = [getattr(e, "crew", e) for e in visitor.events if isinstance(e, Arena | Crew)]
    return [member.name for member in crews[-1].members]


def reason(visitor, command):
    visitor.send(command)
    assert isinstance(visitor.events[-1], Refused)
    return visitor.events[-1].reason


def four(rig, **options):
    """A match of people who do nothing, a second after its start."""
    room = rig.open("endgame", countdown_seconds="0", seed="1", **options)
    players = [rig.guest(name, room) for name in ("Ada", "Cy", "Bob", "Di")]
    rig.advance(1)
    return room, players[0]


def steer(visitor, keys, ahead=1):
    """Along the way that the pilot looks. Returns the input."""
    frame = visitor.last(Frame)
    me = frame.pilots[0]
    visitor.send(sent := Steer(frame.tick + ahead, keys, me.aim_x, me.aim_y, me.aim_z, 60))
    return sent


def test_one_person_starts_at_once_with_three_bots(rig):
    ada = rig.guest("Ada")
    ada.send(Open("endgame", [], bots=4))
    rig.advance(1)
    assert ada.last(Arena).phase is Phase.PLAYING
    assert crew(ada) == ["Ada", "Widget", "Pixel", "Sprocket"]
    assert [frame.tick for frame in ada.all(Frame)] == list(range(1, len(ada.all(Frame)) + 1))
    assert len(ada.all(Frame)) in (19, 20)


def briefed(rig, briefing="help", **how):
    ada = rig.guest("Ada")
    ada.send(Open("endgame", [Option("briefing", briefing)], **how))
    rig.advance(5)
    return ada, rig.directory.rooms[ada.last(Entered).room]


def test_bots_wait_while_the_help_is_read(rig):
    ada, _ = briefed(rig, bots=4)
    assert (ada.last(Arena).phase, ada.all(Frame)) == (Phase.GATHERING, [])
    assert ada.all(Brief) == [Brief(flight=False)]
    ada.send(Start())
    assert ada.last(Arena).phase is Phase.PLAYING


def test_a_second_person_does_not_wait_for_a_reader(rig):
    _, room = briefed(rig, bots=4)
    bob = rig.guest("Bob", room)
    rig.advance(1)
    assert (bob.last(Arena).phase, bob.all(Brief)) == (Phase.PLAYING, [])


def test_a_first_flight_is_no_match_and_leads_to_one_with_bots(rig):
    ada, _ = briefed(rig, "flight", private=True)
    assert (ada.last(Arena).phase, ada.all(Brief)) == (Phase.GATHERING, [Brief(flight=True)])
    ada.send(Start())
    assert ada.last(Arena).phase is Phase.PLAYING
    assert all(crew(ada))


@pytest.mark.parametrize(
    "how", [{"private": True}, {"options": [Option("wait", "1")]}, {"bots": 2}]
)
def test_a_room_that_expects_friends_waits_for_its_host(rig, how):
    ada = rig.guest("Ada")
    ada.send(Open("endgame", **{"options": [], "bots": 4, **how}))
    rig.advance(5)
    assert (ada.last(Arena).phase, ada.all(Frame)) == (Phase.GATHERING, [])
    ada.send(Start())
    assert ada.last(Arena).phase is Phase.PLAYING
    assert all(crew(ada))


def test_people_choose_teams_until_the_match_starts(rig):
    room = rig.open("endgame", 4, wait="true")
    ada, bob = rig.guest("Ada", room), rig.guest("Bob", room)
    assert [name in ("Ada", "Bob") for name in crew(ada)] == [True, False, True, False]
    bob.send(Choose(0))
    cy = rig.guest("Cy", room)
    assert crew(ada)[:2] == ["Ada", "Bob"]
    assert [reason(cy, c) for c in (Choose(0), Choose(2), Start())] == [
        "team_full",
        "no_team",
        "not_host",
    ]
    ada.send(Say("Go left", team=True))
    assert (len(bob.all(Said)), cy.all(Said)) == (1, [])
    ada.send(Start())
    assert (reason(bob, Choose(1)), reason(ada, Start())) == ("out_of_turn", "out_of_turn")


def test_a_bot_takes_over_from_someone_who_leaves_or_stays_away(rig):
    room = rig.open("endgame")
    ada, bob, cy, di = (rig.guest(name, room) for name in ("Ada", "Bob", "Cy", "Di"))
    rig.advance(1)
    bob.send(Leave())
    cy.cut()
    rig.advance(29)
    assert crew(ada) == ["Ada", "Cy", "Pixel", "Di"]
    rig.advance(1.1)
    assert crew(ada) == ["Ada", "Widget", "Pixel", "Di"]
    assert any(frame.pilots[2].keys for frame in di.all(Frame))


def test_an_input_waits_for_its_tick_and_is_acknowledged(rig):
    _, ada = four(rig)
    steer(ada, Key.FORWARD, ahead=3)
    rig.advance(4 * TICK)
    mine = [frame.pilots[0] for frame in ada.all(Frame)[-4:]]
    assert [(me.keys, me.ack) for me in mine] == [(0, 2), (0, 1), (1, 0), (1, -1)]


def test_a_tap_is_not_lost_behind_a_later_input_and_keys_are_let_go_in_silence(rig):
    _, ada = four(rig)
    steer(ada, Key.SHOOT, ahead=-2)
    steer(ada, Key.FORWARD, ahead=-1)
    rig.advance(TICK)
    assert ada.last(Frame).pilots[0].booleits == 9
    rig.advance(1)
    assert ada.last(Frame).pilots[0].keys == 0


def test_stale_and_far_future_inputs_change_nothing(rig):
    _, ada = four(rig)
    steer(ada, 0)
    for ahead in (-5, 0, 22, 2**31):
        steer(ada, Key.BOOST, ahead)
    rig.advance(2)
    assert not any(frame.pilots[0].keys for frame in ada.all(Frame))
    steer(ada, Key.FORWARD)
    rig.advance(TICK)
    assert ada.last(Frame).pilots[0].keys == Key.FORWARD


def test_repeating_inputs_moves_and_fires_no_faster(rig):
    states = []
    for copies in (1, 3):
        room = rig.open("endgame", countdown_seconds="0", seed="1")
        ada, *_ = (rig.guest(f"{name}{copies}", room) for name in "ABCD")
        rig.advance(1)
        for _ in range(20):
            for _ in range(copies):
                steer(ada, Key.FORWARD | Key.SHOOT)
            rig.advance(TICK)
        states.append(state_of(room)["redA"] | {"name": ""})
    assert states[0] == states[1]
    assert states[0]["booleits"] == 5


def test_after_skipped_frames_or_a_resume_the_next_is_the_whole_view(rig):
    _, ada = four(rig)
    ada.producer.pauseProducing()
    rig.advance(1)
    ada.producer.resumeProducing()
    rig.advance(2 * TICK)
    back = rig.connect()
    back.send(Hello(token=ada.welcome.token))
    rig.advance(TICK)
    for visitor in (ada, back):
        *_, whole, after = (e for e in visitor.events if isinstance(e, Arena | Frame))
        assert (after.tick - whole.frame.tick, len(whole.frame.rocks)) == (1, 12)


def test_a_result_is_stored_once_and_the_host_may_play_again(tmp_path):
    rig = Rig(tmp_path, "limits.abort_seconds = 0")  # Or so quick a win would be an abort.
    room, ada = four(rig, lives="1")
    world = room.logic._world
    world.pilots[2].shielded_until, world.pilots[2].ground = 0, -1
    world.pilots[2].pos = moved(world.pilots[0].pos, world.pilots[0].aim, 4)
    steer(ada, Key.SHOOT)
    rig.advance(5)
    assert ada.all(LifeLost) == [LifeLost(2, Cause.BOOLEIT, 0)]
    assert ada.last(Arena).result == Result(0, Ending.LIVES)
    (match,) = rig.stored()
    rows = [(row.name, row.team, row.score) for row in match.scores]
    assert rows == [("Ada", "red", 1), ("Bob", "red", 0), ("Cy", "blu", 0), ("Di", "blu", 0)]
    assert match.winner == "red"
    ada.send(Start())
    arena = ada.last(Arena)
    assert (arena.frame.tick, arena.frame.blu_lives, arena.crew.members[0].hits) == (0, 1, 0)


def test_an_operators_room_of_bots_plays_one_match_and_then_closes(rig):
    room = rig.open("endgame", 4, seconds="1", closing_speed="20")
    rig.advance(12)
    assert [row.bot for row in rig.stored()[0].scores] == [True] * 4
    assert (state_of(room)["phase"], state_of(room)["redA"]["name"]) == ("over", "Pixel")
    rig.advance(60)
    assert room.closed


def test_the_state_has_the_shape_that_the_rules_give(rig):
    room, ada = four(rig)
    steer(ada, Key.SHOOT)
    rig.advance(TICK)
    state = json.loads(json.dumps(state_of(room)))
    around = state["environment"]
    assert (state["redTeam"], state["bluTeam"]) == ({"teamlives": 5}, {"teamlives": 5})
    pilots = [state[name] for name in ("redA", "redB", "bluA", "bluB")]
    assert [pilot["booleits"] for pilot in pilots] == [9, 10, 10, 10]
    assert [len(around[kind]) for kind in ("asteroids", "amoboxes", "booleits")] == [12, 4, 1]
    assert all(5 <= asteroid["mass"] <= 10 for asteroid in around["asteroids"])
    for body in (*pilots, *around["asteroids"], *around["booleits"], around["extralife"]):
        assert list(body["pos"]) == list(body["vel"]) == ["x", "y", "z"]
    truth = room.logic._world.pilots[0].pos
    assert list(pilots[0]["pos"].values()) == pytest.approx(truth, abs=1 / 256)
    room.logic._world.pickups[0].here = False
    assert state_of(room)["environment"]["extralife"] is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"gravity": "nan"}, "finite"),
        ({"booleit_speed": "100"}, "from slowest_booleit"),
        ({"burning": "9"}, "must not be burning"),
        ({"fire_radius": "40"}, "do not fit"),
    ],
)
def test_options_that_make_no_world_are_refused(rig, options, cause):
    with pytest.raises(Refusal, match=cause):
        rig.open("endgame", **options)


def test_a_room_that_breaks_closes_alone_and_the_rest_lose_no_tick(rig, failures):
    good, ada = four(rig)
    bad = rig.open("endgame", 4)
    sam = rig.guest("Sam", bad, spectate=True)
    rig.advance(1)
    bad.logic._world.pilots[0].ground = 99
    rig.advance(1)
    assert (sam.last(Left).reason, failures.pop().type) == ("room_failed", IndexError)
    assert [frame.tick for frame in ada.all(Frame)] == list(range(1, state_of(good)["tick"] + 1))
