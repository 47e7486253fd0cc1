from gamed.testing import check_game, open_table
from livegame.game import LivegameGame
from livegame.messages import Again, Phase, Point, Steer

UP, RIGHT, DOWN, LEFT = range(4)
TICK = LivegameGame.tick_seconds


def begin(**options):
    """A match whose countdown has just ended. Ann is red and stands on (2, 2), and Bob is blue."""
    table = open_table(LivegameGame(), seed=1, **options)
    ann, bob = table.sit("Ann"), table.sit("Bob")
    while ann.view.phase is not Phase.PLAYING:
        table.advance(TICK)
    return table, ann, bob


def test_a_runner_goes_on_until_the_wall():
    table, ann, bob = begin()
    ann.send(Steer(UP))
    ann.send(Steer(99))  # There is no such direction.
    table.advance(1)
    assert bob.view.players[0].at == Point(2, 0)


def test_the_most_coins_win_and_another_match_can_follow():
    table, ann, _ = begin(seconds=2)
    table.logic.state.world.coins = [(3, 2)]
    table.advance(1.75)
    ann.send(Steer(RIGHT))
    table.advance(0.25)
    assert table.result.winner == "red"

    ann.send(Again())
    table.advance(TICK)
    assert ann.view.phase is Phase.COUNTDOWN
    assert ann.view.players[0].score == 0


def test_the_game_is_sound():
    """Bots play whole matches, with restarts in the middle, and the replays are checked."""
    check_game(LivegameGame(), seconds=5)
