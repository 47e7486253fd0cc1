from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from gamed.games.fencing.library import BUILT_IN, Card, Library, puzzle_id
from protocols.refusal import Refusal
from tests.gamed.games.fencing.files.samples import FARM, XD, edited, read

ID = puzzle_id(FARM)
ZOO = read("a.xd", edited(XD, "Farm", "a zoo", "Pet", "{/Lion/}", "\nCAT", "\ncAT", "#", "_"))


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def added(library):
    return [card.title for card in library.cards() if not card.built_in]


def test_the_built_in_puzzles_are_there_without_any_folder(tmp_path):
    library = Library(tmp_path / "absent")
    cards = library.cards()
    assert len(cards) == len([*BUILT_IN.glob("*.xd")])
    assert all(card.built_in and puzzle_id(library.load(card.id)) == card.id for card in cards)
    assert library.add(library.load(cards[0].id)) == (cards[0], False)
    assert not (tmp_path / "absent").exists()


def test_an_id_goes_by_the_answers_and_clues_alone():
    assert ID == "4b2bbcb6f2cd"  # It names stored files, so it must not change.
    assert puzzle_id(replace(FARM, title="Other")) == ID != puzzle_id(ZOO)


def test_a_puzzle_comes_back_as_it_went_in(library):
    assert ZOO.through
    assert library.load(library.add(ZOO)[0].id) == ZOO


def test_adding_twice_keeps_the_first(library):
    card = Card(ID, "Farm", "Zoë", 3, 3, 8, built_in=False)
    assert library.add(FARM) == (card, True)
    assert library.add(replace(FARM, title="Other")) == (card, False)
    assert added(library) == ["Farm"]


def test_what_another_process_does_is_seen_at_once(library, tmp_path):
    other = Library(tmp_path)
    other.add(FARM)
    assert added(library) == ["Farm"]
    other.remove(ID)
    other.add(replace(FARM, title="Renamed"))
    other.add(ZOO)
    assert added(library) == ["a zoo", "Renamed"]


def test_threads_may_add_and_list_together(library, tmp_path):
    def work(puzzle):
        library.add(puzzle)
        return puzzle.title in added(library) and library.load(puzzle_id(puzzle)) == puzzle

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(work, [FARM, ZOO] * 8))
    assert len([*(tmp_path / "puzzles").iterdir()]) == 2


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: b"\xff" * 100,
        lambda content: content[:-20],
        lambda content: content.splitlines(keepends=True)[0],
        lambda content: content.replace(b'"format":1', b'"format":2'),
    ],
)
def test_a_damaged_file_hides_no_other_and_adding_mends_it(library, tmp_path, damage):
    library.add(FARM)
    library.add(ZOO)
    assert added(library) == ["a zoo", "Farm"]
    path = tmp_path / "puzzles" / f"{ID}.jsonl"
    path.write_bytes(damage(path.read_bytes()))
    assert added(library) == ["a zoo"]
    with pytest.raises(Refusal, match="damaged"):
        library.load(ID)
    assert library.add(FARM)[1]
    assert library.load(ID) == FARM


def test_a_changed_answer_is_noticed(library, tmp_path):
    library.add(FARM)
    path = tmp_path / "puzzles" / f"{ID}.jsonl"
    path.write_bytes(path.read_bytes().replace(b'"C"', b'"B"'))
    with pytest.raises(Refusal, match="damaged"):
        library.load(ID)


@pytest.mark.parametrize("id", ["", "0" * 12, f"../puzzles/{ID}", "\0"])
def test_an_unknown_id_is_refused(library, id):
    library.add(FARM)
    for act in (library.load, library.remove):
        with pytest.raises(Refusal, match="has no puzzle"):
            act(id)


def test_a_built_in_puzzle_stays(library):
    with pytest.raises(Refusal, match="built-in"):
        library.remove(library.cards()[0].id)


def test_a_folder_that_cannot_be_made_is_named(library, tmp_path):
    (tmp_path / "puzzles").touch()
    with pytest.raises(Refusal, match="Cannot keep puzzles in"):
        library.add(FARM)
