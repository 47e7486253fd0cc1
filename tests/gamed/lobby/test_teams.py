"""Making a team, and keeping it."""

import pytest

from protocols.lobby import Answer, Dismiss, Enlist, Promote, Quit, Seek, Situation
from protocols.messages import Hello
from tests.gamed.lobby.scene import apply_to, invite, mates, notices, requests, team_up, yes


def test_an_invitation_is_accepted_and_both_are_told(rig):
    (ada,), bo = team_up(rig, "Ada"), rig.guest("Bo")
    ada.do(invite("bO"))
    (asked,), (asking,) = requests(bo), requests(ada)
    assert (asked.askers, asked.outgoing, asking.outgoing) == (["Ada"], False, True)
    bo.do(yes(bo))
    assert mates(ada) == mates(bo) == "Ada Bo"
    assert (notices(ada), notices(bo), requests(ada), requests(bo)) == (*[["joined"]] * 2, [], [])
    assert ada.last(Situation).team.formed


def test_a_request_to_join_goes_to_the_team_and_only_its_captain_answers(rig):
    (ada, bo), cy = team_up(rig, "Ada Bo"), rig.guest("Cy")
    cy.do(apply_to("Bo"))
    assert (bo.do(yes(bo)), cy.do(yes(cy))) == ("not_captain", "out_of_turn")
    assert rig.guest("Eve").do(yes(ada)) == "no_request"
    ada.do(yes(ada))
    assert mates(cy) == "Ada Bo Cy"


@pytest.mark.parametrize(("who", "told"), [(1, "declined"), (0, "withdrawn")])
def test_a_request_is_declined_or_taken_back(rig, who, told):
    pair = [*team_up(rig, "Ada"), rig.guest("Bo")]
    pair[0].do(invite("Bo"))
    pair[who].do(Answer(requests(pair[0])[0].id, False))
    assert (notices(pair[who]), notices(pair[1 - who])) == ([], [told])
    assert (requests(pair[0]), requests(pair[1]), mates(pair[1])) == ([], [], "")


def test_of_two_captains_who_accept_one_player_the_first_has_them(rig):
    (ada,), (bo,), cy = team_up(rig, "Ada"), team_up(rig, "Bo"), rig.guest("Cy")
    cy.do(apply_to("Ada"), apply_to("Bo"))
    first, second = yes(ada), yes(bo)
    ada.send(first)
    assert bo.do(second) == "no_request"
    assert (mates(cy), mates(bo), notices(bo)) == ("Ada Cy", "Bo", ["withdrawn"])


def test_the_last_place_goes_to_the_first_who_accepts(rig):
    (ada,), bo, cy = team_up(rig, "Ada", "endgame"), *rig.guests("Bo Cy")
    ada.do(invite("Bo"), invite("Cy"))
    late = yes(cy)
    bo.do(yes(bo))
    assert (cy.do(late), notices(cy), mates(ada)) == ("no_request", ["withdrawn"], "Ada Bo")
    assert cy.do(apply_to("Ada"), Enlist(ada.last(Situation).key)) == "team_full team_full"


@pytest.mark.parametrize("first", [invite, apply_to])
@pytest.mark.parametrize("second", [invite, apply_to])
def test_two_who_ask_each_other_make_one_team(rig, first, second):
    (ada,), (bo,) = team_up(rig, "Ada"), team_up(rig, "Bo")
    ada.do(first("Bo"))
    bo.do(second("Ada"))
    assert mates(ada) == mates(bo) == ("Ada Bo" if first is invite else "Bo Ada")
    assert requests(ada) == requests(bo) == []


def test_a_double_click_does_it_once(rig):
    (ada,), bo = team_up(rig, "Ada"), rig.guest("Bo")
    assert (ada.do(Seek("toy"), invite("Bo"), invite("Bo")), len(requests(bo))) == ("", 1)
    assert bo.do(yes(bo), yes(bo), Enlist(ada.last(Situation).key)) == "no_request"
    assert (mates(ada), bo.do(Quit(), Quit()), notices(ada)) == ("Ada Bo", "", ["joined", "left"])


def test_a_captain_who_leaves_hands_over_and_the_last_ends_the_team(rig):
    ada, bo = team_up(rig, "Ada Bo")
    key = ada.last(Situation).key
    assert bo.last(Situation).key == ""
    ada.do(Quit())
    assert (mates(ada), mates(bo), bo.last(Situation).key) == ("", "Bo", key)
    bo.do(Quit())
    assert ada.do(Enlist(key)) == "no_team"


def test_only_the_captain_acts_for_a_team(rig):
    ada, bo, cy = team_up(rig, "Ada Bo Cy")
    team_up(rig, "Di Ed")
    acts = Dismiss("Cy"), Promote("Bo"), invite("Di"), Seek("fencing")
    assert bo.do(*acts).split() == ["not_captain"] * 4
    assert ada.do(Dismiss("Ed"), Promote("Di"), Dismiss("Ada")).split() == ["no_player"] * 3
    ada.do(Promote("cy"))
    assert (mates(bo), notices(cy)[-1]) == ("Cy Ada Bo", "captain")
    assert ada.do(Dismiss("Bo")) == "not_captain"


def test_someone_who_was_removed_cannot_come_back_by_the_link(rig):
    ada, bo = team_up(rig, "Ada Bo")
    key = ada.last(Situation).key
    ada.do(Dismiss("Bo"))
    assert (mates(bo), notices(bo)[-1], bo.do(Enlist(key))) == ("", "dismissed", "no_team")


def test_a_team_changes_its_game_if_it_fits(rig):
    ada, bo, _ = team_up(rig, "Ada Bo Cy")
    rig.core.games["plaza"].teams = None
    refusals = ada.do(Seek("endgame"), Seek("plaza"), Seek("chess"), Seek("fencing"))
    assert (refusals, bo.last(Situation).team.game) == ("team_full no_teams no_game", "fencing")


def test_a_place_in_a_team_is_held_after_a_drop(rig):
    ada, bo = team_up(rig, "Ada Bo")
    ada.cut()
    rig.advance(299)
    assert [member.away for member in bo.last(Situation).team.members] == [True, False]
    ada = rig.resume(ada)
    assert (mates(ada), bo.last(Situation).team.members[0].away) == ("Ada Bo", False)
    ada.cut()
    rig.advance(331)
    assert (mates(bo), notices(bo)[-1]) == ("Bo", "left")
    assert rig.connect().do(Hello(token=ada.welcome.token)) == "expired"


def test_requests_expire(rig):
    (ada,), bo = team_up(rig, "Ada"), rig.guest("Bo")
    ada.do(invite("Bo"))
    late = yes(bo)
    assert requests(bo)[0].seconds == 60
    rig.advance(60.1)
    assert (requests(bo), notices(ada), bo.do(late)) == ([], ["expired"], "no_request")


def test_requests_are_limited_for_the_asker_and_for_the_asked(rig):
    (ada,), crowd = team_up(rig, "Ada"), [rig.guest(f"P{n}") for n in range(21)]
    assert ada.do(*(invite(f"P{n}") for n in range(11))) == "requests_per_minute"
    rig.advance(61)
    assert [visitor.do(apply_to("Ada")) for visitor in crowd] == [""] * 20 + ["busy"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (invite("Nobody"), "no_player"),
        (invite("é" * 2000), "no_player"),
        (invite("Ada"), "out_of_turn"),
        (invite("Bo"), "out_of_turn"),
        (apply_to("Cy"), "no_team"),
        (Enlist(""), "no_team"),
        (Answer(7, True), "no_request"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(rig, command, reason):
    (ada, _), _ = team_up(rig, "Ada Bo"), rig.guest("Cy")
    assert (ada.do(command), requests(ada)) == (reason, [])
