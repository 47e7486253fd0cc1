"""An operator's secret puzzles."""

import pytest

from gamed.games.fencing.library import BUILT_IN, Library
from gamed.games.fencing.messages import Board, Point, Reveal, Write
from protocols.lobby import Option
from protocols.messages import Finished, Join, Leave, Open, Refused, Stakes
from protocols.refusal import Refusal
from tests.gamed.games.fencing.sandbox import FIELD, begin, puzzle
from tests.rig import result_of, state_of

Z, F = 56, 6  # Blue's corner of the field, and red's.


@pytest.fixture
def library(rig):
    return Library(rig.settings.data)


@pytest.fixture
def secret(library):
    return library.add(puzzle(FIELD, "Final"), secret=True)[0].id


def test_no_player_can_list_or_open_it_or_tell_that_it_exists(rig, library, secret):
    assert secret not in str(result_of(rig.api.catalogue.games()))
    assert result_of(rig.api.catalogue.choices("fencing", "puzzle", "final")) == []
    ada, heard = rig.guest("Ada"), []
    for _ in ("while it is there", "once it has gone"):
        for name in (secret, "Final"):
            ada.do(Open("fencing", [Option("puzzle", name)]))
        heard.append(ada.all(Refused)[-2:])
        if library.secret_cards():
            library.remove(secret)
    assert heard[0] == heard[1]
    assert [refused.reason for refused in ada.all(Refused)] == ["no_puzzle"] * 4


def test_the_end_opens_nothing_and_the_replay_waits_for_the_release(rig, library, secret):
    room = rig.open("fencing", puzzle=secret, seconds="5")
    ada, _ = begin(rig, room, "Ada", "Bob")
    before, rated = ada.last(Board).clues, ada.last(Stakes).rated
    ada.send(Write(Z, "Z"))
    rig.advance(5)
    assert (ada.last(Board).clues, rated) == (before, False)
    assert ada.do(Reveal(57), Write(F, "F"), Point(F, True)) == " ".join(["out_of_turn"] * 3)
    assert (state_of(room)["clues"], state_of(room)["letters"]) == ([], [])
    match = ada.last(Finished).match
    rig = rig.restarted()
    with pytest.raises(Refusal, match="released"):
        result_of(rig.api.history.replay_size(match, ""))
    library.release(secret)
    assert result_of(rig.api.history.replay_size(match, "")) > 0
    assert not rig.guest("Cy").do(Open("fencing", [Option("puzzle", "Final")]))


def test_a_secret_stays_one_when_added_again_and_a_public_puzzle_cannot_become_one(library, secret):
    card, is_new = library.add(puzzle(FIELD, "Again"))
    assert (card.secret, is_new, library.is_public(secret)) == (True, False, False)
    library.release(secret)
    with pytest.raises(Refusal, match="all can see"):
        library.add(puzzle(FIELD), secret=True)
    with pytest.raises(Refusal, match="no secret puzzle"):
        library.release(secret)


def test_no_newcomer_can_sit_down_to_read_what_a_team_has_reached(rig, secret):
    room = rig.open("fencing", puzzle=secret, seconds="5")
    _, bob = begin(rig, room, "Ada", "Bob")
    spy, join = rig.guest("Spy"), Join(room.charter.id)
    assert (spy.do(join), bob.do(Leave(), join)) == ("reserved", "")
    rig.advance(5)
    assert spy.do(join) == "reserved"


def test_the_host_cannot_replace_it_with_a_file(rig, secret):
    room = rig.open("fencing", puzzle=secret)
    ada, file = rig.guest("Ada", room), next(BUILT_IN.glob("*.xd"))
    with pytest.raises(Refusal, match="event"):
        result_of(room.logic.upload(room.seats[ada.seat], file.name, file.read_bytes()))
