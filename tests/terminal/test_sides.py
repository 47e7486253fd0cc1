"""A game of more than two sides, at a terminal."""

from gamed.terminal.visit import NoView
from protocols.lobby import Queue
from tests.melee import Melee
from tests.rig import Rig
from tests.terminal.sitter import Sitter


class Playable(NoView):
    playable = True


def test_the_lobby_says_how_many_play_and_how_many_are_there(tmp_path):
    melee = Melee(1, 1, 2, 6)
    melee.terminal_view = lambda: Playable
    rig = Rig(tmp_path, games={"melee": melee})
    ada = Sitter(rig, "Ada", installed={"melee": melee})
    assert "2 to 6 players, each for themselves." in ada.text
    ada.choose("Quick play")
    assert "1 of 2" in ada.wait(1)
    rig.guest("Bo").do(Queue("melee"))
    assert "2 of up to 6" in ada.wait(3)
