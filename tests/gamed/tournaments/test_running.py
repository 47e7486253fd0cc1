"""A tournament from its start to its podium."""

import pytest

from protocols.lobby import Notice, Queue
from protocols.messages import Entered, Join, Left
from protocols.refusal import Refusal
from protocols.tournaments import (
    CheckIn,
    DirectTeams,
    JoinEntry,
    PairingAct,
    SignUp,
    TakePlace,
    TeamAct,
    Withdraw,
)
from storage import fixtures
from tests.gamed.fixtures import lineup
from tests.gamed.lobby.scene import duel
from tests.gamed.tournaments.club import Club, entry, paste, stage
from tests.rig import result_of

CORRECT, FORFEIT, REPLAY = PairingAct


def test_a_knockout_takes_everyone_to_their_matches_and_ends_on_a_podium(rig):
    club = Club(rig, listed=False)
    ann, bob, cy = club.enter("Ann Bob Cy")
    bob.do(Join(rig.open().charter.id))
    cy.do(Queue("toy"))
    assert club.act("start") == ""
    assert [stage(one) for one in (ann, bob, cy)] == ["resting", "countdown", "countdown"]
    assert bob.last(Notice).detail == "Cup: Your match against Team C begins in 10 s."
    assert [(m["stage"], m["seconds"]) for m in club.live["matches"]] == [("countdown", 10)]

    rig.advance(10.1)
    assert bob.last(Entered).room == cy.last(Entered).room == entry(bob).room
    assert not rig.core.lobby.queues.of
    assert [(m["stage"], m["scores"]) for m in club.live["matches"]] == [("playing", [0, 0])]
    club.win("C")
    assert (stage(bob), stage(cy), club.live["next_round_seconds"]) == ("out", "resting", 20)
    rig.advance(30.1)
    club.win("C")

    page = club.page
    assert club.results() == [
        [(["Team A"], "Team A"), (["Team B", "Team C"], "Team C")],
        [(["Team A", "Team C"], "Team C")],
    ]
    assert (page["state"], page["podium"]) == ("finished", [club.team(t) for t in "CAB"])
    assert [row["name"] for row in page["standings"]] == ["Team C", "Team A", "Team B"]
    assert (stage(cy), cy.last(Notice).detail) == ("over", "Cup: You won!")
    (match,) = page["rounds"][1][0]["matches"]
    assert result_of(rig.api.history.replay_size(match, page["watch_key"]))
    (win,) = result_of(rig.api.history.player("Cy"))["tournament_wins"]
    assert (win["tournament"], win["name"], win["team"], win["teams"]) == (None, "Cup", "Team C", 3)
    assert result_of(rig.api.history.player("Ann"))["tournament_wins"] == []


def test_a_team_that_does_not_come_forfeits_after_the_wait_and_a_late_one_plays(rig):
    club = Club(rig, "round-robin", wait_seconds=60)
    ann, bob, cy, di = club.enter("Ann Bob Cy Di")
    ann.cut()
    bob.cut()
    club.act("start")
    rig.advance(65)
    assert (stage(di), entry(di).seconds, club.rooms) == ("waiting", 60, [])
    bob = rig.log_in(bob)
    assert "is waiting for you. You forfeit it in 5 s" in bob.last(Notice).detail
    rig.advance(5.1)
    assert bob.last(Entered).room == cy.last(Entered).room
    assert [(p["winner"], p["by"]) for p in club.page["rounds"][0]] == [
        ("Team D", "forfeit"),
        (None, None),
    ]
    assert club.log[-1] == "Team A did not come, and forfeited."


def test_a_substitute_sits_for_someone_in_a_rated_match_and_a_latecomer_replaces_a_bot(rig):
    club = Club(rig, team_size=2)
    rated, *_ = duel(rig, "toy")
    rated.do(SignUp(club.id, "", "Team A"))
    (zed,), (fay, sub, late) = club.enter("Zed"), rig.guests("Fay Sub Late")
    for one, captain in ((fay, rated), (sub, rated), (late, zed)):
        assert one.do(JoinEntry(club.id, entry(captain).team_key)) == ""
    late.cut()
    before = rated.last(Entered).room
    club.act("start")
    rig.advance(10.1)
    (room,) = club.rooms
    assert sorted(seat.name for seat in room.people) == ["Fay", "Sub", "Zed"]
    assert rated.last(Entered).room == before
    late = rig.log_in(late)
    assert late.do(Join(entry(late).room)) == ""
    assert not room.bot_seats


def test_each_game_of_a_best_of_and_each_replay_has_a_deal_that_ends_with_its_last_match(rig):
    rig.toy.secret_deals = True
    club = Club(rig, best_of=3, countdown_seconds=0)
    club.enter("Ann Bob Cy Di")
    club.act("start")
    first = {room.charter.deal for room in club.rooms}
    club.win("A")
    (match,) = club.page["rounds"][0][0]["matches"]
    assert (len(first), len({room.charter.deal for room in club.rooms})) == (1, 2)
    assert fixtures.is_sealed(rig.database.connection, match)
    club.win("B")
    assert not fixtures.is_sealed(rig.database.connection, match)
    (second,) = {room.charter.deal for room in club.rooms}
    assert club.rule(1, "A D", REPLAY) == ""
    assert len({room.charter.deal for room in club.rooms} - first - {second}) == 1
    assert (club.page["log"][-1]["matches"], club.page["rounds"][0][0]["games"]) == ([match], [])
    club.act("cancel")
    tables = ("secret_deals", "tournament_deals", "fixture_results")
    assert not club.rooms
    assert not any(rig.database.connection.execute(f"SELECT 1 FROM {t}").fetchone() for t in tables)


def test_a_director_rules_on_pairings_and_a_wrong_ruling_changes_nothing(rig):
    club = Club(rig, by_hand=True, countdown_seconds=0)
    ann, *_ = club.enter("Ann Bob Cy Di")
    club.act("start")
    before = club.page
    wrong = [
        (1, "A B", CORRECT, "A"),
        (2, "A D", REPLAY),
        (1, "A D", CORRECT, "B"),
        (1, "A D", CORRECT),
    ]
    assert [club.rule(*each) for each in wrong] == ["no_pairing"] * 2 + ["bad_value"] * 2
    assert (club.act("next_round"), club.page) == ("out_of_turn", before)

    assert club.rule(1, "A D", FORFEIT, "A") == ""
    assert (ann.last(Left).reason, len(club.rooms)) == ("match_over", 1)
    club.win("B")
    rig.advance(100)
    assert (club.page["awaits_director"], len(club.page["rounds"])) == (True, 1)
    assert club.rule(1, "D A", CORRECT, "A") == club.act("next_round") == ""
    assert club.rule(1, "A D", CORRECT, "D") == "played_on"
    club.win("B")
    assert club.rule(2, "A B", CORRECT, "A") == ""
    assert (club.page["state"], club.page["podium"][0]) == ("finished", club.team("A"))
    wins = [len(result_of(rig.api.history.player(n))["tournament_wins"]) for n in ("Ann", "Bob")]
    assert wins == [1, 0]
    assert [line for line in club.log if line.startswith("The director")] == [
        "The director started it with 4 teams.",
        "The director ruled that Team A forfeited to Team D in round 1.",
        "The director corrected a result: Team A beat Team D in round 1.",
        "The director started round 2.",
        "The director corrected a result: Team A beat Team B in round 2.",
    ]


@pytest.mark.parametrize("cause", ["pause", "drain", "full", "fault"])
def test_a_delay_holds_a_round_and_forfeits_nobody(rig, cause):
    club, admission = Club(rig, wait_seconds=5, break_seconds=1), rig.core.rooms.admission
    ann, *_ = club.enter("Ann Bob Cy")
    club.act("start")
    rig.advance(10.1)
    club.win("B")
    ann.cut()
    begin, end = {
        "pause": (lambda: club.act("pause"), lambda: club.act("resume")),
        "drain": (lambda: admission.drain.begin(999, list), admission.drain.cancel),
        "full": (lambda: setattr(admission, "load", type("Full", (), {"full": True})), None),
        "fault": (lambda: setattr(rig.core.storage.writes, "fault", "disk"), None),
    }[cause]
    load = admission.load
    if cause == "fault":
        rig.database.stall()
    begin()
    rig.advance(40)
    assert (club.live["delay"] != "", club.rooms, club.page["state"]) == (True, [], "running")
    admission.load, rig.core.storage.writes.fault = load, ""
    if cause == "fault":
        rig.database.release()
    if end:
        end()
    rig.advance(9)
    rig.log_in(ann)
    rig.advance(5)
    assert len(club.rooms) == 1


def test_a_room_that_keeps_closing_pauses_the_tournament(rig):
    club = Club(rig, countdown_seconds=0)
    club.enter("Ann Bob")
    club.act("start")
    for _ in range(3):
        rig.command("close", room=club.rooms[0].charter.id)
        rig.advance(0.1)
    assert (club.page["paused"], club.rooms) == (True, [])
    assert club.log[-1].endswith("has no result. Its room was closed. The tournament is paused.")
    club.act("resume")
    club.win("A")
    assert club.page["state"] == "finished"


def test_an_arena_pairs_those_who_are_here_and_free_until_its_time_is_up(rig):
    club = Club(rig, "arena", arena_seconds=60, countdown_seconds=2)
    ann, bob, cy = club.enter("Ann Bob Cy")
    cy.cut()
    club.act("start")
    rig.advance(3)
    club.win("A")
    (di,) = club.enter("Di")
    assert bob.do(Withdraw(club.id)) == ""
    rig.advance(4)
    assert entry(di).rival == "Team A"
    club.act("pause")
    rig.advance(100)
    club.act("resume")
    assert bob.do(CheckIn(club.id)) == ""
    rig.log_in(cy)
    rig.advance(56)
    assert (club.live["arena_seconds"], club.page["state"]) == (0, "running")
    club.win("A")
    club.win("C")
    standings = [(row["name"][-1], row["points"]) for row in club.page["standings"]]
    assert (club.page["state"], standings[:2], stage(ann)) == (
        "finished",
        [("A", 2), ("C", 1)],
        "over",
    )


def test_a_team_that_withdraws_or_is_removed_forfeits_and_is_not_paired_again(rig):
    club = Club(rig, "swiss", rounds=3, countdown_seconds=0, break_seconds=0)
    ann, *_ = club.enter("Ann Bob Cy Di")
    club.act("start")
    ann.do(Withdraw(club.id))
    assert ann.do(SignUp(club.id, "", "Another")) == "entered"
    club.director.do(DirectTeams(club.id, TeamAct.REMOVE, [club.team("B")]))
    rig.advance(0.1)
    assert club.results() == [
        [(["Team A", "Team C"], "Team C"), (["Team B", "Team D"], "Team D")],
        [(["Team D", "Team C"], None)],
    ]
    assert len(club.rooms) == 1


def test_an_ended_tournament_leaves_memory_and_is_still_read_until_it_is_pruned(rig):
    club = Club(rig, countdown_seconds=0)
    club.enter("Ann Bob")
    club.act("start")
    club.win("A")
    rig = club.rig = rig.restarted()
    rig.advance(3700)
    assert (rig.core.tournaments.registry.conductors, club.page["chat"]) == ({}, "")
    assert (club.live["state"], club.page["director"]) == ("finished", "Dot")
    rig.command("rename", name="Dot", new="Dorothy")
    assert club.page["director"] == "Dorothy"

    vars(rig.settings.limits)["stored_tournaments"] = 0
    rig.advance(61)
    assert result_of(rig.api.tournaments.listed(None)) == []
    with pytest.raises(Refusal, match="no such tournament"):
        rig.command("tournament", tournament=club.id)
    (win,) = result_of(rig.api.history.player("Ann"))["tournament_wins"]
    assert (win["tournament"], win["name"]) == (None, "Cup")


def test_someone_who_takes_their_place_during_a_match_sits_in_it_if_it_is_theirs(rig):
    club, (ann, al, bea, rude) = Club(rig, team_size=2), rig.guests("Ann Al Bea Rude")
    paste(club, "Owls,Ann,Al,Beatrice")
    place = {one["name"]: one["id"] for one in club.page["teams"][0]["members"]}
    ann.do(TakePlace(club.id, "", place["Ann"]))
    club.enter("Zed")
    club.act("start")
    rig.advance(11)
    assert al.do(TakePlace(club.id, "", place["Al"])) == ""
    rig.advance(0.01)
    assert al.do(Join(entry(al).room)) == ""
    assert rude.do(TakePlace(club.id, "", place["Beatrice"])) == "no_rights"
    assert bea.do(JoinEntry(club.id, entry(ann).team_key)) == ""
    rig.advance(0.01)
    assert bea.do(Join(entry(bea).room)) == "team_full"
    rig.advance(2)
    rig = club.rig = rig.crashed()
    assert lineup(*club.rooms) == [["Al", "Ann"], ["*", "Zed"]]


def test_the_operator_rules_on_a_teams_pairing(rig):
    club = Club(rig, "swiss", countdown_seconds=0)
    club.enter("Ann Bob Cy Di")
    club.act("start")

    def rule(act, team, round_=1, both=False):
        given = {"round": round_, "team": str(team), "act": act, "both": both}
        rig.command("direct_pairing", tournament=club.id, **given)

    for team, round_, cause in [("Owls", 1, "no team 'Owls'"), ("Team A", 2, "in round 2")]:
        with pytest.raises(Refusal, match=cause):
            rule("correct", team, round_)
    rule("forfeit", "team a")
    rule("replay", club.team("A"))
    rule("correct", "Team C")
    rule("correct", "Team B", both=True)
    assert club.log[-4:] == [
        "The operator ruled that Team A forfeited to Team C in round 1.",
        "The operator ordered Team A and Team C to play again in round 1.",
        "The operator corrected a result: Team C beat Team A in round 1.",
        "The operator corrected a result: Team B drew with Team D in round 1.",
    ]


def test_a_ruling_that_leaves_nobody_in_a_knockout_leaves_no_empty_round(rig):
    club = Club(rig, countdown_seconds=60, break_seconds=0)
    club.enter("Ann Bob Cy Di")
    club.act("start")
    for teams, team in [("A D", "A"), ("B C", "B"), ("A D", 0), ("B C", 0)]:
        assert club.rule(1, teams, CORRECT if team else FORFEIT, team) == ""
    assert (club.page["state"], len(club.results()), club.page["podium"]) == ("finished", 1, [])
