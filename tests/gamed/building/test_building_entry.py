"""Who may enter a built room, change it, and look into it."""

import pytest

from protocols.building import Arrange, Befriend, Deed, Entry, Friend, Trust
from protocols.messages import Entered, Finished, Join, Leave, Left, Welcome
from protocols.refusal import Refusal
from tests.gamed.builders import build, listed, place_ball, unload
from tests.rig import Rig, result_of


@pytest.fixture
def people(rig):
    return rig.guests("Ada Bea Cy")


def key_of(visitor):
    return visitor.last(Deed).key


def reason_of(work):
    with pytest.raises(Refusal) as refused:
        work()
    return refused.value.reason


def play_match(rig, number):
    room = rig.directory.rooms[number]
    room.table.begin_match()
    room.table.record_match([seat.score_row("red", 1) for seat in room.people])
    rig.advance(0.1)
    return room.match.result.id


@pytest.mark.parametrize("loaded", [True, False])
@pytest.mark.parametrize("spectate", [False, True])
@pytest.mark.parametrize(
    ("entry", "without_key", "with_key"),
    [
        (Entry.EVERYONE, "", ""),
        (Entry.LINK, "no_room", ""),
        (Entry.FRIENDS, "no_room", "friends_only"),
    ],
)
def test_who_gets_in(rig, people, entry, without_key, with_key, spectate, loaded):
    ada, friend, stranger = people
    den = build(ada, entry=entry)
    ada.do(Befriend("Bea", Trust.GUEST), Leave())
    for visitor, key, refusal in [
        (stranger, "", without_key),
        (stranger, key_of(ada), with_key),
        (friend, "", ""),
        (ada, "stale", ""),
    ]:
        if not loaded:
            unload(rig, den)
        assert visitor.do(Join(den, key, spectate)) == refusal
        assert (den in rig.directory.rooms) == (loaded or not refusal)
        visitor.do(Leave())
    assert listed(friend) == [[], ["Den"], []]
    assert listed(stranger) == [[], [], ["Den"] * (entry is Entry.EVERYONE)]


def test_closing_a_room_to_strangers_puts_out_players_watchers_and_held_seats(rig, people):
    ada, bea, cy = people
    room = rig.directory.rooms[build(ada)]
    watcher, dropped = rig.guest("Di", room, spectate=True), rig.guest("Ed", room)
    dropped.cut()
    for visitor in bea, cy:
        visitor.do(Join(room.charter.id))
    ada.do(Befriend("Bea", Trust.GUEST), Arrange("Den", Entry.FRIENDS))
    assert [seat.name for seat in room.people] == ["Ada", "Bea"]
    assert {visitor.last(Left).reason for visitor in (cy, watcher)} == {"friends_only"}
    assert key_of(bea) == key_of(ada) != key_of(cy) == key_of(watcher) == ""
    assert rig.resume(dropped).welcome.room == 0


def test_a_crash_gives_no_seat_back_to_someone_who_was_put_out(rig, people):
    ada, bea, _ = people
    bea.do(Join(build(ada)))
    rig.advance(1)
    ada.do(Arrange("Den", Entry.FRIENDS))
    assert rig.crashed().log_in(bea).last(Welcome).room == 0


def test_a_rename_keeps_the_key_and_a_new_entry_changes_it(people):
    ada, bea, _ = people
    den, key = build(ada, entry=Entry.LINK), key_of(ada)
    ada.do(Arrange("Lair", Entry.LINK))
    assert (ada.last(Deed).name, key_of(ada)) == ("Lair", key)
    ada.do(Arrange("Lair", Entry.EVERYONE), Arrange("Lair", Entry.LINK))
    assert bea.do(Join(den, key), Join(den, key_of(ada))) == "no_room"
    assert bea.last(Entered).key == key_of(ada)


def test_rights_follow_trust_and_only_the_owner_gives_it(rig, people):
    ada, bea, _ = people
    den = build(ada)
    bea.do(Join(den))
    for trust, refusal in [(Trust.GUEST, "no_rights"), (Trust.BUILDER, "")]:
        ada.do(Befriend("BEA", trust))
        assert ada.last(Deed).friends == [Friend("Bea", trust)]
        assert bea.do(place_ball()) == refusal
    assert (bea.last(Deed).yours, bea.last(Deed).friends) == (False, [])
    assert bea.do(Befriend("Cy", Trust.GUEST), Arrange("Mine", Entry.LINK)) == "not_owner not_owner"
    unload(rig, den, ada, bea)
    assert bea.do(Join(den), place_ball(4)) == ""
    ada.do(Join(den), Befriend("Bea", Trust.NONE))
    assert bea.do(place_ball(5)) == "no_rights"


def test_friends_must_exist_and_are_limited(tmp_path):
    ada, *_ = Rig(tmp_path, "limits.friends_per_room = 1").guests("Ada Bea Cy")
    build(ada)
    names = ["Nobody", "Ada", "Bea", "Bea", "Cy"]
    refusals = [ada.do(Befriend(name, Trust.GUEST)) for name in names]
    assert refusals == ["no_player", "no_player", "", "", "friends_per_room"]


def test_a_former_friend_is_put_out_and_their_key_shows_nothing(rig, people):
    (ada, bea, _), api = people, rig.api
    den = build(ada, entry=Entry.FRIENDS)
    ada.do(Befriend("Bea", Trust.BUILDER))
    bea.do(Join(den))
    match = play_match(rig, den)
    ada.do(Befriend("Bea", Trust.NONE))
    assert bea.last(Left).reason == "friends_only"
    assert reason_of(lambda: result_of(api.room_state(den, key_of(bea)))) == "no_room"
    assert reason_of(lambda: result_of(api.history.replay_size(match, key_of(bea)))) == "no_match"
    assert result_of(api.history.replay_size(match, key_of(ada)))
    assert key_of(rig.crashed().log_in(ada)) == key_of(ada)


@pytest.mark.parametrize("entry", [Entry.LINK, Entry.FRIENDS])
def test_a_room_that_is_made_private_is_hidden_from_http(rig, people, entry):
    (ada, bea, _), api = people, rig.api
    den = build(ada)
    earlier = play_match(rig, den)
    deed = {"game": "plaza", "name": "Den", "owner": "Ada", "entry": "everyone"}
    assert result_of(api.history.deed(den, "")) == deed
    ada.do(Arrange("Den", entry))
    later = play_match(rig, den)
    assert result_of(api.history.deed(den, "")) is None
    assert result_of(api.history.deed(den, "wrong")) is None
    assert result_of(api.history.deed(den, key_of(ada))) == deed | {"entry": entry}
    assert den not in [room["id"] for room in result_of(api.rooms())]
    assert reason_of(lambda: result_of(api.room_state(den, ""))) == "no_room"
    assert reason_of(lambda: result_of(api.download(bea.welcome.token, den))) == "no_room"
    assert (
        result_of(api.history.matches(den, "", None))
        == result_of(api.history.player("Ada"))["matches"]
        == []
    )
    assert result_of(api.room_state(den, key_of(ada)))
    assert [m["id"] for m in result_of(api.history.matches(den, key_of(ada), None))] == [
        later,
        earlier,
    ]


def test_opening_a_room_to_everyone_does_not_publish_its_past(rig, people):
    ada, bea, _ = people
    den = build(ada, entry=Entry.LINK)
    play_match(rig, den)
    ada.do(Arrange("Den", Entry.EVERYONE))
    bea.do(Join(den))
    assert (rig.stored(), bea.all(Finished)) == ([], [])


def test_builders_fetch_the_file_and_only_the_owner_replaces_it(rig, people):
    (ada, bea, _), api = people, rig.api
    den, token = build(ada), bea.welcome.token
    bea.do(Join(den))
    assert reason_of(lambda: result_of(api.download(token, den))) == "no_rights"
    ada.do(Befriend("Bea", Trust.BUILDER))
    file = result_of(api.download(token, den))
    assert reason_of(lambda: result_of(api.upload(token, den, "den.toml", file))) == "no_rights"
