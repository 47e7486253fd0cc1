"""A built room's life: its founding, its loading and unloading, its file and its end."""

import sqlite3
from contextlib import closing

import pytest
from twisted.internet.defer import Deferred

from gamed.games.plaza.workshop_messages import Rule, Wire
from gamed.words import WordList
from protocols.building import Arrange, Befriend, Build, BuiltRooms, Deed, Demolish, Entry, Trust
from protocols.messages import DeleteAccount, Entered, Join, Leave, Left, Open
from protocols.refusal import Refusal
from storage.built import PAGE
from tests.gamed.builders import balls_in, build, listed, order, place_ball, unload
from tests.gamed.games.plaza.test_workshop import put, step
from tests.rig import Rig, result_of


@pytest.fixture
def ada(rig):
    return rig.guest("Ada")


@pytest.fixture
def den(ada):
    return build(ada)


@pytest.fixture
def slow_threads(rig):
    """Holds up what Plaza gives to threads. Calling the result lets it go on."""

    async def offload(work, *arguments):
        held.append(Deferred())
        await held[-1]
        return work(*arguments)

    def release():
        while held:
            held.pop(0).callback(None)

    def slow_down():
        vars(rig.core.rooms.opener.runtimes["plaza"].host)["offload"] = offload
        return release

    held = []
    return slow_down


def export(rig, visitor, room):
    return result_of(rig.api.download(visitor.welcome.token, room))


def importing(rig, visitor, room, content):
    return rig.api.upload(visitor.welcome.token, room, "den.toml", content)


def test_a_builder_is_seated_in_a_room_that_is_theirs(rig, ada, den):
    assert ada.last(Deed) == Deed("Den", "Ada", True, Entry.EVERYONE, "", [])
    assert ada.do(place_ball()) == ""
    assert listed(ada) == [["Den"], [], []]
    assert ada.last(BuiltRooms).own[0].players == 1


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        (Build("toy", "Den", Entry.EVERYONE, []), "not_buildable"),
        (Build("chess", "Den", Entry.EVERYONE, []), "no_game"),
        (order(name=" "), "bad_name"),
        (order(layout="../secrets"), "bad_value"),
    ],
)
def test_a_wrong_order_builds_nothing(ada, wrong, reason):
    assert ada.do(wrong) == reason
    assert listed(ada) == [[], [], []]


def test_built_rooms_have_a_limit_of_their_own(tmp_path):
    rig = Rig(tmp_path, "[limits]\nbuilt_rooms_per_player = 2\nrooms_per_player = 1")
    ada = rig.guest("Ada")
    first, _ = build(ada), build(ada)
    assert ada.do(order()) == "built_rooms_per_player"
    assert ada.do(Open("toy", []), Demolish(first), order()) == ""


def test_others_rooms_are_listed_by_the_page(tmp_path):
    rig = Rig(tmp_path, "limits.built_rooms_per_player = 30")
    ada, bea = rig.guests("Ada Bea")
    for number in range(PAGE + 1):
        build(ada, f"Den {number}")
    first, more = listed(bea)[2], bea.last(BuiltRooms).more
    second = listed(bea, 1)[2]
    assert (len(first), len({*first, *second})) == (PAGE, PAGE + 1)
    assert (more, bea.last(BuiltRooms).more) == (True, False)


def test_an_empty_room_unloads_and_its_next_visitors_share_one_copy(rig, ada, den):
    visitors = rig.guests("Bea Cy")
    ada.do(place_ball(), Arrange("Lair", Entry.EVERYONE))
    unload(rig, den, ada)
    rig.database.stall()
    for visitor in visitors:
        visitor.send(Join(den))
    rig.database.release()
    rig.flush()
    assert {seat.name for seat in rig.directory.rooms[den].people} == {"Bea", "Cy"}
    assert (balls_in(rig, den), visitors[0].last(Entered).name) == (1, "Lair")


@pytest.mark.parametrize("leaves", [False, True])
@pytest.mark.parametrize("seconds", [0.1, 5])
def test_an_edit_survives_a_crash(rig, ada, den, leaves, seconds):
    ada.do(place_ball(), *[Leave()] * leaves)
    rig.advance(seconds)
    rig = rig.crashed()
    rig.advance(600)
    assert den not in rig.directory.rooms
    assert rig.log_in(ada).do(Join(den), place_ball(4)) == ""
    assert balls_in(rig, den) == 2


def test_a_restart_keeps_the_last_edit_the_seat_and_the_deed(rig, ada, den):
    ada.do(Arrange("Lair", Entry.LINK), place_ball())
    rig = rig.restarted()
    assert rig.log_in(ada).last(Deed) == ada.last(Deed)
    assert balls_in(rig, den) == 1


def test_a_room_demolished_just_before_a_crash_stays_gone(rig, ada, den):
    rig.advance(1)
    ada.do(Demolish(den))
    assert den not in rig.crashed().directory.rooms


def test_while_the_database_is_locked_edits_wait_and_orders_are_refused(rig, ada, den):
    with closing(sqlite3.connect(rig.settings.data / "gamed.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert (
            ada.do(order(), Arrange("Lair", Entry.LINK), Demolish(den))
            == "storage " * 2 + "storage"
        )
        assert ada.last(Deed).name == "Den"
        ada.do(place_ball())
        unload(rig, den, ada)
        assert ada.do(Join(den), place_ball(4), Leave()) == ""
    rig.advance(1)
    rig = rig.crashed()
    rig.log_in(ada).do(Join(den))
    assert balls_in(rig, den) == 2


def test_a_stalled_database_holds_up_no_visit_to_an_open_room(rig, ada, den):
    bea = rig.guest("Bea")
    rig.database.stall()
    ada.send(order())
    assert bea.do(Join(den)) == ""
    assert bea.last(Entered).room == den
    rig.database.release()


def test_a_rename_that_outlasts_its_room_is_kept(rig, ada, den):
    rig.database.stall()
    ada.send(Arrange("Lair", Entry.EVERYONE))
    rig.directory.rooms[den].close("closed", "An operator closed the room.")
    rig.database.release()
    ada.do(Join(den))
    assert (ada.last(Entered).name, listed(ada)[0]) == ("Lair", ["Lair"])


def test_only_its_owner_or_an_operator_demolishes_a_room(rig, ada, den):
    bea, second = rig.guest("Bea"), build(ada, "Lair")
    assert bea.do(Join(den), Demolish(den)) == "no_room"
    assert ada.do(Demolish(den)) == ""
    assert bea.last(Left).reason == "demolished"
    assert [room.id for room in ada.last(BuiltRooms).own] == [second]
    result_of(rig.core.rooms.built.demolish(second, None))
    assert bea.do(Join(den), Join(second)) == "no_room no_room"


def test_a_deleted_account_takes_its_rooms_and_friendships_with_it(rig, ada, den):
    bea = rig.guest("Bea")
    lair = build(bea, "Lair")
    bea.do(Befriend("Ada", Trust.BUILDER), Join(den))
    ada.do(DeleteAccount())
    assert bea.last(Left).reason == "demolished"
    assert bea.do(Join(den), Join(lair)) == "no_room"
    assert (bea.last(Deed).friends, listed(bea)) == ([], [["Lair"], [], []])


def test_a_room_that_is_loading_when_its_owner_is_deleted_goes_too(rig, ada, den, slow_threads):
    unload(rig, den, ada)
    release = slow_threads()
    rig.guest("Bea").send(Join(den))
    ada.do(DeleteAccount())
    release()
    assert den not in rig.directory.rooms


def test_a_room_exported_and_imported_is_the_same_and_lasts(rig, ada):
    file = export(rig, ada, build(ada, "My race", layout="race"))
    den = build(ada, "My race")
    result_of(importing(rig, ada, den, file))
    unload(rig, den, ada)
    ada.do(Join(den))
    assert export(rig, ada, den) == file
    assert listed(ada)[0] == ["My race", "My race"]


def test_a_listed_word_is_neither_wired_in_nor_imported(rig, ada, den):
    def saying(text):
        return Wire(1, Rule(step("enters"), [], [step("message", text=text)]))

    assert ada.do(put("wired_rule", 1, 1), saying("Hello")) == ""
    file = export(rig, ada, den)
    vars(rig.settings)["words"] = WordList(["twit"])
    assert ada.do(saying("You twit")) == "bad_word"
    with pytest.raises(Refusal, match=r"'Twit'.*not allowed"):
        result_of(importing(rig, ada, den, file.replace(b"Hello", b"Twit")))
    assert export(rig, ada, den) == file


def test_a_wrong_import_names_the_place_and_the_cause_and_changes_nothing(rig, ada, den):
    ada.do(place_ball())
    file = export(rig, ada, den)
    with pytest.raises(Refusal, match=r"den\.toml.*items.*bell"):
        result_of(importing(rig, ada, den, file.replace(b'"football"', b'"bell"')))
    assert export(rig, ada, den) == file


def test_an_import_that_outlasts_its_room_does_not_wake_it(rig, ada, den, slow_threads):
    file, room, release = export(rig, ada, den), rig.directory.rooms[den], slow_threads()
    reasons = []
    sent = Deferred.fromCoroutine(importing(rig, ada, den, file))
    sent.addErrback(lambda failure: reasons.append(failure.value.reason))
    ada.do(Demolish(den))
    release()
    rig.flush()
    assert (reasons, room.clock.running) == (["no_room"], False)
