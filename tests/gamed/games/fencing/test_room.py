"""A Fencing room, as its clients meet it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from twisted.internet.defer import Deferred

from gamed.games.fencing.library import Library
from gamed.games.fencing.messages import (
    Board,
    Choose,
    Point,
    Pointed,
    Regroup,
    Result,
    Start,
    Update,
    Write,
)
from gamed.games.fencing.rules.terms import Ending, Phase
from gamed.games.fencing.terminal.sheet import Sheet
from gamed.rooms import snapshot
from gamed.rooms.handle import LocalHandle
from protocols.lobby import Option
from protocols.messages import Entered, Hello, Join, Leave, Left, Open, Refused, Said, Say
from protocols.refusal import Refusal
from tests.gamed.games.fencing.files.samples import XD, ipuz
from tests.gamed.games.fencing.sandbox import (
    BLUE,
    FIELD,
    RED,
    STAIRS,
    begin,
    open_room,
    pieced_together,
    puzzle,
)
from tests.rig import Rig, result_of, state_of

Z, F = 56, 6  # Blue's corner of the field, and red's.


def teams(visitor):
    return {m.name: m.team for m in pieced_together(visitor.events)["members"].values() if m.seat}


def reason(visitor, command):
    visitor.send(command)
    assert isinstance(visitor.events[-1], Refused)
    return visitor.events[-1].reason


def test_newcomers_go_to_the_smallest_team_and_may_choose_one_with_room(rig):
    room = open_room(rig, team_players=2)
    ada, bob, cy = (rig.guest(name, room) for name in ("Ada", "Bob", "Cy"))
    assert teams(ada) == {"Ada": BLUE, "Bob": RED, "Cy": BLUE}
    assert (reason(bob, Choose(BLUE)), reason(bob, Choose(2))) == ("team_full", "no_team")
    cy.send(Choose(RED))
    assert teams(ada)["Cy"] == RED


def test_a_countdown_starts_everyone_together_and_shows_no_clue(rig):
    room = open_room(rig)
    ada, bob = rig.guest("Ada", room), rig.guest("Bob", room)
    assert reason(bob, Start()) == "not_host"
    ada.send(Start())
    rig.advance(2.9)
    board = bob.last(Board)
    assert (board.phase, board.clock_ms, board.clues, board.notes) == (
        Phase.COUNTDOWN,
        3000,
        [],
        "",
    )
    for command in (Write(Z, "Z"), Point(Z, False), Choose(RED), Start(), Regroup()):
        assert reason(ada, command) == "out_of_turn"
    rig.advance(0.1)
    for board in (ada.last(Board), bob.last(Board)):
        assert (board.phase, board.clock_ms, len(board.clues)) == (Phase.PLAYING, 900_000, 7)


def test_bots_fill_the_empty_teams_and_give_way_to_people(rig):
    room = open_room(rig, teams=3)
    ada, bob = rig.guest("Ada", room), rig.guest("Bob", room)
    bob.send(Choose(BLUE))
    ada.send(Start())
    assert teams(ada) == {"Ada": 0, "Bob": 0, "Pixel": 1, "Widget": 2}
    cy = rig.guest("Cy", room)
    assert teams(ada) == {"Ada": 0, "Bob": 0, "Cy": 1, "Widget": 2}
    cy.send(Leave())
    assert teams(ada)["Pixel"] == 1


@pytest.mark.parametrize(
    ("how", "phase"),
    [
        ({"bots": 2}, Phase.COUNTDOWN),
        ({"bots": 1}, Phase.GATHERING),
        ({"bots": 2, "private": True}, Phase.GATHERING),
        ({"bots": 2, "options": [Option("wait", "true")]}, Phase.GATHERING),
    ],
)
def test_a_room_with_enough_bots_starts_by_itself_unless_friends_are_expected(rig, how, phase):
    ada = rig.guest("Ada")
    ada.send(Open("fencing", **{"options": [], **how}))
    rig.advance(0.1)
    assert ada.last(Board).phase is phase


def test_the_host_is_the_owner_or_else_whoever_is_here_first(rig):
    ada = rig.guest("Ada")
    ada.send(Open("fencing", []))
    room = rig.directory.rooms[ada.last(Entered).room]
    bob = rig.guest("Bob", room)
    ada.send(Leave())
    assert bob.last(Board).host == bob.seat
    ada.send(Join(room.charter.id))
    assert bob.last(Board).host == ada.last(Entered).seat
    ada.cut()
    assert bob.last(Board).host == bob.seat


def test_each_move_is_accepted_or_refused_explicitly_and_in_order(rig):
    ada, _ = begin(rig, open_room(rig), "Ada", "Bob")
    before = len(ada.events)
    for move in (Write(Z, "z"), Write(Z, "z"), Write(57, "q"), Write(57, "a"), Write(999, "a")):
        ada.send(move)
    answers = [e.mover if isinstance(e, Update) else e.reason for e in ada.events[before:]]
    assert answers == [ada.seat, "claimed", ada.seat, "cooling", "unreachable"]


def test_cursors_and_team_chat_go_to_team_mates_alone(rig):
    ada, bob, cy = begin(rig, open_room(rig), "Ada", "Bob", "Cy")
    ada.send(Point(Z, True))
    ada.send(Say("Left side is mine", team=True))
    assert [v.all(Pointed) for v in (ada, bob, cy)] == [[], [], [Pointed(ada.seat, Z, True)]]
    assert (len(cy.all(Said)), bob.all(Said)) == (1, [])
    assert reason(ada, Point(F, False)) == "unreachable"


def test_a_seat_is_held_for_the_whole_match_and_no_longer(rig):
    room = open_room(rig)
    ada, bob = begin(rig, room, "Ada", "Bob")
    ada.send(Write(Z, "Z"))
    ada.send(Write(57, "Q"))
    ada.cut()
    bob.cut()
    rig.advance(800)
    back = rig.connect()
    back.send(Hello(token=ada.welcome.token))
    assert back.last(Entered).seat == ada.seat
    for part in ("clues", "claims", "letters", "marks"):
        assert pieced_together(back.events)[part] == pieced_together(ada.events)[part]
    rig.advance(100 + 30)
    assert [seat.name for seat in room.people] == ["Ada"]


def test_leaving_and_coming_back_changes_neither_team_nor_score(rig):
    room = open_room(rig)
    ada, bob, _ = begin(rig, room, "Ada", "Bob", "Cy")
    ada.send(Write(Z, "Z"))
    ada.send(Leave())
    bob.send(Leave())
    ada.send(Join(room.charter.id))
    (me,) = (member for member in ada.last(Board).members if member.name == "Ada")
    assert (me.team, me.squares, me.seat) == (BLUE, 1, ada.last(Entered).seat)


def test_the_move_that_wins_ends_the_match_and_stores_it_once(rig):
    grid = puzzle(STAIRS)
    ada, bob = begin(rig, open_room(rig, grid, nearest_squares=1), "Ada", "Bob")
    bob.send(Write(6, "I"))
    for square in (28, 29, 30, 23, 16, 17, 18):
        assert rig.stored() == []
        ada.send(Write(square, grid.squares[square].answer))
    assert ada.last(Board).result == Result(BLUE, Ending.GOAL)
    for square in (11, 4, 5):
        ada.send(Write(square, grid.squares[square].answer))
    rig.advance(1000)
    (match,) = rig.stored()
    assert [(row.name, row.team, row.score) for row in match.scores][:2] == [
        ("Ada", "blue", 7),
        ("Bob", "red", 1),
    ]
    assert match.winner == "blue"
    assert len(pieced_together(ada.events)["letters"]) == 11


def test_a_move_that_comes_after_the_limit_but_before_the_timer_does_not_count(rig):
    ada, _ = begin(rig, open_room(rig, seconds=10), "Ada", "Bob")
    rig.clock.rightNow += 10.01
    ada.send(Write(Z, "Z"))
    assert [(match.winner, match.scores[0].score) for match in rig.stored()] == [(None, 0)]


@pytest.mark.parametrize("limit", ["moves_per_player", "moves_per_team"])
def test_moves_are_bounded(tmp_path, limit):
    rig = Rig(tmp_path, f"games.fencing.{limit} = 2")
    ada, bob = begin(rig, open_room(rig, autocheck=False), "Ada", "Bob")
    ada.send(Write(Z, "A"))
    ada.send(Write(Z, "B"))
    assert reason(ada, Write(Z, "Z")) == limit
    bob.send(Write(F, "F"))
    assert bob.events[-1].mover == bob.seat


def test_after_a_match_the_host_may_regroup_or_play_another_puzzle(rig):
    ada, bob = begin(rig, open_room(rig, seconds=1), "Ada", "Bob")
    rig.advance(1)
    ada.send(Regroup())
    assert (bob.last(Board).phase, bob.last(Board).grid) == (Phase.GATHERING, None)
    ada.send(Start())
    rig.advance(4)
    assert bob.last(Board).grid.title != "Test"
    assert len(rig.stored()) == 2


def test_a_profile_remembers_only_the_latest_puzzles(rig):
    vars(rig.settings.games["fencing"])["remembered_puzzles"] = 2
    ada, played = rig.guest("Ada"), []
    for _ in range(3):
        ada.send(Open("fencing", [], bots=2))
        rig.advance(3.1)
        room = rig.directory.rooms[ada.last(Entered).room]
        played.append(room.logic.dump()["bout"]["puzzle_id"])
    rig.advance(1)
    ((profile,),) = rig.database.connection.execute("SELECT profile FROM profiles")
    assert json.loads(profile) == {"met": played[1:]}


def test_a_player_is_given_every_puzzle_once_and_then_the_one_met_longest_ago(rig):
    count, titles = len(Library(rig.settings.data).cards()), []
    key = rig.guest("Ada").welcome.key
    for _ in range(count + 1):
        ada = rig.connect()
        ada.send(Hello(key=key))
        ada.send(Open("fencing", [], bots=2))
        rig.advance(3.1)
        titles.append(ada.last(Board).grid.title)
        ada.send(Leave())
        ada.cut()
        rig.advance(61)
    assert len(set(titles)) == count
    assert titles[-1] == titles[0]


@pytest.mark.parametrize("count", [2, 3, 4])
def test_the_default_puzzle_has_room_for_every_team(rig, count):
    room = rig.open("fencing", count, teams=str(count))
    rig.advance(3.1)
    state = state_of(room)
    assert (state["phase"], state["warning"], len(state["teams"])) == ("playing", "", count)


def test_a_chosen_puzzle_whose_bases_overlap_is_played_with_a_warning(rig):
    (ada,) = begin(rig, open_room(rig, puzzle(["ABC", "DEF"])), "Ada")
    assert ["overlap" in board.warning for board in ada.all(Board)] == [True] * len(ada.all(Board))
    assert ada.last(Board).phase is Phase.PLAYING


def test_a_puzzle_may_be_named_by_its_title(rig):
    Library(rig.settings.data).add(puzzle(FIELD, "Sunday Best"))
    assert state_of(rig.open("fencing", puzzle=" sunday BEST"))["chosen"] == "Sunday Best"
    Library(rig.settings.data).add(puzzle(STAIRS, "Sunday Best"))
    with pytest.raises(Refusal, match="2 puzzles have that title"):
        rig.open("fencing", puzzle="Sunday Best")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"puzzle": "../gamed.db"}, "no puzzle"),
        ({"teams": "5"}, "teams"),
        ({"base": "corner", "corner_least": "2400", "corner_most": "2400"}, "No puzzle"),
    ],
)
def test_a_room_that_could_not_be_played_does_not_open(rig, options, cause):
    with pytest.raises(Refusal, match=cause):
        rig.open("fencing", **options)


def test_the_corner_rule_on_a_grid_that_fails_it_is_refused_with_the_reason(rig):
    with pytest.raises(Refusal, match="bottom left corner is 3 x 1"):
        open_room(rig, puzzle(STAIRS), base="corner")


def test_an_operators_room_of_bots_plays_one_match_and_then_closes(rig):
    room = rig.open("fencing", 2, seconds="20")
    rig.advance(23.1)
    assert state_of(room)["claimed"] == sum(row.score for row in rig.stored()[0].scores) > 0
    rig.advance(60)
    assert room.closed


@pytest.mark.parametrize("seconds", [0, 1, 30, 100])
def test_a_room_written_out_in_any_phase_comes_back_and_finishes(rig, seconds):
    room = rig.open("fencing", 2, seconds="60")
    if seconds:
        rig.advance(seconds)
    dumped, view = json.loads(json.dumps(snapshot.dump(room))), state_of(room)
    room.close("test", "")
    again = snapshot.restore(room.runtime, dumped)
    assert state_of(again) == view
    rig.directory.add(again)
    rig.advance(64)
    assert len(rig.stored()) == 1


def upload(room, visitor, content, name="farm.XD"):
    result_of(LocalHandle(room).upload(visitor.welcome.player, name, content.encode()))


def test_the_host_may_upload_a_puzzle_for_this_room_alone(rig):
    room, before = rig.open("fencing"), Library(rig.settings.data).cards()
    ada, bob = rig.guest("Ada", room), rig.guest("Bob", room)
    with pytest.raises(Refusal, match="host"):
        upload(room, bob, XD)
    upload(room, ada, XD)
    with pytest.raises(Refusal, match="1 Down"):
        upload(room, ada, XD.replace("D1. Milker ~ COW", ""))
    assert bob.last(Board).chosen == "Farm"
    ada.send(Start())
    with pytest.raises(Refusal, match="under way"):
        upload(room, ada, XD)
    assert (bob.last(Board).grid.title, bob.last(Board).chosen) == ("Farm", "")
    assert Library(rig.settings.data).cards() == before


def test_an_entry_is_played_across_a_blank(rig):
    room = rig.open("fencing", goal_percent="100")
    ada, _ = rig.guest("Ada", room), rig.guest("Bob", room)
    upload(room, ada, ipuz(solution=[["É", " ", ["T", "S"]], [*"O#O"], [*"WEE"]]), "a.json")
    ada.send(Start())
    rig.advance(3)
    board = ada.last(Board)
    assert (board.grid.voids, board.clues[0].start, board.clues[0].length) == ([1], 0, 3)
    assert Sheet(board, 0, 0, []).entries[0].squares == (0, 2)
    assert reason(ada, Write(1, "A")) == "unreachable"
    ada.send(Write(0, "e"))
    ada.send(Write(2, "s"))
    assert pieced_together(ada.events)["teams"][BLUE] == (1, 2)


@given(st.integers(2, 4), st.integers(1, 3), st.integers(0, 12), st.lists(st.integers(0, 4)))
def test_whoever_comes_and_goes_no_team_is_empty_or_has_too_many_people(
    tmp_path_factory, count, most, bots, turns
):
    rig = Rig(tmp_path_factory.mktemp("rig"))
    room = open_room(rig, bots=min(bots, count * most), teams=count, team_players=most, wait=True)
    watcher = rig.guest("Sam", room, spectate=True)
    people = [*begin(rig, room, "Ada"), *(rig.guest(name) for name in ("Bob", "Cy", "Di", "Ed"))]
    for turn in turns:
        seated = room.seat_of(people[turn].welcome.player)
        people[turn].send(Leave() if seated else Join(room.charter.id))
        members = [m for m in pieced_together(watcher.events)["members"].values() if m.seat]
        assert {member.team for member in members} == set(range(count))
        assert len({member.name for member in members}) == len(members) <= count * most
        for team in range(count):
            assert sum(m.team == team and not m.bot for m in members) <= most


def test_the_next_match_starts_without_those_who_are_away(rig):
    ada, bob = begin(rig, open_room(rig, seconds=5), "Ada", "Bob")
    bob.cut()
    rig.advance(6)
    ada.send(Start())
    assert teams(ada) == {"Ada": BLUE, "Pixel": RED}
    rig.advance(60)  # Bob's hold would have run out by now.


def test_when_no_other_puzzle_suits_the_host_is_told_and_the_room_stays(rig):
    room = open_room(rig, puzzle(["A" * 7] * 7), base="corner", corner_least=49, corner_most=49)
    ada, _ = begin(rig, room, "Ada", "Bob")
    rig.advance(900)
    assert (reason(ada, Start()), reason(ada, Start())) == ("no_puzzle", "no_puzzle")
    assert ada.all(Left) == []


def test_an_operators_room_with_too_few_bots_closes_if_nobody_comes(rig):
    room = rig.open("fencing", 2, teams="3")
    rig.advance(60)
    assert room.closed


def test_a_start_cannot_cross_another_or_an_upload(rig):
    room, waiting = rig.open("fencing"), []
    ada = rig.guest("Ada", room)
    vars(room.runtime.host)["offload"] = lambda *call: waiting.append(Deferred()) or waiting[-1]
    uploading = LocalHandle(room).upload(ada.welcome.player, "farm.xd", b"")
    ada.send(Start())
    assert reason(ada, Start()) == "out_of_turn"
    waiting[0].callback("a puzzle")
    with pytest.raises(Refusal, match="under way"):
        uploading.addErrback(lambda failure: [failure]).result[0].raiseException()


def test_after_the_match_everyone_sees_each_others_cursors(rig):
    ada, bob = begin(rig, open_room(rig, seconds=1), "Ada", "Bob")
    rig.advance(1)
    ada.send(Point(F, False))
    assert bob.all(Pointed) == [Pointed(ada.seat, F, False)]


def test_a_crowd_is_given_a_larger_puzzle(rig):
    pair, crowd = rig.open("fencing", 2), rig.open("fencing", 16)
    rig.advance(1)
    assert [state_of(room)["grid"]["width"] for room in (pair, crowd)] == [7, 15]
