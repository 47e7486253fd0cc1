import pytest

from gamed.games.endgame.bots import gunner
from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.rules.events import Died
from gamed.games.endgame.rules.terms import Cause, Key, Level
from tests.gamed.games.endgame.sandbox import BLU_A, ORIGIN, RED_A, Sandbox, X, Y, Z, press


@pytest.mark.parametrize(("own", "rivals"), [(ORIGIN, Y * 14), (Z * 14, ORIGIN), (Z * 9, Y * 9)])
def test_a_bot_leads_its_shot(own, rivals):
    box = Sandbox()
    box.float(RED_A, vel=own)
    box.float(BLU_A, X * 50, rivals)
    box.run()
    aim, _ = gunner.line_of_fire(Sight(box.world, box.pilots[RED_A], Level.HARD))
    box.run(1, press(Key.SHOOT, aim, 90))
    box.run(15)
    assert box.events == [Died(BLU_A, Cause.BOOLEIT, RED_A)]
