import pytest

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Action
from protocols.refusal import Refusal
from tests.gamed.games.plaza.sandbox import Sandbox, item


@pytest.fixture
def timer():
    return item("game_timer", 3, 3)


def test_a_timer_steps_through_its_lengths(timer):
    room, shown = Sandbox(timer), []
    for _ in range(6):
        room.use(room.avatar(0, 0), timer, Action.STEP)
        shown.append(timer.state)
    assert shown == [180, 300, 600, 30, 60, 120]


def test_a_timer_counts_down_pauses_and_ends_once(timer):
    room = Sandbox(timer)
    ada = room.avatar(0, 0)
    room.use(ada, timer, Action.START)
    room.tick(20)
    room.use(ada, timer, Action.PAUSE)
    room.tick(500)
    assert timer.state == 110
    room.use(ada, timer, Action.START)
    room.tick(219)
    assert (timer.state, room.seen(events.TimerEnded)) == (1, [])
    room.tick(500)
    assert (timer.state, len(room.seen(events.TimerEnded))) == (120, 1)


@pytest.mark.parametrize(
    "actions", [[Action.PAUSE], [Action.START] * 2, [Action.START, Action.STEP], [Action.KICK]]
)
def test_an_action_out_of_turn_is_refused(timer, actions):
    room = Sandbox(timer)
    ada = room.avatar(0, 0)
    for action in actions[:-1]:
        room.use(ada, timer, action)
    with pytest.raises(Refusal):
        room.use(ada, timer, actions[-1])


def test_the_match_has_a_result_for_each_who_is_still_on_a_team(timer):
    room = Sandbox(timer)
    red, blue, quitter, _ = (room.avatar(x, 0) for x in range(4))
    room.state.teams.members.update({red.id: "red", blue.id: "blue", quitter.id: "red"})
    room.start()
    room.teams.give(red.id, 7)
    room.teams.give(quitter.id, 1)
    room.world.leave(quitter.id)
    room.tick(240)
    (finished,) = room.seen(events.MatchFinished)
    assert finished.results == {red.id: ("red", 7), blue.id: ("blue", 0)}
