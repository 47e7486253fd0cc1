"""Private lines, blocks, and the lists of who is there."""

from gamed.lobby.paging import SENDS_PER_BATCH
from protocols.lobby import (
    Block,
    BrowsePeople,
    BrowseTeams,
    Enlist,
    People,
    Person,
    Queue,
    Seek,
    Situation,
    Teams,
    Tell,
    Told,
)
from protocols.messages import Account, DeleteAccount, Hello, Join, Open, Rooms, Say
from tests.gamed.lobby.scene import apply_to, challenge, invite, notices, requests, team_up
from tests.rig import Rig


def captains(visitor):
    return [team.members[0].name for team in visitor.last(Teams).teams]


def test_a_private_line_reaches_only_the_two_wherever_they_are(rig):
    ada, cy = rig.guests("Ada Cy")
    bo = rig.guest("Bo", rig.open())
    ada.do(Tell("bo", " <b>hi</b> "))
    assert ada.all(Told) == bo.all(Told) == [Told("Ada", "Bo", "<b>hi</b>")]
    assert cy.all(Told) == []


def test_a_line_to_the_team_reaches_no_other(rig):
    (ada, bo), (cy,) = team_up(rig, "Ada Bo"), team_up(rig, "Cy")
    bo.do(Tell("", "ready?"))
    assert (ada.all(Told), cy.all(Told)) == ([Told("Bo", "", "ready?")], [])


def test_lines_are_checked_and_share_one_pace_with_chat(rig):
    ada, _ = rig.guests("Ada Bo", rig.open())
    bad = Tell("Cy", "hi"), Tell("", "hi"), Tell("Bo", "\x1b[2J"), Tell("Bo", "a" * 301)
    assert ada.do(*bad) == "no_player no_team bad_text chat_characters"
    assert ada.do(*[Say("hi")] * 3, *[Tell("Bo", "hi")] * 3) == "chat_lines"


def test_a_block_stops_messages_requests_and_challenges(rig):
    (ada, bo), (cy, _) = team_up(rig, "Ada Bo"), team_up(rig, "Cy Di")
    cy.do(challenge("Ada"), invite("Bo"))
    bo.do(Block("CY"))
    assert (bo.last(Account).blocked, requests(bo), notices(cy)[-1]) == (["Cy"], [], "withdrawn")
    link = Enlist(ada.last(Situation).key)
    tries = Tell("Bo", "hi"), invite("Bo"), apply_to("Ada"), challenge("Ada"), link
    assert (cy.do(*tries).split(), bo.all(Told)) == (["blocked"] * 5, [])
    bo.do(Block("Cy", blocked=False))
    assert (cy.do(Tell("Bo", "hi")), bo.last(Account).blocked) == ("", [])


def test_blocks_are_stored_limited_and_may_name_someone_who_is_not_here(tmp_path):
    rig = Rig(tmp_path, "limits.blocks_per_player = 1")
    ada, bo, _ = rig.guests("Ada Bo Cy")
    bo.cut()
    blocks = Block("Ada"), Block("Di"), Block("Bo"), Block("Bo"), Block("Cy")
    assert ada.do(*blocks) == "no_player no_player blocks_per_player"
    ada.cut()
    rig.advance(60)
    (again := rig.connect()).do(Hello(key=ada.welcome.key))
    assert again.last(Account).blocked == ["Bo"]


def test_someone_who_was_deleted_leaves_the_lists_of_those_who_blocked_them(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(Block("Bo")), bo.do(DeleteAccount())
    assert [account.blocked for account in ada.all(Account)] == [[], ["Bo"], []]


def test_teams_are_listed_by_game_and_by_whether_they_are_formed(rig):
    (ada,), _, _ = team_up(rig, "Ada"), team_up(rig, "Bo Cy"), team_up(rig, "Di Ed", "endgame")
    eve, seen = rig.guest("Eve"), {}
    for shelf in [(False, ""), (True, ""), (True, "endgame"), (False, "endgame")]:
        eve.do(BrowseTeams(*shelf))
        seen[shelf] = captains(eve)
    assert list(seen.values()) == [["Ada", "Bo"], ["Bo", "Di"], ["Di"], []]
    ada.do(Seek("endgame"))
    rig.advance(0.5)
    assert captains(eve) == ["Ada"]
    ada.cut()
    rig.advance(0.5)
    assert (captains(eve), eve.do(BrowseTeams(True, "chess"))) == ([], "no_game")


def test_a_page_is_sent_again_only_when_it_changes_and_in_batches(rig):
    crowd = [rig.guest(f"P{n}") for n in range(45)]
    first, last = crowd[:2]
    first.do(BrowsePeople(0)), last.do(BrowsePeople(9))
    assert (first.last(People).more, len(first.last(People).people)) == (True, 20)
    assert (last.last(People).page, last.last(People).more) == (2, False)
    crowd[44].do(Seek("toy"), Queue("toy"))
    rig.guests("Ada Bo")
    rig.advance(2)
    assert (len(first.all(People)), len(last.all(People))) == (1, 2)
    assert last.last(People).people[-3:] == [
        Person("P44", "toy"),
        Person("Ada", ""),
        Person("Bo", ""),
    ]


def test_entering_a_room_ends_the_pages(rig):
    ada = rig.guest("Ada")
    ada.do(BrowsePeople(), Join(rig.open().charter.id))
    rig.guest("Bo")
    rig.advance(2)
    assert len(ada.all(People)) == 1


def test_a_change_that_a_crowd_follows_is_spread_over_batches(tmp_path):
    rig = Rig(tmp_path, 'limits.exempt_addresses = ["192.0.2.1"]')
    leaver, *crowd = (rig.guest(f"P{n}") for n in range(SENDS_PER_BATCH + 51))
    for visitor in crowd:
        visitor.send(BrowsePeople())
    leaver.cut()
    for told in (SENDS_PER_BATCH, len(crowd)):
        rig.advance(0.5)
        assert sum(v.last(People).people[0].name == "P1" for v in crowd) == told


def test_a_block_works_both_ways(rig):
    (ada,), _ = team_up(rig, "Ada"), rig.guest("Bo")
    assert ada.do(Block("Bo", True), Tell("Bo", "Ha"), invite("Bo")) == "blocked blocked"


def test_blocking_a_team_mate_ends_none_of_the_teams_requests(rig):
    (ada, bo), _ = team_up(rig, "Ada Bo"), rig.guest("Cy")
    ada.do(invite("Cy"))
    bo.do(Block("Ada", True))
    assert len(requests(ada)) == 1


def test_a_request_ends_when_someone_joins_who_has_blocked_its_sender(rig):
    (ada,), (bo, cy) = team_up(rig, "Ada"), rig.guests("Bo Cy")
    cy.do(apply_to("Ada"))
    bo.do(Block("Cy", True), Enlist(ada.last(Situation).key))
    assert (requests(ada), notices(cy)) == ([], ["withdrawn"])


def test_joining_by_link_counts_as_a_request(rig):
    keys = [team_up(rig, name)[0].last(Situation).key for name in ("Ada", "Bo")]
    assert rig.guest("Cy").do(*map(Enlist, keys * 5), Enlist(keys[0])) == "requests_per_minute"


def test_the_list_of_rooms_is_not_sent_again_for_a_change_that_it_does_not_show(rig):
    room, ada = rig.open(), rig.guest("Ada")
    rig.guest("Bo", room, spectate=True)
    rig.guest("Cy").do(Open("toy", [], private=True))
    rig.advance(5)
    assert len(ada.all(Rooms)) == 1
