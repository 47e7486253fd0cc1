"""Creating a tournament, entering it, and leaving it."""

import json

import pytest

from gamed.accounts.roles import Actor, Role
from protocols.accounts import Rename
from protocols.chat import ChatLines, FollowChat, Post
from protocols.lobby import Notice, Option
from protocols.messages import DeleteAccount, Refused
from protocols.refusal import Refusal
from protocols.tournaments import (
    CheckIn,
    CreateTournament,
    DirectTeams,
    DirectTournament,
    EnterBots,
    JoinEntry,
    RemoveMember,
    SeedTeams,
    SignUp,
    TakePlace,
    TeamAct,
    TournamentAct,
    TournamentEntry,
    TournamentSaved,
    Withdraw,
)
from tests import rig as rigs
from tests.gamed.privacy.searching import SETTLED, places_of
from tests.gamed.tournaments.club import Club, entry, member, paste, roll, stage
from tests.rig import WALL, result_of


def test_a_wrong_tournament_is_refused_with_its_cause_and_a_player_has_an_allowance(tmp_path):
    (tmp_path / "words.txt").write_text("blast\n")
    rig = rigs.Rig(tmp_path, 'words = "words.txt"')
    dot, good = member(rig, "Dot"), {"name": "Cup", "game": "toy", "options": [], "format": "swiss"}
    assert rig.guest("Guest").do(CreateTournament(**good)) == "no_password"
    for wrong, cause in [
        ({"name": " "}, "name: A name needs a letter"),
        ({"name": "Blast Cup"}, "not allowed"),
        ({"game": "chess"}, "no game 'chess'"),
        ({"format": "ladder"}, "format: should be"),
        ({"options": [Option("sets", "2")]}, "sets: no such key"),
        ({"team_size": 4}, "1 to 3 players"),
        ({"format": "knockout", "rounds": 3}, "rounds: those of a knockout"),
        ({"starts_at": 5}, "The start must be"),
        ({"most_teams": 33}, "at most 32 teams"),
        ({"bots": 20, "team_size": 2}, "at most 32 bots"),
        ({"format": "round-robin", "most_teams": 32, "best_of": 9}, "takes at most 30 teams"),
    ]:
        assert dot.do(CreateTournament(**good | wrong))
        assert cause in dot.last(Refused).detail
    assert result_of(rig.api.tournaments.listed(None)) == []
    assert dot.do(*[CreateTournament(**good)] * 4) == "tournaments_per_player"
    assert dot.do(SignUp(1, "", "Blast")) == "bad_word"
    rig.command("role", name="Dot", role="moderator")
    assert dot.do(CreateTournament(**good, most_teams=256)) == ""
    rig.command("mute", name="Dot")
    assert dot.do(CreateTournament(**good), SignUp(1, "", "Owls"), SignUp(1)) == "muted muted"


def test_only_the_link_enters_one_that_is_not_listed_and_the_watch_key_only_reads(rig):
    club, ann = Club(rig, listed=False), rig.guest("Ann")
    page, api = club.page, rig.api.tournaments
    assert result_of(api.listed(None)) == []
    assert club.key not in json.dumps(page)
    assert json.loads(result_of(api.page(club.id, page["watch_key"])).content) == page | {
        "chat": ""
    }
    for route in (api.page, api.live, api.csv):
        with pytest.raises(Refusal, match="no such tournament"):
            result_of(route(club.id, "é"))
    tries = SignUp(club.id), SignUp(club.id, page["watch_key"]), JoinEntry(club.id, "1-é")
    assert ann.do(*tries) == "no_tournament no_rights no_tournament"
    assert ann.do(DirectTournament(club.id, TournamentAct.CANCEL)) == "no_tournament"
    assert not ann.all(TournamentEntry)
    assert ann.do(FollowChat(f"tournament {club.id}")) == "no_channel"
    assert ann.do(FollowChat(page["chat"]), Post(page["chat"], "Good luck")) == ""
    assert ann.last(ChatLines).lines[0].text == "Good luck"
    assert ann.do(SignUp(club.id, club.key), EnterBots(club.id, 1)) == "no_rights"
    assert (stage(ann), roll(club)) == ("entered", {"Ann": ["Ann"]})


def test_nothing_is_answered_or_shown_before_it_is_stored(rig):
    club, ann = Club(rig), rig.guest("Ann")
    rig.database.stall()
    assert ann.do(SignUp(club.id, "", "Owls")) == ""
    assert (ann.all(TournamentSaved), roll(club)) == ([], {})
    rig.database.release()
    assert (ann.last(TournamentSaved).command, roll(club)) == (SignUp.type, {"Owls": ["Ann"]})


def test_a_listed_name_is_a_place_that_its_player_takes_up(rig):
    club, (ann, bob, cy) = Club(rig, team_size=2), rig.guests("Ann Bob Cy")
    text = "\ufeffTeam;Player 1;Player 2\r\nOwls;Ann;Al\r\n=1+1;Robert;Bea\r\nFoxes;Fay\r\n"
    assert ([row["row"] for row in paste(club, text, check=True)], roll(club)) == ([2, 3, 4], {})
    paste(club, text)
    before = club.page
    for wrong, cause in [("Hares,Hal\nOWLS,Oz", "Row 2: A team is"), ("Hares,fay", "Row 1")]:
        with pytest.raises(Refusal, match=cause):
            paste(club, wrong)
    assert (club.page, ann.all(TournamentEntry), club.act("start")) == (before, [], "too_few_teams")

    place = {m["name"]: m["id"] for team in before["teams"] for m in team["members"]}
    assert cy.do(TakePlace(club.id, "", place["Ann"])) == ""
    assert ann.do(TakePlace(club.id, "", place["Ann"])) == "place_taken"
    assert club.director.do(RemoveMember(club.id, place["Ann"])) == ""
    assert (stage(cy), roll(club)["Owls"]) == ("none", ["Ann", "Al"])
    ann.do(TakePlace(club.id, "", place["Ann"]))
    bob.do(TakePlace(club.id, "", place["Robert"]))
    assert (stage(bob), club.act("start")) == ("checked_in", "")
    assert [(t["name"], t["status"]) for t in club.page["teams"]] == [
        ("Owls", "playing"),
        ("=1+1", "playing"),
        ("Foxes", "absent"),
    ]
    assert cy.do(TakePlace(club.id, "", place["Fay"])) == "out_of_turn"
    assert cy.do(JoinEntry(club.id, entry(bob).team_key)) == ""
    assert (stage(cy), entry(cy).rival) == ("countdown", "Owls")
    assert ",'=1+1," in result_of(rig.api.tournaments.csv(club.id, "")).content.decode()


def test_by_the_clock_the_check_in_opens_the_lone_make_teams_and_bots_fill_the_field(
    rig, monkeypatch
):
    club = Club(rig, "swiss", team_size=2, starts_at=int(WALL) + 3600, fill_to=5, admit=True)
    (ann, bob, eve), lone = club.enter("Ann Bob Eve"), rig.guests("Lu Mo Ned")
    for one in lone:
        one.do(SignUp(club.id))
    assert (stage(ann), ann.do(CheckIn(club.id))) == ("unadmitted", "out_of_turn")
    admitted = [entry(one).team for one in (ann, bob, *lone)]
    club.director.do(DirectTeams(club.id, TeamAct.ADMIT, admitted))
    monkeypatch.setattr(rigs, "WALL", WALL + 1800)
    rig.advance(1)
    assert stage(bob) == "check_in_due"
    assert rig.log_in(bob).last(Notice).detail == "Cup: Check in now, or it is played without you."
    for one in (ann, eve, *lone):
        assert one.do(CheckIn(club.id)) == ""
    monkeypatch.setattr(rigs, "WALL", WALL + 3600)
    rig.advance(1)
    assert roll(club) == {
        "Team A": ["Ann"],
        "Amber Otters": ["Lu", "Mo"],
        "Cobalt Falcons": ["Ned"],
        "Amber Cogs": [],
        "Cobalt Pistons": [],
        "Team B": ["Bob"],
        "Team E": ["Eve"],
    }
    assert rig.log_in(bob).do(CheckIn(club.id)) == ""
    assert [team["seed"] for team in club.page["teams"]] == [1, 2, 3, 4, 5, 6, None]


def test_a_team_has_its_members_and_substitutes_and_the_director_seeds_it(rig):
    club = Club(rig, most_teams=3)
    (ann, bob, cy), (sub, more) = club.enter("Ann Bob Cy"), rig.guests("Sub More")
    join = JoinEntry(club.id, entry(ann).team_key)
    assert (sub.do(join), more.do(join), bob.do(join)) == ("", "team_full", "entered")
    assert more.do(SignUp(club.id, "", "team  a"), SignUp(club.id)) == "name_taken tournament_full"
    assert sub.do(Withdraw(club.id, whole_team=True)) == "no_rights"
    assert ann.do(Withdraw(club.id)) == ""
    assert (stage(ann), entry(sub).captain) == ("none", True)
    assert (
        club.director.do(SeedTeams(club.id, [99]), SeedTeams(club.id, [entry(cy).team]))
        == "no_team"
    )
    assert list(roll(club)) == ["Team C", "Team A", "Team B"]
    assert club.log == ["The director seeded Team C, in that order."]


def test_an_erased_or_banned_player_or_director_leaves_a_tournament_that_goes_on(rig):
    club = Club(rig, "round-robin", by_hand=True, countdown_seconds=0, break_seconds=0)
    people = zeb, _, cy, di = rig.guests("Zebulon Bob Cy Di")
    for one in people:
        one.do(SignUp(club.id))
    rig.guest("Xanthippe")
    paste(club, "Xanthippe")
    assert cy.do(Rename("Cyril")) == ""
    club.act("start")
    export = json.loads(result_of(rig.core.privacy.exports.of(zeb.welcome.player)))
    assert [(row["name"], row["directs"]) for row in export["tournaments"]] == [("Cup", False)]
    for room in club.rooms:
        club.finish(room, 0)
    rig.advance(1)
    club.act("next_round")

    zeb.do(DeleteAccount())
    for name in ("Xanthippe", "Dot"):
        rig.command("erase", name=name)
    rig.command("ban", target="Bob")
    rig.advance(SETTLED)
    assert (places_of(rig, "Zebulon"), places_of(rig, "Xanthippe")) == (set(), set())
    assert (stage(di), entry(di).rival, club.page["director"]) == ("playing", "Cyril", None)
    club.finish(*club.rooms, None)
    rig.advance(1)
    assert club.page["state"] == "finished"
    assert sorted(roll(club)) == ["(deleted)", "Bob", "Cyril", "Di"]


def test_a_moderator_renames_and_cancels_in_both_logs(rig):
    club, mod = Club(rig), member(rig, "Maud")
    (ann,) = club.enter("Ann")
    actor = Actor(mod.welcome.player, Role.MODERATOR)
    rig.command("rename_tournament", actor, tournament=club.id, name="Plate")
    rig.command("rename_tournament", actor, tournament=club.id, name="{0}", team=entry(ann).team)
    rig.command("cancel_tournament", actor, tournament=club.id, reason="Spam {1}.")
    assert club.log == [
        "A moderator renamed the tournament.",
        "A moderator renamed a team to {0}.",
        "A moderator cancelled it. Spam {1}.",
    ]
    assert ann.last(Notice).detail == "Plate: It was cancelled."
    assert rig.command("audit")[0]["action"] == "cancel_tournament"
