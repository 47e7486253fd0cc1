"""Friends, where they are, and finding players."""

from twisted.internet.defer import Deferred

from protocols.friends import (
    AddFriend,
    BrowseFriends,
    FriendMoved,
    FriendRoom,
    Friends,
    RemoveFriend,
)
from protocols.lobby import Block
from protocols.messages import DeleteAccount, Join, Leave, Open
from storage.players import DAY_SECONDS
from tests.gamed.lobby.scene import notices
from tests.rig import Rig, result_of


def lists(visitor):
    shown = visitor.last(Friends)
    return [friend.name for friend in shown.friends], shown.asking, shown.asked


def befriend(one, other):
    assert not one.do(AddFriend(other.name)) + other.do(AddFriend(one.name))


def test_a_request_waits_for_someone_who_is_away_and_a_friendship_is_mutual(rig):
    ada, bo = rig.guests("Ada Bo")
    bo.cut()
    assert ada.do(AddFriend("bo"), AddFriend("Bo"), AddFriend("Ada")) == "no_player"
    assert lists(ada) == ([], [], ["Bo"])
    rig = rig.crashed()
    ada, bo = rig.log_in(ada), rig.log_in(bo)
    ada.do(BrowseFriends()), bo.do(BrowseFriends())
    assert lists(bo) == ([], ["Ada"], [])
    bo.do(AddFriend("Ada"))
    assert (lists(ada), lists(bo), notices(ada)) == (
        (["Bo"], [], []),
        (["Ada"], [], []),
        ["friend"],
    )
    ada.do(RemoveFriend("Bo"))
    assert lists(ada) == lists(bo) == ([], [], [])


def test_a_declined_request_cannot_be_made_again_until_it_is_pruned(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(AddFriend("Bo")), bo.do(RemoveFriend("Ada"))
    assert lists(ada) == lists(bo) == ([], [], [])
    assert ada.do(RemoveFriend("Bo"), AddFriend("Bo")) == "declined"
    assert notices(bo) == ["friend_request"]
    rig.database.connection.executescript(
        f"UPDATE friend_requests SET at = at - {31 * DAY_SECONDS}"
    )
    rig.advance(60)
    assert not ada.do(AddFriend("Bo"))


def test_friends_and_requests_are_bounded_and_accepting_is_no_approach(tmp_path):
    settings = "friends_per_player", "waiting_friend_requests", "strangers_per_day"
    rig = Rig(tmp_path, "\n".join(f"limits.{name} = 1" for name in settings))
    ada, bo, cy, di = rig.guests("Ada Bo Cy Di")
    assert (bo.do(AddFriend("Ada")), cy.do(AddFriend("Ada"))) == ("", "waiting_friend_requests")
    assert not ada.do(AddFriend("Di"), AddFriend("Bo"))
    assert di.do(AddFriend("Ada")) == ada.do(AddFriend("Cy")) == "friends_per_player"


def test_a_block_or_a_deletion_ends_a_friendship_and_a_request(rig):
    ada, bo, cy, di = rig.guests("Ada Bo Cy Di")
    befriend(ada, bo), befriend(ada, cy), di.do(AddFriend("Ada"))
    ada.do(Block("Bo"), Block("Di")), cy.do(DeleteAccount())
    assert lists(ada) == lists(bo) == lists(di) == ([], [], [])
    for visitor in (ada, bo, di):
        visitor.do(BrowseFriends())
    assert lists(ada) == lists(bo) == lists(di) == ([], [], [])


def test_friends_alone_hear_where_someone_is_and_never_of_a_private_room(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    befriend(ada, bo), cy.do(AddFriend("Bo"))
    room = rig.open()
    for command in (Open("toy", [], private=True), Leave(), Join(room.charter.id)):
        assert not bo.do(command)
        rig.advance(1)
    listing = rig.core.rooms.index.rooms[room.charter.id].listing
    there = FriendRoom(listing.id, "toy", listing.name, free_seat=True)
    for number in range(listing.capacity - 1):
        rig.guest(f"P{number}", room)
    rig.advance(1)
    bo.cut()
    rig.advance(1)
    moves = [(moved.friend.online, moved.friend.room) for moved in ada.all(FriendMoved)]
    full = FriendRoom(listing.id, "toy", listing.name, free_seat=False)
    assert (moves, cy.all(FriendMoved)) == ([(True, there), (True, full), (False, None)], [])


def test_a_list_follows_a_new_name_and_leaves_out_the_banned(rig):
    ada, bo = rig.guests("Ada Bo")
    befriend(ada, bo)
    rig.command("rename", name="Bo", new="Boris")
    assert lists(ada)[0] == ["Boris"]
    rig.command("ban", target="Boris", is_name=True, seconds=None, reason="")
    assert lists(ada)[0] == []
    rig.command("unban", target="Boris", is_name=True)
    assert lists(ada)[0] == ["Boris"]


def test_a_quick_return_is_no_news(rig):
    ada, bo = rig.guests("Ada Bo")
    befriend(ada, bo), bo.cut(), rig.log_in(bo)
    rig.advance(1)
    assert ada.all(FriendMoved) == []


def test_a_search_finds_names_by_their_start_but_not_the_banned(rig):
    def search(start):
        return [(one["name"], one["online"]) for one in result_of(rig.api.history.search(start))]

    _, away, *_ = rig.guests("Maria marco Mal Omar Мария")
    away.cut()
    rig.command("ban", target="Mal", is_name=True, seconds=None, reason="")
    assert search(" MA") == [("marco", False), ("Maria", True)]
    assert (search("мар"), search("%"), search(" ")) == ([("Мария", True)], [], [])


def test_a_block_that_is_not_stored_yet_holds_in_both_lists(rig, monkeypatch):
    ada, bo = rig.guests("Ada Bo")
    befriend(ada, bo)
    monkeypatch.setattr(rig.database, "run_next", lambda *_: Deferred())
    ada.do(Block("Bo"), BrowseFriends()), bo.do(BrowseFriends())
    assert lists(ada) == lists(bo) == ([], [], [])


def test_the_hidden_requests_of_the_banned_keep_nobody_else_out(tmp_path):
    rig = Rig(tmp_path, "limits.waiting_friend_requests = 1")
    _, pest, cy = rig.guests("Ada Pest Cy")
    pest.do(AddFriend("Ada"))
    rig.command("ban", target="Pest", is_name=True)
    assert cy.do(AddFriend("Ada")) == ""
