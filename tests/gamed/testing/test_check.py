"""`check_game` passes a sound game, and names the fault of each spoilt one."""

import random
import re
from dataclasses import replace

import pytest

from gamed.audience import REPLAY, SPECTATOR
from gamed.game import TeamSizes
from gamed.testing import check_game
from gamed.testing.checks import matches
from protocols.schema import U8
from protocols.vocabulary import Command, Event, Vocabulary
from tests.gamed.testing.race import Race, RaceLogic, Roll, View


def failure(logic=RaceLogic, **parts):
    with pytest.raises(AssertionError) as raised:
        check_game(Race(logic, **parts), seed=5, matches=1)
    return str(raised.value)


class Stepwise(RaceLogic):
    def move(self, steps):
        super().move(steps)
        self.table.keep_step(steps)

    def catch_up(self, steps):
        for step in steps:
            RaceLogic.move(self, step)


class Steered(RaceLogic):
    """Its rolls are inputs, which wait through a restore."""

    def tick(self):
        super().tick()
        for seat in self.table.seats.values():
            for payload in self.table.inputs(seat).take():
                self.steer(seat, Race.vocabulary.decode_command(payload))

    def steer(self, seat, roll):
        if self.state.playing and self.state.teams[seat.id] == self.state.turn and roll.dice < 3:
            self.command(seat, roll)


class Untidy(RaceLogic):
    """It has a set in its dump, and a clock in its view that clients run by themselves."""

    def dump(self):
        return super().dump() | {"set": sorted({1, 2, 3}, key=lambda n: hash((n, id(self))))}

    def view(self, seat):
        return replace(view := super().view(seat), places=[*view.places, int(self.table.now)])


class Tickless(RaceLogic):
    def join(self, seat, profile):
        super().join(seat, profile)
        self.table.set_deadline("begin", 0)

    def deadline(self, name):
        self.tick()


@pytest.mark.parametrize(
    "game",
    [
        Race(),
        Race(Stepwise, stepwise=True),
        Race(Steered, input=Roll),
        Race(Untidy),
        Race(Tickless, tick_seconds=None),
    ],
    ids=lambda game: game.logic.__name__,
)
def test_a_sound_game_passes(game):
    report = check_game(game, matches=1)
    assert report.results >= 2
    assert report.restores > 20 < report.commands


def test_state_that_the_dump_leaves_out():
    class Forgetful(RaceLogic):
        rolls = 0

        def move(self, steps):
            self.rolls += 1
            super().move(steps + self.rolls)

    assert re.fullmatch(
        r"A room that was restored at [\d.]+ s did not go on as its twin did\.\n"
        r"Found in Race, seed 5, bots alone, at [\d.]+ s\.\n"
        r"    dump\(\)\.places\[\d\]: \d+ in the twin, \d+ in the restored room\n"
        r"(    view.*\n)+Keep all that matters in what `dump` gives.*",
        failure(Forgetful),
    )


def test_a_dump_that_cannot_be_read():
    class Garbled(RaceLogic):
        def dump(self):
            return super().dump() | {"turn": "mine"}

    assert "cannot be dumped and restored" in failure(Garbled)


def test_a_restore_that_sets_a_deadline_afresh():
    class Hasty(RaceLogic):
        def __init__(self, table, state):
            super().__init__(table, state)
            table.set_deadline("bonus", 4)

        def deadline(self, name):
            self.move(1)
            self.show()

    assert "did not go on as its twin did" in failure(Hasty)


def test_chance_from_elsewhere():
    elsewhere = random.Random(1)

    class Loaded(RaceLogic):
        def die(self):
            return elsewhere.randint(1, 6) if sum(self.state.places) > 10 else super().die()

    assert "Two rooms with the same seed played differently" in failure(Loaded)


def test_a_stepwise_game_that_does_not_keep_a_change():
    assert "must call `table.keep` or `table.keep_step`" in failure(stepwise=True)


def test_a_stepwise_game_that_loses_a_deadline():
    class Impatient(Stepwise):
        def move(self, steps):
            super().move(steps)
            self.table.set_deadline("too slow", 0.5)

        def deadline(self, name):
            self.state.goal += 1
            self.table.keep()

    assert "set again the deadlines" in failure(Impatient, stepwise=True)


@pytest.mark.parametrize(
    ("change", "place"),
    [
        (
            lambda logic: setattr(logic.state, "goal", logic.state.goal + 1),
            "dump().goal: 30 before",
        ),
        (lambda logic: logic.die(), "table.random: "),
        (lambda logic: logic.table.set_deadline("turn", 5), "deadlines.game:turn: nothing before"),
    ],
)
def test_a_refusal_that_comes_after_a_change(change, place):
    class Eager(RaceLogic):
        def check(self, seat, command):
            if command.dice > 2:
                change(self)
            super().check(seat, command)

    message = failure(Eager)
    assert message.startswith("A refused command changed the room.")
    assert "Player 1 sent Roll(dice=" in message
    assert place in message


def test_a_command_that_a_stranger_could_close_the_room_with():
    class Trusting(RaceLogic):
        def check(self, seat, command):
            assert ("no", "one", "two")[command.dice]
            super().check(seat, command)

    message = failure(Trusting)
    assert message.startswith("The game raised IndexError, which would close its room")
    assert "Player 1 sends Roll(dice=" in message


def test_an_input_that_a_stranger_could_close_the_room_with():
    class Trusting(Steered):
        def steer(self, seat, roll):
            super().steer(seat, Roll((0, 1, 2)[roll.dice]))

    assert "The game raised IndexError" in failure(Trusting, input=Roll)


def test_a_game_with_teams_that_cannot_be_forfeited():
    class Stubborn(RaceLogic):
        def forfeit(self, winner):
            if max(self.state.places) < self.state.goal:
                raise NotImplementedError
            super().forfeit(winner)

    with pytest.raises(AssertionError, match=r"NotImplementedError(.|\n)*calls (leave|resign)\(\)"):
        check_game(Race(Stubborn), matches=0, goal=60_000)


class Untyped(Command):
    pass


class Vague(Event, type=0x8002):
    share: float


class Tidy(Command, type=0x8002):
    square: U8

    def __post_init__(self):
        self.square = min(self.square, 1)


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (Untyped, "Untyped has a type that is not a game's"),
        (Vague, "Vague does not survive its codec(.|\n)*float'> has no wire format"),
        (Tidy, r"Tidy does not survive its codec(.|\n)*read Tidy\(square=1\)"),
    ],
)
def test_a_message_that_its_codec_cannot_carry(message, cause):
    vocabulary = Vocabulary({"Roll": Roll, "View": View, "other": message})
    assert re.match(cause, failure(vocabulary=vocabulary))


def test_a_result_that_is_recorded_before_it_is_shown():
    class Early(RaceLogic):
        def forfeit(self, winner):
            self.record(winner)
            self.state.playing, self.state.winner = False, 1
            self.show()

    message = failure(Early)
    assert message.startswith("The replay does not end as the match did.")
    assert "winner: null in the replay, 1 in the room" in message


def test_a_match_that_is_never_begun():
    class Unbegun(RaceLogic):
        def begin(self):
            self.state.playing = True

    assert "has a result, but no replay" in failure(Unbegun)


@pytest.mark.parametrize(("whom", "also"), [("spectators", REPLAY), ("the replay", SPECTATOR)])
def test_a_game_that_sends_only_to_seats(whom, also):
    class Secretive(RaceLogic):
        def show(self):
            for seat in self.table.seats.values():
                self.table.send(self.view(seat), [seat.id])
            self.table.send(self.view(None), [also])

    message = failure(Secretive)
    assert message.startswith(f"The game stands still for {whom}")
    assert re.search(r"places\[0\]: 0 before, \d after", message)


def test_bots_in_a_game_with_no_tick():
    assert "would never move" in failure(Tickless, tick_seconds=None, default_bots=2)


def test_a_match_that_bots_cannot_end(monkeypatch):
    monkeypatch.setattr(matches, "MOST_SECONDS", 1)
    assert "The bots' match did not end" in failure()


def test_a_game_with_teams_and_no_match(monkeypatch):
    monkeypatch.setattr(matches, "BEGIN_SECONDS", 1)

    class Idle(RaceLogic):
        def begin(self):
            pass

    assert "no match came to a result" in failure(Idle)


def test_a_game_that_offers_more_sides_than_it_can_play_fails():
    assert "an arranged match" in failure(teams=TeamSizes(1, 1, 2, 3))
