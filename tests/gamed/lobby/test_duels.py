"""Challenges between two players, and what team-mates who are left behind hear."""

from protocols.lobby import Block, Duel, Enlist, Notice, Option, Queue, Rematch, Situation
from protocols.messages import Entered, Join, Open, Stakes
from tests.gamed.lobby.scene import (
    challenge,
    invite,
    mates,
    notices,
    requests,
    room_of,
    sides,
    team_up,
    yes,
)
from tests.rig import Rig
from tests.toy import Do


def duel(name, game="toy", **options):
    return Duel(name, game, [Option(key, str(value)) for key, value in options.items()])


def test_two_players_with_no_teams_play_a_rated_match_and_a_rematch(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    cy.do(duel("Bo")), ada.do(duel("bo", seats=2))
    assert (requests(bo)[-1].askers, requests(bo)[-1].asked) == (["Ada"], ["Bo"])
    assert not bo.do(yes(bo))
    rig.advance(2)
    first = room_of(rig, ada)
    assert (sides(first), first.logic.capacity, first.match.rated) == (["Ada", "Bo"], 2, True)
    assert (requests(ada), requests(bo), notices(cy)) == ([], [], ["withdrawn"])
    assert cy.do(duel("Ada")) == "not_free"
    ada.do(Do("win"))
    assert ada.do(Rematch()) == bo.do(Rematch()) == ""
    rig.advance(2)
    assert room_of(rig, ada) is room_of(rig, bo) is not first


def test_bots_fill_the_sides_of_endgame(rig):
    ada, bo = rig.guests("Ada Bo")
    ada.do(duel("Bo", "endgame")), bo.do(duel("Ada", "endgame"))
    while not ada.all(Stakes):
        assert rig.clock.seconds() < 20
        rig.advance(0.5)
    assert (sides(room_of(rig, ada)), ada.last(Stakes).rated) == (["Ada bot", "Bo bot"], False)


def test_it_is_checked_and_limited_like_any_request(tmp_path):
    rig = Rig(tmp_path, "limits.requests_per_minute = 1")
    ada, _, cy, _ = rig.guests("Ada Bo Cy Di")
    cy.do(Block("Ada"))
    bad = duel("Ada"), duel("Ed"), duel("Bo", "chess"), duel("Bo", seats="x"), duel("Cy")
    assert ada.do(*bad) == "out_of_turn no_player no_game bad_value blocked"
    assert ada.do(duel("Bo"), duel("Bo"), duel("Di")) == "requests_per_minute"
    assert (ada.do(Block("Bo")), requests(ada)) == ("", [])


def test_a_challenge_is_no_answer_to_an_invitation(rig):
    (ada,), bo = team_up(rig, "Ada"), rig.guest("Bo")
    ada.do(invite("Bo")), bo.do(duel("Ada"))
    assert (len(requests(bo)), mates(bo), bo.all(Entered)) == (2, "", [])


def test_mates_who_are_left_behind_are_told(rig):
    (ada, bo, cy), (di,) = team_up(rig, "Ada Bo Cy"), team_up(rig, "Di")
    ada.do(Queue("endgame"))
    assert bo.last(Notice).detail == "Ada is looking for a match of Endgame without the team."
    ada.do(Enlist(di.last(Situation).key))
    assert cy.last(Notice).detail == "Ada has left your team. Bo is now its captain."
    cy.do(duel("Di")), di.do(yes(di))
    assert (notices(bo)[-1], notices(ada)[-1], mates(bo)) == (*["left_behind"] * 2, "Bo Cy")


def test_an_option_is_no_way_round_a_mute_or_the_list_of_words(tmp_path):
    (tmp_path / "words.txt").write_text("twit\n")
    rig = Rig(tmp_path, 'words = "words.txt"')
    (ada, _), (cy, _) = team_up(rig, "Ada Bo", "fencing"), team_up(rig, "Cy Di", "fencing")
    assert ada.do(duel("Cy", "fencing", puzzle="you twit")) == "bad_word"
    rig.command("mute", name="Ada")
    rude = duel("Cy", "fencing", puzzle="I hate you"), challenge("Cy", puzzle="and you")
    assert (ada.do(*rude), requests(cy)) == ("muted muted", [])
    assert ada.do(duel("Cy", "fencing", puzzle="", difficulty="hard", seconds=60)) == ""
    assert ada.do(duel("Di", "plaza", contest="freeze")) == ""


def test_whoever_is_blocked_does_not_learn_of_a_private_match(rig):
    ada, bo, cy = rig.guests("Ada Bo Cy")
    ada.do(Block("Cy"), Open("toy", [], private=True))
    bo.do(Join(ada.last(Entered).room, ada.last(Entered).key), Do("begin"))
    assert cy.do(duel("Ada")) == "blocked"
