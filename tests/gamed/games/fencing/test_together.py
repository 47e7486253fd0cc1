"""Solving one grid together: in a room for it, and after a match."""

from gamed.games.fencing.messages import Agree, Board, Point, Regroup, Start, Waiting, Write
from gamed.games.fencing.rules.terms import Ending, Phase
from gamed.games.fencing.stragglers import IDLE_SECONDS, LONGEST_WAIT_SECONDS
from protocols.messages import Leave, Stakes
from tests.gamed.games.fencing.sandbox import answers, begin, open_room, pieced_together

Z, F = 56, 6


def test_friends_share_every_clue_and_end_by_filling_the_grid(rig):
    room = open_room(rig, bots=2, mode="together", seconds=5)
    ada, bob = begin(rig, room, "Ada", "Bob")
    board = bob.last(Board)
    assert (len(board.teams), len(board.clues)) == (1, board.grid.entries)
    assert not ada.last(Stakes).rated
    rig.advance(60)
    ada.send(Write(Z, "Q"))
    for place, (square, answer) in enumerate(answers(room).items()):
        assert bob.last(Board).phase is Phase.PLAYING
        assert not (ada, bob)[place % 2].do(Write(square, answer))
    assert bob.last(Board).result.ending is Ending.FULL
    (match,) = rig.stored()
    assert (match.winner, [row.score for row in match.scores]) == ("blue", [29, 28])


def test_no_bot_takes_over_when_friends_leave(rig):
    room = open_room(rig, bots=2, mode="together")
    (ada,) = begin(rig, room, "Ada")
    rig.guest("Sam", room, spectate=True)
    ada.do(Leave())
    assert room.seats == {}


def finishing(rig):
    """A match is over, and Bob is at the grid."""
    ada, bob = begin(rig, open_room(rig, seconds=1), "Ada", "Bob")
    rig.advance(1)
    bob.do(Write(F, "F"))
    return ada, bob


def test_a_friend_who_is_finishing_keeps_the_grid_until_they_agree(rig):
    ada, bob = finishing(rig)
    assert bob.do(Agree()) == "out_of_turn"
    ada.do(Regroup())
    rig.advance(IDLE_SECONDS - 5)
    assert not bob.do(Write(Z, "Z"))
    rig.advance(IDLE_SECONDS - 5)
    assert ada.last(Waiting) == bob.last(Waiting) == Waiting([bob.seat])
    assert len(pieced_together(bob.events)["letters"]) == 2
    bob.do(Agree())
    assert bob.last(Board).phase is Phase.GATHERING


def test_the_next_match_starts_once_they_have_stopped(rig):
    ada, _ = finishing(rig)
    ada.do(Start())
    assert ada.last(Board).phase is Phase.OVER
    rig.advance(IDLE_SECONDS + 1)
    assert ada.last(Board).phase is Phase.COUNTDOWN


def test_nobody_can_hold_the_room_up_for_good(rig):
    ada, bob = finishing(rig)
    ada.do(Regroup())
    for _ in range(LONGEST_WAIT_SECONDS // 10 + 1):
        bob.do(Point(Z, True))
        rig.advance(10)
    assert ada.last(Board).phase is Phase.GATHERING


def test_the_wish_lapses_with_its_host(rig):
    ada, bob = finishing(rig)
    ada.do(Regroup(), Leave())
    rig.advance(IDLE_SECONDS + 5)
    assert (bob.last(Waiting), bob.last(Board).phase) == (Waiting([]), Phase.OVER)


def test_the_last_matchs_timer_does_no_harm_in_the_next_countdown(rig):
    room = open_room(rig, seconds=4, goal_percent=1)
    ada, _ = begin(rig, room, "Ada", "Bob")
    rig.advance(2)
    assert not ada.do(*(Write(square, answers(room)[square]) for square in range(Z, Z + 3)))
    assert not ada.do(Start())
    rig.advance(3)
    assert (room.closed, ada.last(Board).phase) == (False, Phase.PLAYING)
