import gc
import weakref
from random import Random

import pytest

from gamed.rooms.room import Room
from protocols.lobby import Option
from protocols.messages import (
    Entered,
    Goodbye,
    Hello,
    Join,
    Leave,
    Left,
    Open,
    Refused,
    Rooms,
    Roster,
)
from protocols.refusal import Refusal
from tests.rig import Rig, result_of
from tests.toy import Do, Step, ToyLogic, View


def test_each_viewer_gets_their_own_projection(rig):
    room = rig.open()
    ada, watcher = rig.guest("Ada", room), rig.guest("Bo", room, spectate=True)
    assert [type(event) for event in ada.events[4:7]] == [Entered, Roster, View]
    assert (ada.last(View).secret, watcher.last(View).secret) == ("secret of Ada", "")
    assert result_of(rig.api.room_state(room.charter.id, "")) == {"ticks": 0, "secret": ""}


def test_a_games_extras_follow_each_view(rig, monkeypatch):
    monkeypatch.setattr(ToyLogic, "view_extras", lambda _, seat: [Step(seat.id if seat else 0)])
    room = rig.open()
    ada, watcher = rig.guest("Ada", room), rig.guest("Bo", room, spectate=True)
    assert ada.events[6:8] == [View(0, "secret of Ada"), Step(1)]
    assert watcher.events[6:8] == [View(0, ""), Step(0)]
    assert room.logic.replay_extras() == [Step(0)]


def test_a_spectator_is_counted_cannot_play_and_may_take_a_seat(rig):
    room = rig.open()
    watcher = rig.guest("Bo", room, spectate=True)
    watcher.send(Do("x"))
    assert watcher.last(Refused).reason == "spectating"
    assert watcher.last(Roster) == Roster([], spectators=1)
    watcher.send(Join(room.charter.id))
    assert (watcher.last(Entered).seat, watcher.last(Roster).spectators) == (1, 0)


@pytest.mark.parametrize(
    ("message", "reason"),
    [
        (Do("x"), "no_room"),
        (Leave(), "no_room"),
        (Join(999), "no_room"),
        (Open("chess", []), "no_game"),
        (Open("toy", [Option("seats", "many")]), "bad_value"),
        (Open("toy", [], bots=5), "room_full"),
        (b"\x7f\xff", "unknown_message"),
        (b"\x00\x03\x00", "malformed"),
        (b"\x00\x04surplus", "malformed"),
        (b"\x00\x06\x00\x01\xff\x00", "malformed"),
    ],
)
def test_a_refused_message_gets_a_reason_and_the_connection_lives(rig, message, reason):
    ada = rig.guest("Ada")
    ada.send(message)
    assert ada.last(Refused).reason == reason
    ada.send(Join(rig.open().charter.id))
    assert ada.all(Entered)


def test_a_game_refuses_a_command_by_its_type(rig):
    ada = rig.guest("Ada", rig.open())
    ada.send(Do("refuse"))
    assert ada.last(Refused) == Refused(Do.type, "no", "No.")


def test_a_full_room_refuses_and_the_player_keeps_their_old_seat(rig):
    small, other = rig.open(seats="1"), rig.open()
    rig.guest("Ada", small)
    bo = rig.guest("Bo", other)
    bo.send(Join(small.charter.id))
    assert bo.last(Refused).reason == "room_full"
    assert (len(small.seats), len(other.seats)) == (1, 1)


def test_a_player_has_one_seat(rig):
    first, second = rig.open(), rig.open()
    ada = rig.guest("Ada", first)
    ada.send(Join(first.charter.id))
    assert ada.last(Refused).reason == "out_of_turn"
    ada.send(Join(second.charter.id))
    assert (len(first.seats), len(second.seats)) == (0, 1)


def test_a_join_that_the_game_refuses_changes_nothing(rig):
    room = rig.open(bots=4)
    visitor = rig.guest("Unwelcome")
    assert visitor.do(Join(room.charter.id)) == "unwelcome"
    assert [seat.bot for seat in room.seats.values()] == [True] * 4


def test_a_private_room_needs_its_key_everywhere(rig):
    api, ada, bo = rig.api, rig.guest("Ada"), rig.guest("Bo")
    ada.send(Open("toy", [], private=True))
    ada.send(Do("finish"))
    entered = ada.last(Entered)
    bo.send(Join(entered.room, "guess"))
    assert bo.last(Refused).reason == "no_room"
    assert entered.room not in [room["id"] for room in result_of(api.rooms())]
    with pytest.raises(Refusal):
        result_of(api.room_state(entered.room, ""))
    assert result_of(api.history.matches(entered.room, "", None)) == []
    rig.advance(0)
    assert len(result_of(api.history.matches(entered.room, entered.key, None))) == 1
    bo.send(Join(entered.room, entered.key))
    assert bo.last(Entered).room == entered.room


def test_a_match_is_stored_with_its_bots(rig):
    room = rig.open(bots=2)
    rig.guest("Ada", room).do(Do("finish"))
    (match,) = result_of(rig.api.history.matches(room.charter.id, "", None))
    assert (match["game"], match["finished"]) == ("toy", "2027-01-15T08:00:00+00:00")
    rows = [(row["name"], row["bot"], row["team"], row["score"]) for row in match["players"]]
    assert rows == [("Pixel", True, "red", 10), ("Ada", False, "red", 30)]


def test_bots_that_a_bots_move_sends_away_do_not_play_on(rig):
    room = rig.open()
    room.logic.bots_needed = lambda: 2
    rig.guest("Ada", room)
    movers = []

    def end_the_match(seat, command):
        movers.append(seat.name)
        room.logic.bots_needed = lambda: 0
        room.table.settle()

    room.logic.command = end_the_match
    rig.advance(1)
    assert (movers, room.bot_seats, room.closed) == (["Pixel"], [], False)


def test_one_player_may_have_five_rooms_open(rig):
    ada = rig.guest("Ada")
    for _ in range(6):
        ada.send(Open("toy", []))
    assert (len(ada.all(Entered)), ada.last(Refused).reason) == (5, "rooms_per_player")
    rig.advance(61)
    ada.send(Open("toy", []))
    assert len(ada.all(Entered)) == 6


def test_changing_rooms_and_watching_are_limited(tmp_path):
    rig = Rig(tmp_path, "[limits]\nroom_entries_per_minute = 2\nspectators_per_room = 1")
    room = rig.open()
    rig.guest("Ada", room, spectate=True)
    bo = rig.guest("Bo")
    for _ in range(3):
        bo.send(Join(room.charter.id, spectate=True))
    assert [refused.reason for refused in bo.all(Refused)] == [
        "spectators_per_room",
        "spectators_per_room",
        "room_entries_per_minute",
    ]


def test_room_ids_are_never_reused_and_standing_rooms_keep_theirs(rig, tmp_path):
    before = {rig.open().charter.id for _ in range(120)}
    restarted = Rig(tmp_path)
    assert len(before) == 120
    assert restarted.open().charter.id > max(before)
    assert restarted.standing("tag").charter.id == rig.standing("tag").charter.id


def test_a_room_that_nobody_comes_to_closes(rig):
    room = rig.open()
    rig.advance(59)
    assert not room.closed
    rig.advance(2)
    assert room.charter.id not in rig.directory.rooms


def test_a_closed_room_is_unlisted_at_once(rig):
    room = rig.open()
    ada, bo = rig.guest("Ada", room), rig.guest("Bo")
    room.close("closed", "Closed.")
    bo.send(Join(room.charter.id))
    assert (ada.last(Left).reason, bo.last(Refused).reason) == ("closed", "no_room")
    assert room.charter.id not in [listing.id for listing in ada.last(Rooms).rooms]


def test_empty_rooms_have_no_timers(rig):
    standing = len(rig.directory.rooms)
    rig.open()
    rig.advance(1)
    assert len(rig.directory.rooms) == standing + 1
    assert len(rig.clock.getDelayedCalls()) == 2  # To close that room, and to prune recordings.


def test_a_rooms_clock_and_deadlines_pause_while_it_is_empty(rig):
    room = rig.open()
    ada = rig.guest("Ada", room)
    ada.send(Do("alarm"))
    rig.advance(1.5)
    ada.send(Leave())
    rig.advance(20)
    ada.send(Join(room.charter.id))
    rig.advance(0.4)
    assert room.table.now == pytest.approx(1.9)
    assert ("deadline", "alarm") not in room.logic.heard
    rig.advance(0.2)
    assert room.logic.heard[-1] == ("deadline", "alarm")


def test_bots_keep_a_visitor_company_and_make_way_for_people(rig):
    stadium = rig.standing("stadium")
    visitors, bots = [], []
    for name in "ABCDE":
        visitors.append(rig.guest(name, stadium))
        bots.append(sum(occupant.bot for occupant in visitors[0].last(Roster).occupants))
    assert bots == [3, 2, 1, 0, 0]
    for visitor in visitors:
        visitor.send(Leave())
    assert stadium.seats == {}


def test_an_operators_bots_play_by_themselves_from_their_own_view(rig):
    room = rig.open(bots=2)
    rig.advance(120)
    assert not room.closed
    assert room.logic.heard[-1] == ("command", "Widget", "secret of Widget")


def test_someone_who_falls_behind_misses_frames_and_then_gets_a_keyframe(rig):
    room = rig.open()
    slow, quick = rig.guest("Ada", room), rig.guest("Bo", room)
    slow.events.clear()
    slow.events.append(quick.last(Entered))
    slow.producer.pauseProducing()
    rig.advance(1)
    slow.producer.resumeProducing()
    rig.advance(0.5)
    assert slow.events[1:] == [View(5, "secret of Ada"), Step(6)]
    assert [step.ticks for step in quick.all(Step)] == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    "fault", ["tick", "batch", "command", "deadline", "join", "leave", "drop", "view"]
)
def test_a_fault_closes_its_own_room_alone(rig, failures, fault):
    bad, good = rig.open(), rig.open()
    ada, bo, cy = rig.guest("Ada", bad), rig.guest("Bo", good), rig.guest("Cy")
    bad.logic.faults.add(fault)
    ada.send(Do("alarm"))
    cy.send(Join(bad.charter.id))
    if fault == "leave":
        cy.send(Leave())
    if fault == "drop":
        cy.cut()
    rig.advance(3)
    assert ada.last(Left).reason == "room_failed"
    assert bad.charter.id not in rig.directory.rooms
    assert (len(bo.all(Step)), good.logic.steps) == (12, 12)
    assert not cy.all(Goodbye)
    assert [str(failure.value) for failure in failures] == [f"a fault in {fault}"]
    failures.clear()


def test_whoever_a_room_fails_on_is_told_once(rig, failures):
    (room := rig.open()).logic.faults.add("view")
    ada = rig.guest("Ada")
    assert (ada.do(Join(room.charter.id)), ada.last(Left).reason) == ("", "room_failed")
    failures.clear()


def test_a_room_closes_though_its_game_cannot_even_give_its_name(rig, failures):
    ada, bo = rig.guests("Ada Bo", room := rig.open())
    room.logic.__class__ = type("Nameless", (ToyLogic,), {"name": property(lambda _: 1 / 0)})
    bo.do(Leave())
    assert (ada.last(Left).reason, room.charter.id in rig.core.rooms.index.rooms) == (
        "room_failed",
        False,
    )
    failures.clear()


def test_a_result_that_is_stored_after_its_room_closed_troubles_nobody(rig):
    rig.guest("Ada", room := rig.open()).do(Do("begin"))
    rig.database.stall()
    room.table.record_match([seat.score_row("red", 1) for seat in room.people], None)
    room.close("closed", "")
    rig.advance(0.1)
    rig.database.release()
    assert len(rig.stored()) == 1


def test_a_file_for_a_private_room_does_not_show_that_it_is_open(rig):
    (ada := rig.guest("Ada")).do(Open("toy", [], private=True))
    token = rig.guest("Bo").welcome.token
    for number in (ada.last(Entered).room, 99999):
        with pytest.raises(Refusal) as caught:
            result_of(rig.api.upload(token, number, "name", b""))
        assert caught.value.detail == "You have no seat in that room."


def test_a_standing_room_that_fails_as_it_is_restored_is_opened_once(rig, failures, monkeypatch):
    rig.guest("Ada", rig.standing("stadium"))
    rig.advance(2)
    roster = Room.roster

    def fail_once(room):
        monkeypatch.setattr(Room, "roster", roster)
        raise ValueError

    monkeypatch.setattr(Room, "roster", fail_once)
    rig = rig.crashed()
    stadium = rig.standing("stadium")
    rig.advance(6)
    assert (rig.standing("stadium") is stadium, len(failures)) == (True, 1)
    failures.clear()


def test_a_standing_room_comes_back_under_its_id(rig):
    stadium = rig.standing("stadium")
    stadium.close("closed", "Closed.")
    rig.advance(6)
    assert rig.standing("stadium") is not stadium
    assert rig.standing("stadium").charter.id == stadium.charter.id


def test_the_lobby_hears_of_changes_once_a_second(rig):
    idler, room = rig.guest("Idler"), rig.open()
    for name in "ABC":
        rig.guest(name, room)
    rig.advance(5)
    _, update = idler.all(Rooms)
    assert [(r.name, r.players) for r in update.rooms] == [
        ("Stadium", 0),
        ("Tag Park", 0),
        ("Banzai Arena", 0),
        ("Freeze Rink", 0),
        ("Obstacle Race", 0),
        ("Football Cup", 0),
        ("Corner Café", 0),
        ("Toy room", 3),
    ]


def test_the_lobby_hears_that_a_game_has_renamed_its_room(rig):
    idler, room = rig.guest("Idler"), rig.open()
    rig.advance(2)
    room.logic.name = "Attic"
    room.logic.table.renamed()
    rig.advance(2)
    assert idler.last(Rooms).rooms[-1].name == "Attic"


@pytest.mark.parametrize("seed", range(3))
def test_churn_leaves_no_timer_room_or_player(tmp_path, seed):
    rig, random = Rig(tmp_path, "limits.exempt_addresses = ['192.0.2.1']"), Random(seed)
    visitors = [rig.guest(f"P{n}") for n in range(8)]
    keys = [visitor.welcome.key for visitor in visitors]
    opened = weakref.WeakSet()
    for _ in range(400):
        n, room_id = random.randrange(8), random.choice(list(rig.directory.rooms))
        moves = [Open("toy", [], bots=2), Open("plaza", [], bots=3), Leave(), Do("alarm")]
        move = random.choice([*moves, Join(room_id), Join(room_id, spectate=True), "cut", "back"])
        if move == "cut":
            visitors[n].cut()
        elif move == "back":
            visitors[n] = rig.connect()
            visitors[n].send(Hello(key=keys[n]))
        else:
            visitors[n].send(move)
        opened.update(room for room in rig.directory.rooms.values() if not room.charter.standing)
        seated = [seat.player for room in rig.directory.rooms.values() for seat in room.people]
        assert len(seated) == len(set(seated))
        rig.advance(random.random() / 2)
    assert opened
    while visitors:
        visitors.pop().cut()
    rig.advance(100)
    gc.collect()
    assert rig.timers() == []
    assert (
        list(opened),
        rig.core.people.players.online,
        rig.core.gateway.connections,
    ) == ([], {}, set())
