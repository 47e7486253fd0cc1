"""What a block does to quick play, teams and chat."""

import pytest

from protocols.lobby import Block, Enlist, Notice, Queue, Situation, Tell, Told, Unqueue
from protocols.messages import Account, DeleteAccount, Entered, Goodbye, Hello, Join, Said, Say
from storage import pruning
from tests.gamed.lobby.scene import challenge, mates, notices, requests, room_of, team_up
from tests.rig import WALL, Rig


def meet(rig, *players, game="toy", seconds=3):
    """Whether the queue finds the first of them a match in that time."""
    for player in players:
        assert not player.do(Queue(game))
    rig.advance(seconds)
    waiting = [player for player in players if player.last(Situation).waiting]
    for player in waiting:
        player.do(Unqueue())
    return players[0] not in waiting


def test_quick_play_finds_another_rival(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    ada.do(Block("Bo"))
    assert not meet(rig, bo, ada, seconds=60)
    assert meet(rig, ada, bo, cy)
    assert [seat.name for seat in room_of(rig, ada).people] == ["Ada", "Cy"]


def test_quick_play_makes_no_team_mates_of_them(rig):
    ada, bo, *others = rig.guests("Ada Bo Cy Di Ed")
    ada.do(Block("Bo"))
    assert not meet(rig, bo, ada, *others[:2], game="endgame")
    assert meet(rig, ada, bo, *others, game="endgame", seconds=1)
    assert not bo.all(Entered)


def test_they_meet_once_both_have_waited_long(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Block("Bo"), Queue("toy"))
    rig.advance(100)
    bo.do(Queue("toy"))
    rig.advance(179)
    assert not ada.all(Entered)
    rig.advance(3)
    assert room_of(rig, ada).match.rated


@pytest.mark.parametrize("next_day", [False, True])
def test_only_a_few_are_avoided_in_a_day_however_the_blocks_change(rig, next_day):
    ada, *strong = rig.guests("Ada Bo Cy Di Ed")
    ada.do(*(Block(rival.name) for rival in strong))
    assert not any(meet(rig, ada, rival) for rival in (*strong[:3], strong[0]))
    ada.do(Block("Bo", blocked=False))
    for player in (ada, *strong):
        player.cut()
    rig.clock.advance(86_400 if next_day else 80_000)
    assert meet(rig, rig.log_in(ada), rig.log_in(strong[3])) != next_day


def test_blocking_ones_captain_is_leaving_the_team(rig):
    (ada, bo, cy), (di, _) = team_up(rig, "Ada Bo Cy"), team_up(rig, "Di Ed")
    ada.do(challenge("Di"))
    bo.do(Block("Ada"))
    assert (mates(ada), mates(bo), requests(di), notices(bo)[-1]) == ("Ada Cy", "", [], "left")
    assert ada.last(Notice) == cy.last(Notice) == Notice("left", "Bo has left your team.")


def test_a_captain_who_blocks_a_mate_removes_them(rig):
    ada, bo, cy = team_up(rig, "Ada Bo Cy")
    ada.do(Block("Bo"))
    assert (mates(ada), notices(bo)[-1], notices(cy)[-1]) == ("Ada Cy", "dismissed", "left")
    assert bo.do(Enlist(ada.last(Situation).key)) == "blocked"
    ada.do(Tell("", "gone"))
    assert (len(bo.all(Told)), len(cy.all(Told))) == (0, 1)


def test_a_team_that_was_stored_with_a_block_in_it_is_parted(rig):
    ada, bo = team_up(rig, "Ada Bo")
    with rig.database.connection as db:
        db.execute("INSERT INTO blocks VALUES (?, ?)", (bo.welcome.player, ada.welcome.player))
    assert mates(rig.restarted().log_in(ada)) == "Ada"


def test_neither_reads_the_others_lines_in_a_room_but_staff_do(rig):
    room = rig.open()
    ada, cy, bo, mod = rig.guests("Ada Cy Bo Di", room)
    rig.core.people.players.online[mod.welcome.player].role = 1
    ada.do(Block("Bo"), Block("Di"), Say("one"), Say("two", team=True))
    bo.do(Join(room.charter.id, spectate=True), Say("three"))
    ada.do(Say("four"))
    heard = [" ".join(line.text for line in one.all(Said)) for one in (ada, bo, cy, mod)]
    assert heard == ["one two four", "three", "one three four", "one three four"]


def test_a_blocked_guest_cannot_come_back_under_the_same_name(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Block("Bo")), bo.do(DeleteAccount())
    (again := rig.connect()).do(Hello(name="Bo"))
    assert again.last(Goodbye).reason == "name_taken"


@pytest.mark.parametrize("deleted", [False, True])
def test_a_block_follows_a_new_guest_in_the_same_browser(rig, deleted):
    ada, bo = rig.guest("Ada"), rig.guest("Bo", device="his")
    ada.do(Block("Bo"))
    bo.do(DeleteAccount()) if deleted else bo.cut()
    cy, di = rig.guest("Cy", device="his"), rig.guest("Di", device="hers")
    assert (cy.do(Tell("Ada", "hi")), di.do(Tell("Ada", "hi"))) == ("blocked", "")
    assert rig.restarted().log_in(ada).last(Account).blocked == ["Bo"] * (not deleted) + ["Cy"]


def test_new_guests_cannot_fill_a_list_of_blocks(tmp_path):
    rig = Rig(tmp_path, "limits.blocks_per_player = 4")
    ada, _ = rig.guest("Ada"), rig.guest("Bo", device="his")
    ada.do(Block("Bo"))
    for name in ("Cy", "Di", "Ed"):
        rig.guest(name, device="his")
    assert ada.last(Account).blocked == ["Bo", "Cy"]


def test_a_block_on_someone_deleted_goes_with_their_last_trace(rig):
    ada, bo = rig.guest("Ada"), rig.guest("Bo", device="his")
    ada.do(Block("Bo")), bo.do(DeleteAccount())
    with rig.database.connection as db:
        assert db.execute("SELECT * FROM lapsed_blocks").fetchall()
        while pruning.traces(db, WALL + 1):
            pass
        assert not db.execute("SELECT * FROM lapsed_blocks").fetchall()
