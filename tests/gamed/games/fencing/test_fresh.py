"""Rooms on generated puzzles, which alone are rated."""

import pytest

from gamed.games.fencing.generator.stock import Stock
from gamed.games.fencing.library import Library
from gamed.games.fencing.messages import Board, Start
from gamed.games.fencing.state import FencingState
from gamed.state import loaded
from protocols.lobby import Option, Queue
from protocols.messages import Entered, Open, Stakes
from protocols.refusal import Refusal
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.games.fencing.sandbox import answers, begin, open_room
from tests.gamed.lobby.scene import challenge, room_of, team_up, yes
from tests.rig import result_of


def test_each_match_has_a_grid_of_its_own_that_no_other_room_can_open(rig):
    stock_up(rig.settings.data, 9, 2)
    rooms = [rig.open("fencing") for _ in range(2)]
    ada, _ = begin(rig, rooms[0], "Ada", "Bob")
    begin(rig, rooms[1], "Cy", "Di")
    assert ada.last(Stakes).rated
    assert answers(rooms[0]) != answers(rooms[1])
    assert Stock(rig.settings.data).count(9) == 0
    for name in (ada.last(Board).grid.title, rooms[0].logic.dump()["bout"]["puzzle_id"]):
        with pytest.raises(Refusal, match="no puzzle"):
            rig.open("fencing", puzzle=name or "Untitled")


def test_a_library_puzzle_is_never_rated_even_for_those_who_have_not_met_it(rig):
    ada, _ = begin(rig, open_room(rig), "Ada", "Bob")
    assert (ada.last(Stakes).rated, "fresh" in ada.last(Stakes).detail) == (False, True)


def test_with_an_empty_stock_a_match_does_not_wait_but_is_unrated(rig):
    ada, _ = begin(rig, rig.open("fencing"), "Ada", "Bob")
    titles = [card.title for card in Library(rig.settings.data).cards()]
    assert (ada.last(Board).grid.title in titles, ada.last(Stakes).rated) == (True, False)


def test_matches_against_bots_cannot_use_up_the_grids_for_quick_play(rig):
    stock_up(rig.settings.data, 9, 0, reserved=1)
    rude, ada, bob = rig.guests("Rude Ada Bob")
    rude.do(Open("fencing", [], bots=2))
    ada.do(Queue("fencing"))
    bob.do(Queue("fencing"))
    rig.advance(5)
    assert ada.last(Stakes).rated


@pytest.mark.parametrize(
    ("options", "stocked", "size"),
    [({}, [7, 9], 9), ({"size": "7"}, [7, 9], 7), ({"size": "15"}, [7, 9], 9)],
)
def test_the_size_is_the_one_wanted_or_the_nearest_in_stock(rig, options, stocked, size):
    for some in stocked:
        stock_up(rig.settings.data, some, 1)
    (ada,) = begin(rig, rig.open("fencing", **options), "Ada")
    assert ada.last(Board).grid.width == size


def test_a_size_that_is_never_stocked_is_refused(rig):
    with pytest.raises(Refusal, match="one of 7, 9"):
        rig.open("fencing", size="8")


def test_someone_who_meets_an_answer_again_gets_another_clue_for_it(rig):
    ada, clues = rig.guest("Ada"), []
    for _ in range(2):
        stock_up(rig.settings.data, 7, 1)  # The same grid, both times.
        ada.do(Open("fencing", [Option("mode", "together")]), Start())
        rig.advance(3)
        clues.append([clue.text for clue in ada.last(Board).clues])
    assert len({entered.room for entered in ada.all(Entered)}) == 2
    assert room_of(rig, ada).logic.dump()["bout"]["fresh"]
    assert sum(one != other for one, other in zip(*clues, strict=True)) > len(clues[0]) / 4


def test_the_library_can_be_searched_by_words_of_its_titles_and_sizes(rig):
    def search(words):
        return [
            one["title"] for one in result_of(rig.api.catalogue.choices("fencing", "puzzle", words))
        ]

    assert search(" BOUT long") == ["The Long Bout (15 x 15)"]
    assert (len(search("13")), search("nothing such")) == (2, [])


def test_challenges_by_short_rules_cannot_use_up_the_grids_for_quick_play(rig):
    stock_up(rig.settings.data, 9, 0, reserved=1)
    (ada, _), (bob, _) = team_up(rig, "Ada Al", "fencing"), team_up(rig, "Bob Bo", "fencing")
    assert not ada.do(challenge("Bob", seconds=1, countdown_seconds=0))
    assert not bob.do(yes(bob))
    rig.advance(2)
    assert ada.last(Board).result
    assert Stock(rig.settings.data).count(9, reserved=True) == 1


def test_a_room_that_starts_again_and_again_cannot_empty_the_stock(rig):
    stock = Stock(rig.settings.data)
    for _ in range(5):
        stock_up(rig.settings.data, 7, 1)
    ada = rig.guest("Ada", rig.open("fencing", seconds="1", countdown_seconds="0"))
    for _ in range(10):
        assert not ada.do(Start())
        rig.advance(1.5)
    assert stock.count(7) == 2
    rig.advance(60)
    ada.do(Start())
    assert stock.count(7) == 1


def test_a_chosen_puzzle_that_the_first_release_stored_still_loads(rig):
    state = open_room(rig).logic.dump()
    chosen = {name: state["chosen"][name] for name in ("id", "puzzle", "bases")}
    old = loaded(FencingState, state | {"chosen": chosen | {"uploaded": True}})
    assert (old.chosen.id, old.chosen.fresh) == (chosen["id"], False)
