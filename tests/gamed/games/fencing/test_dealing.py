"""One puzzle for a tournament's round, whose answers nobody can learn until the round is over."""

import pytest

from gamed.games.fencing import dealing
from gamed.games.fencing.library import Library
from gamed.games.fencing.messages import Board, Check, Reveal, Update, Write
from gamed.games.fencing.rules.terms import VEIL
from protocols.matches import Resign
from protocols.messages import Join
from protocols.refusal import Refusal
from protocols.vocabulary import encode
from tests.gamed.fixtures import deal, open_fixture, result
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.games.fencing.sandbox import FIELD, puzzle
from tests.rig import result_of

# In letters that no message has for any other reason, so that bytes can be searched for them.
GREEK = str.maketrans({chr(ord("A") + n): "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩЖЯ"[n] for n in range(26)})


@pytest.fixture
def secret(rig):
    greek = [row.translate(GREEK) for row in FIELD]
    return Library(rig.settings.data).add(puzzle(greek, "Final"), secret=True)[0].id


def letters_in(content):
    return {letter for letter in GREEK.values() if letter.encode() in content}


def sent_to(visitor):
    return b"".join(map(encode, visitor.events))


def test_no_byte_gives_an_answer_away_until_the_deal_is_over(rig, secret):
    rules = {"puzzle": secret, "autocheck": "false", "level": "hard", "countdown_seconds": "0"}
    dealt = deal(rig, "fencing", **rules)
    reader, quitter, friend, watcher = spies = rig.guests("Reader Quitter Friend Watcher")
    long = open_fixture(rig, [reader], [], "fencing", "long", dealt=dealt, **rules)
    short = open_fixture(rig, [quitter], [friend], "fencing", "short", 1, dealt=dealt, **rules)
    watcher.do(Join(long.charter.id, spectate=True))
    square = quitter.last(Board).clues[0].start
    quitter.do(Resign(short.charter.id))
    refusals = quitter.do(Reveal(square), Write(square, "A"), Check(square))
    assert refusals.split() == ["out_of_turn"] * 3
    rig.advance(200)
    assert (result(rig, "short").winner, sum(result(rig, "long").scores) > 10) == (1, True)
    assert watcher.last(Board).claims
    assert reader.last(Board).letters
    rooms = [room.charter.id for room in (long, short)]
    states = [result_of(rig.directory.handle(room).state("")) for room in rooms]
    assert not letters_in(b"".join(map(sent_to, spies)) + str(states).encode())
    assert not rig.core.people.players.online[reader.welcome.player].profiles

    match, rig = result(rig, "long").match, rig.restarted()
    with pytest.raises(Refusal, match="round is over"):
        result_of(rig.api.history.replay_size(match, ""))
    reader = rig.log_in(reader)
    assert not letters_in(sent_to(reader))
    for _ in range(2):
        result_of(rig.core.rooms.deals.end("d1"))
    assert letters_in(sent_to(reader))
    assert result_of(rig.restarted().api.history.replay_size(match, "")) > 0


def test_solving_a_square_earns_the_letters_that_others_have_claimed_in_its_entries(rig, secret):
    ada = rig.guest("Ada")
    room = open_fixture(rig, [ada], [], "fencing", puzzle=secret, countdown_seconds="0")
    (bot,) = (seat for seat in room.bot_seats if seat.side == 0)
    board = room.logic._match.setup.puzzle
    entry = board.entries[room.logic._match.setup.bases[0][0]]
    taken, revealed, solved = [(s, board.squares[s].answer) for s in entry.squares[:3]]

    def shown():
        return {letter.square: letter.text for letter in ada.last(Update).letters}

    room.logic.command(bot, Write(*taken))
    assert shown()[taken[0]] == VEIL
    ada.do(Reveal(revealed[0]))
    assert (shown()[taken[0]], shown()[revealed[0]]) == (VEIL, revealed[1])
    ada.do(Write(*solved))
    assert shown().items() >= {taken, solved}


def test_a_secret_puzzle_is_for_staff_to_name_and_for_one_deal_only(rig, secret):
    def check(names, trusted=True):
        return result_of(rig.core.rooms.deals.check("fencing", {"puzzle": names}, 2, trusted))

    def title(id, number=0):
        return dealing.dealt(
            deal(rig, "fencing", id, number, puzzle=secret)["content"]
        ).puzzle.title

    stock_up(rig.settings.data, 7, 2)
    check("final")
    with pytest.raises(Refusal, match="only an operator"):
        check(secret, trusted=False)
    with pytest.raises(Refusal, match="twice"):
        check(f"{secret}, Final")
    titles = [title("a"), title("a"), title("b", 1), title("another event's")]
    assert [one == "Final" for one in titles] == [True, True, False, False]
    with pytest.raises(Refusal, match="already"):
        check(secret)


def test_a_stranger_gets_no_reserved_grid_and_no_known_one_but_a_new_one(rig, monkeypatch):
    monkeypatch.setattr(dealing, "in_process", lambda work, *args, scale: work(*args))
    stock = stock_up(rig.settings.data, 7, 0, reserved=1)
    pick = dealing.dealt(deal(rig, "fencing", trusted=False, size=1)["content"])
    assert (pick.fresh, pick.puzzle.width, stock.count(7, reserved=True)) == (True, 9, 1)
    deal(rig, "fencing", "d2")
    assert stock.count(7, reserved=True) == 0
