import pytest

from fourfall.game import Fourfall
from fourfall.messages import Drop
from gamed.testing import check_game, open_table
from protocols.refusal import Refusal


def test_team_mates_share_their_turn_and_a_diagonal_wins():
    table = open_table(Fourfall(), sides=[["Ann", "Abe"], ["Bob", "Bea"]])
    table.tick()
    moves = zip(["Ann", "Bob", "Abe", "Bea"] * 3, [0, 1, 1, 2, 2, 3, 2, 3, 3, 6, 3], strict=False)
    for name, column in moves:
        assert table.result is None
        table.players[name].send(Drop(column))
    assert table.result.winner == "red"


def test_a_full_column_is_refused():
    table = open_table(Fourfall())
    ann, bob = table.sit("Ann"), table.sit("Bob")
    table.tick()
    for player in [ann, bob] * 3:
        player.send(Drop(0))
    with pytest.raises(Refusal, match="no space"):
        ann.send(Drop(0))


def test_the_bot_blocks_three_in_a_row():
    table = open_table(Fourfall())
    ann = table.sit("Ann")
    table.sit_bot()
    table.tick()
    table.logic.state.board[0] = [0, 0]
    ann.send(Drop(0))
    table.tick()
    assert ann.view.board[0] == [0, 0, 0, 1]


def test_the_game_is_sound():
    check_game(Fourfall(), matches=1)
