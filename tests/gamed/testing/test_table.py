"""The table in memory."""

import gc
import subprocess
import sys
import traceback

import pytest
from twisted.internet.defer import Deferred

from gamed.achievements import Achievement
from gamed.table import Place
from gamed.testing import open_table
from protocols.messages import Paused, Roster, Said
from protocols.refusal import Refusal
from protocols.vocabulary import Event, encode
from tests.gamed.testing.race import Options, Race, RaceLogic, Roll, View


def begun(game=None, **how):
    table = open_table(game or Race(), **how)
    ann, bob = table.sit("Ann"), table.sit("Bob")
    table.tick()
    return table, ann, bob


def test_people_play_and_each_is_sent_their_own_view():
    table, ann, bob = begun(goal=1)
    eye = table.watch()
    with pytest.raises(Refusal, match="not your turn"):
        bob.send(Roll(1))
    with pytest.raises(Refusal, match="Take a seat"):
        eye.send(Roll(1))
    assert (table.playing, table.result) == (True, None)
    ann.send(Roll(1))
    assert [one.events[-1].own_team for one in (ann, bob, eye)] == [0, 1, None]
    assert [one.view for one in (ann, bob, eye)] == [one.last(View) for one in (ann, bob, eye)]
    assert (table.playing, table.result.winner, table.replay[-1]) == (False, "red", eye.view)


def test_a_seed_gives_the_same_match_and_another_seed_another():
    def replay(seed):
        table = open_table(Race(), seed=seed, bots=2)
        table.play_out()
        return table.replay

    assert replay(1) == replay(1) != replay(2)


def test_ticks_and_deadlines_come_on_time_and_only_while_someone_is_there():
    class Timed(RaceLogic):
        ticks, rung = 0, None

        def tick(self):
            self.ticks += 1

        def deadline(self, name):
            self.rung = self.table.now, self.ticks

    table = open_table(Race(Timed, tick_seconds=0.05))
    table.advance(5)
    table.sit("Ann")
    table.logic.table.set_deadline("bell", 3)
    table.advance(3)
    assert (table.now, table.logic.ticks, table.logic.rung) == (3, 60, (3, 59))
    for _ in range(100):
        table.tick()
    assert table.logic.ticks == 160


def test_a_bot_that_was_seated_stays_until_its_seat_is_needed():
    table = open_table(Race())
    assert table.sit_bot().bot
    table.sit("Ann"), table.sit("Bob")
    assert [seat.name for seat in table.seats] == ["Pixel", "Ann", "Bob"]
    with pytest.raises(Refusal, match="3 seats are taken"):
        table.sit_bot()
    table.sit("Cy")
    with pytest.raises(Refusal, match="3 seats are taken"):
        table.sit("Di")
    assert [seat.name for seat in table.seats] == ["Ann", "Bob", "Cy"]


def test_an_arranged_match_is_rated_and_bots_fill_an_empty_side():
    table = open_table(Race(), sides=[["Bob"], ["Ann"]])
    table.tick()
    table.players["Bob"].resign()
    assert (table.result.winner, table.result.rated) == ("blue", True)
    table = open_table(Race(), sides=[["Ann"]])
    assert [seat.bot for seat in table.seats] == [False, True]
    with pytest.raises(Refusal, match="those who began it"):
        table.sit("Bob")


def test_a_seat_is_held_for_a_while_after_a_drop():
    table, ann, bob = begun()
    ann.drop()
    assert [one.away for one in bob.last(Roster).occupants] == [True, False]
    with pytest.raises(AssertionError, match="Ann is not in the room"):
        ann.send(Roll(1))
    table.advance(29)
    ann.come_back()
    ann.send(Roll(1))
    ann.drop()
    table.advance(30)
    with pytest.raises(Refusal, match="no longer held"):
        ann.come_back()


def test_a_restart_keeps_what_was_dumped_and_brings_everyone_back():
    table, ann, bob = begun(goal=1)
    eye, now = table.watch(), table.now
    ann.send(Roll(0))
    table.logic.unkept = True
    table.restart()
    assert not hasattr(table.logic, "unkept")
    assert (table.now, eye.present, bool(ann.all(Paused))) == (now, True, True)
    bob.send(Roll(1))
    assert (table.result.winner, table.replay[0].turn, eye.last(View).winner) == ("blue", 0, 1)


def test_a_restart_of_a_stepwise_game_loses_what_it_did_not_keep():
    table, ann, _ = begun(Race(stepwise=True))
    ann.send(Roll(1))
    table.restart()
    assert ann.view.places == [0, 0]


def test_an_input_waits_for_the_game_to_take_it():
    table, ann, _ = begun(Race(input=Roll))
    ann.send(Roll(9))
    assert table.logic.table.inputs(ann.seat).take() == [encode(Roll(9))]


@pytest.mark.parametrize("method", ["join", "tick", "command", "deadline", "dump", "leave"])
def test_an_exception_reaches_the_test_with_its_traceback(method):
    def at_fault(*_):
        raise KeyError(method)

    def play():
        table, ann, _ = begun(Race(type("Faulty", (RaceLogic,), {method: at_fault})))
        ann.send(Roll(1))
        table.logic.table.set_deadline("bell", 1)
        table.advance(1)
        ann.leave()

    with pytest.raises(KeyError, match=method) as raised:
        play()
    assert traceback.extract_tb(raised.tb)[-1].name == "at_fault"


def test_a_refusal_from_a_deadline_does_not_pass_for_that_of_a_command():
    class Late(RaceLogic):
        def command(self, seat, command):
            self.table.set_deadline("now", 0)

        def deadline(self, name):
            raise Refusal("late", "Too late.")

    table, ann, _ = begun(Race(Late))
    with pytest.raises(AssertionError, match="where nothing can be refused"):
        ann.send(Roll(1))
    with pytest.raises(AssertionError, match="room has closed"):
        table.sit("Cy")


def test_a_deadline_that_lets_no_time_pass_is_a_failure_and_no_hang():
    class Spinning(RaceLogic):
        def deadline(self, name):
            self.table.set_deadline(name, 0)

    table, _, _ = begun(Race(Spinning))
    table.logic.deadline("again")
    with pytest.raises(AssertionError, match="Time cannot pass"):
        table.advance(1)


def test_what_the_codec_cannot_carry_is_a_failure():
    class Stray(Event, type=0x8002):
        pass

    table, ann, _ = begun()
    with pytest.raises(AssertionError, match="no client could read"):
        table.logic.table.send(Stray())
    table.logic.state.places[1] = -1
    with pytest.raises(ValueError, match="-1 is not from 0"):
        ann.send(Roll(1))


def test_create_may_await_a_thread_and_has_a_copy_of_the_data(tmp_path):
    class Reading(Race):
        async def create(self, table, options):
            file = table.host.data / "goal"
            goal = await table.host.offload(file.read_text)
            file.unlink()
            return await super().create(table, options.model_copy(update={"goal": int(goal)}))

    (tmp_path / "goal").write_text("7")
    table = open_table(Reading(), data=tmp_path)
    assert (table.logic.state.goal, (tmp_path / "goal").exists()) == (7, True)
    folder = table.data
    del table
    gc.collect()
    assert not folder.exists()


def test_awaiting_what_never_comes_is_a_failure():
    class Waiting(Race):
        async def create(self, table, options):
            await Deferred()

    with pytest.raises(AssertionError, match="needs a reactor"):
        open_table(Waiting())


def test_options_are_checked_as_the_lobbys_are():
    with pytest.raises(Refusal, match="race options: gaol: no such key"):
        open_table(Race(), gaol=3)
    assert open_table(Race(), options={"goal": 3}).logic.state.goal == 3


def test_a_game_has_its_settings_and_may_take_a_file():
    class Reading(RaceLogic):
        async def upload(self, seat, name, content):
            host = self.table.host
            self.state.goal = host.settings.goal * await host.offload(len, content)

    table, ann, _ = begun(Race(Reading, settings=Options), settings={"goal": 2})
    ann.upload("track", b"abc")
    assert table.logic.state.goal == 6


def test_profiles_achievements_and_boards_are_kept():
    class Keeping(RaceLogic):
        def join(self, seat, profile):
            super().join(seat, profile)
            self.table.save_profile(seat, {"visits": profile.get("visits", 0) + 1})

        def said(self, seat, text):
            table = self.table
            table.advance(seat, Achievement("talker", "Talker", "", (1,)))
            table.post("short", seat, len(text))
            table.when_done(table.ranking("short", seat), rankings.append, print)

    rankings = []
    table, ann, bob = begun(Race(Keeping), owner="Ann")
    ann.say("Hello")
    bob.say("Hi")
    assert (ann.last(Said).text, ann.achievements) == ("Hi", {"talker": 1})
    assert rankings[-1].best == [rankings[-1].own, Place(2, "Ann", 5)]
    bob.leave(), ann.leave()
    assert table.sit("Ann").profile == {"visits": 2}


def test_it_needs_no_reactor_thread_or_pytest():
    program = """
import sys, threading
from gamed.testing import open_table
from tests.gamed.testing.race import Race
open_table(Race(), bots=2).play_out()
print(threading.active_count(), {"twisted.internet.reactor", "pytest"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=120) == b"1 set()\n"
