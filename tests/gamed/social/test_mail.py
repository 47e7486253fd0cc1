"""Private messages: kept, delivered late, bounded, and between ids."""

from protocols.friends import (
    AddFriend,
    BrowseThread,
    BrowseThreads,
    ReadThread,
    SetFriendsOnly,
    TellPlayer,
    ThreadPage,
    ThreadRenamed,
    Threads,
    Untold,
)
from protocols.lobby import Block, Tell, Told
from protocols.messages import DeleteAccount
from storage import mail
from storage.players import DAY_SECONDS
from tests.rig import WALL, Rig, result_of


def limited(folder, **limits):
    limits = {"chat_lines": 1000} | limits
    return Rig(folder, "\n".join(f"limits.{name} = {value}" for name, value in limits.items()))


def heard(visitor):
    return [told.text for told in visitor.all(Told)]


def unread(visitor):
    visitor.do(BrowseThreads())
    return {thread.name: thread.unread for thread in visitor.last(Threads).threads}


def page(visitor, other, before=0):
    visitor.do(BrowseThread(other.welcome.player, before))
    return visitor.last(ThreadPage)


def texts(visitor, other):
    return [line.text for line in page(visitor, other).lines]


def test_a_line_waits_through_a_crash_is_told_once_and_is_unread_until_it_is_read(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Tell("Bo", "one"))
    bo.cut()
    assert not ada.do(Tell("Bo", "two"), Tell("bo", "three"))
    rig = rig.crashed()
    bo = rig.log_in(bo)
    assert (heard(bo), unread(bo)) == (["two", "three"], {"Ada": 3})
    told = bo.all(Told)[0]
    assert (told.at, told.sender_id, told.to_id) == (WALL, ada.welcome.player, bo.welcome.player)
    bo.do(ReadThread(told.sender_id, told.line))
    bo = rig.log_in(bo)
    assert (heard(bo), unread(bo), unread(rig.log_in(ada))) == ([], {"Ada": 1}, {"Bo": 0})


def test_having_read_far_ahead_hides_nothing_that_comes_later(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Tell("Bo", "one")), bo.do(ReadThread(ada.welcome.player, 2**32 - 1))
    ada.do(Tell("Bo", "two"))
    assert unread(bo) == {"Ada": 1}


def test_nobody_hears_a_line_until_it_is_stored_and_one_who_goes_meanwhile_hears_later(rig):
    ada, bo = rig.guests("Ada Bo")
    rig.database.stall()
    ada.send(Tell("Bo", "hi"))
    rig.database.step(), rig.database.step()
    assert heard(ada) == heard(bo) == []
    bo.cut()
    rig.database.release()
    assert heard(ada) == heard(rig.log_in(bo)) == ["hi"]


def test_a_line_that_cannot_be_stored_is_refused(rig):
    ada, bo = rig.guests("Ada Bo")
    rig.core.storage.space.used_bytes = 2**50
    assert (ada.do(Tell("Bo", "hi")), heard(bo)) == ("store_bytes", [])


def test_a_thread_is_paged_back_to_its_bound_and_by_nobody_else(tmp_path):
    ada, bo, cy = limited(tmp_path, messages_per_thread=60).guests("Ada Bo Cy")
    for number in range(35):
        ada.do(Tell("Bo", f"a{number}")), bo.do(Tell("Ada", f"b{number}"))
    newest = page(ada, bo)
    oldest = page(ada, bo, newest.lines[0].line)
    lines = [*oldest.lines, *newest.lines]
    assert ([line.text for line in lines], newest.more, oldest.more) == (heard(ada)[10:], 1, 0)
    assert all(line.yours == line.text.startswith("a") for line in lines)
    assert texts(cy, ada) == texts(cy, bo) == []


def test_threads_are_paged_newest_first(tmp_path):
    rig = limited(tmp_path, unread_threads=100)
    ada = rig.guest("Ada")
    for number in range(mail.PAGE + 2):
        rig.guest(f"P{number}").do(Tell("Ada", "hi"))
    ada.do(BrowseThreads())
    ada.do(BrowseThreads(ada.last(Threads).threads[-1].latest))
    first, last = ada.all(Threads)
    assert (first.more, last.more, [t.name for t in last.threads]) == (True, False, ["P1", "P0"])


def test_a_stranger_must_wait_for_an_answer_and_everyone_has_a_daily_bound(tmp_path):
    ada, bo = limited(tmp_path, unanswered_messages=2, messages_per_day=4).guests("Ada Bo")
    assert ada.do(*[Tell("Bo", "hi")] * 3) == "unanswered_messages"
    bo.do(Tell("Ada", "yes?"))
    assert (ada.do(*[Tell("Bo", "hi")] * 3), len(heard(bo))) == ("messages_per_day", 5)


def test_only_so_many_strangers_are_approached_by_a_player_and_from_an_address(tmp_path):
    rig = limited(tmp_path, strangers_per_day=2, address_strangers_per_day=3)
    ada, bo, *_ = rig.guests("Ada Bo Cy Di Ed")
    assert not ada.do(Tell("Cy", "hi"), AddFriend("Di"), Tell("Cy", "again"))
    assert ada.do(Tell("Ed", "hi"), AddFriend("Ed")) == "strangers_per_day strangers_per_day"
    assert bo.do(Tell("Cy", "hi"), Tell("Di", "hi")) == "address_strangers_per_day"


def test_a_full_inbox_takes_no_new_stranger_until_it_is_read(tmp_path):
    ada, bo, cy, di = limited(tmp_path, unread_threads=1).guests("Ada Bo Cy Di")
    di.do(AddFriend("Ada")), ada.do(AddFriend("Di"))
    hi = Tell("Ada", "hi")
    assert (bo.do(hi), cy.do(hi), di.do(hi)) == ("", "unread_threads", "")
    ada.do(Block("Bo"), Tell("Di", "hello"))
    assert not cy.do(hi)


def test_friends_only_lets_in_friends_and_those_who_are_written_to_afterwards(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    cy.do(AddFriend("Ada")), ada.do(AddFriend("Cy"), Tell("Bo", "before"), SetFriendsOnly(True))
    assert ada.last(Threads).friends_only
    assert (bo.do(Tell("Ada", "hi")), cy.do(Tell("Ada", "hi"))) == ("friends_only", "")
    ada.do(Tell("Bo", "after"))
    assert not bo.do(Tell("Ada", "hi"))
    ada.do(SetFriendsOnly(False))
    assert not rig.guest("Di").do(Tell("Ada", "hi"))


def test_a_block_holds_while_either_side_is_away(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    ada.do(Block("Bo")), cy.do(Block("Ada")), ada.cut()
    rig.advance(60)
    tries = Tell("Ada", "hi"), TellPlayer(ada.welcome.player, "hi"), AddFriend("Ada")
    assert bo.do(*tries).split() == cy.do(*tries).split() == ["blocked"] * 3


def test_whoever_takes_a_deleted_name_does_not_continue_its_thread(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(BrowseThreads()), bo.do(Tell("Ada", "a secret"), DeleteAccount())
    assert ada.last(ThreadRenamed) == ThreadRenamed(bo.welcome.player, "")
    assert (unread(ada), ada.do(TellPlayer(bo.welcome.player, "hi"))) == ({}, "no_player")
    heir = rig.guest("Heir")
    rig.database.connection.executescript(
        "UPDATE players SET name = 'Bo', folded_name = 'bo' WHERE name = 'Heir'"
    )
    ada.do(Tell("Bo", "you?"))
    assert texts(ada, heir) == texts(heir, ada) == ["you?"]


def test_a_thread_follows_a_new_name(rig):
    ada, bo = rig.guests("Ada Bo")
    bo.do(Tell("Ada", "hi")), ada.do(BrowseThreads())
    rig.command("rename", name="Bo", new="Boris")
    assert ada.last(ThreadRenamed) == ThreadRenamed(bo.welcome.player, "Boris")
    assert (unread(ada), ada.do(Tell("Bo", "you?"))) == ({"Boris": 1}, "no_player")


def test_old_lines_go_and_a_thread_goes_with_its_last(tmp_path):
    rig = limited(tmp_path, stored_messages=3)
    ada, bo, cy = rig.guests("Ada Bo Cy")
    ada.do(Tell("Cy", "old"), *(Tell("Bo", text) for text in "1234"))
    rig.advance(60)
    assert (unread(cy), texts(bo, ada)) == ({}, ["2", "3", "4"])
    rig.database.connection.executescript(
        f"UPDATE messages SET at = at - {31 * DAY_SECONDS} WHERE text < '4'"
    )
    rig.advance(60)
    assert (unread(bo), texts(bo, ada)) == ({"Ada": 1}, ["4"])


def test_evidence_comes_only_from_ones_own_thread_and_a_line_can_be_removed(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    ada.do(Tell("Bo", "1"), Tell("Bo", "2"), Tell("Cy", "aside")), bo.do(Tell("Ada", "3"))
    line = bo.last(Told).line
    ada.do(Tell("Bo", "4"), Tell("Bo", "5"))
    around = [mail.around(rig.database.connection, v.welcome.player, line, 1) for v in (ada, cy)]
    assert [[message.text for message in found] for found in around] == [["2", "3", "4"], []]
    assert result_of(rig.core.social.mailboxes.remove(line)).text == "3"
    assert ada.all(Untold) == bo.all(Untold) == [Untold(line)]
    assert texts(ada, bo) == ["1", "2", "4", "5"]


def test_a_thread_whose_last_line_was_removed_can_be_read_to_its_end(tmp_path):
    rig = Rig(tmp_path, "limits.unread_threads = 1")
    ada, pest, cy = rig.guests("Ada Pest Cy")
    pest.do(Tell("Ada", "hello"), Tell("Ada", "abuse"))
    first, last = ada.all(Told)
    result_of(rig.core.social.mailboxes.remove(last.line))
    ada.do(ReadThread(pest.welcome.player, first.line))
    assert cy.do(Tell("Ada", "hi")) == ""
