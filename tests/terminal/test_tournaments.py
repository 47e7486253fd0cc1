"""Entering a tournament at a terminal, and playing in it."""

import re

from gamed.tournaments.conductor import LINGER_SECONDS
from protocols.matches import Resign
from protocols.messages import Entered
from protocols.tournaments import CheckIn, LookAtTournament, TournamentSheet
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.tournaments.club import Club, entry
from tests.rig import result_of


def follow(sitter, link):
    sitter.choose("Find a tournament", "by its link")
    sitter.press(*link, "enter")
    return sitter.wait(0)


def test_from_the_list_to_the_podium(rig, ada):
    stock_up(rig.settings.data, 9)
    club = Club(rig, game="fencing")
    (bob,) = club.enter("Bob")
    ada.choose("Find a tournament")
    assert "not started" in ada.wait(0)
    ada.choose("Cup")
    assert "Fencing, knockout, 1 team of 1" in ada.wait(0)
    ada.choose("Sign up a team")
    ada.press(*"Owls", "enter")
    assert "You play as Owls." in ada.wait(0)
    ada.press("esc")

    club.act("open_check_in")
    assert "Esc: Check in now" in ada.text
    ada.press("esc", "enter")
    assert "Cup: You are checked in." in ada.text
    assert bob.do(CheckIn(club.id)) == club.act("start") == ""
    assert "Esc: Your match against Team B begins in 0:06. (Cup)" in ada.wait(4.5)
    assert "▲ Owls (you)" in ada.wait(10)
    assert "Esc:" not in ada.text
    bob.do(Resign(bob.last(Entered).room))
    assert "▲ Owls wins: the others left or gave up." in ada.wait(1)
    assert "Cup: You won!" in ada.text

    ada.press("esc")
    ada.choose("Find a tournament", "Cup")
    assert "You play as Owls, ranked 1. You beat Team B." in ada.wait(0)
    assert re.search(r"1 Owls +1 \(you\).*\n.* 2 Team B +0 ", ada.choose("Standings"))


def test_a_team_by_its_link_and_a_late_seat(rig, ada):
    stock_up(rig.settings.data, 11)
    club = Club(rig, game="fencing", team_size=2, listed=False)
    bob, _ = club.enter("Bob Cy")
    assert "the link is not whole" in follow(ada, str(club.id))
    ada.press("esc")
    follow(ada, f"https://a.example/tournament/{club.id}?key={club.key}&team={entry(bob).team_key}")
    ada.choose("Join the team")
    assert f"/tournament/{club.id}?key=" in ada.wait(0)

    ada.rig = None
    ada.cut()
    club.act("start")
    ada.wait(15)
    ada.rig = rig
    assert "Esc: Your match against Team C is under way" in ada.wait(9)
    ada.press("esc", "esc")
    ada.choose("Watch")
    assert "Team B v Team C (watching)" in ada.wait(0)
    ada.press("esc")
    ada.choose("Cup")
    ada.wait(0)
    ada.choose("Take your seat")
    assert "Team B (you)" in ada.wait(0)


def test_taking_a_listed_place_and_withdrawing(rig, ada):
    club = Club(rig, "swiss", "fencing")
    rows = "".join(f"Team {n},p{n}\n" for n in range(20)) + "Owls,Ada L\n"
    token = club.director.welcome.token
    result_of(rig.api.tournaments.enter_list(token, club.id, rows.encode(), False))
    follow(ada, str(club.id))
    ada.choose("Take your place", "Search")
    ada.press(*"OWL", "enter")
    assert "Team 1" not in ada.wait(0)
    ada.choose("Ada L")
    assert "You are checked in." in ada.wait(0)
    ada.choose("Withdraw", "Stay in", "Withdraw", "Leave the team")
    assert "Sign up a team" in ada.wait(0)
    assert not club.page["teams"][-1]["members"][0]["taken"]


def test_a_game_that_needs_a_browser_says_so(rig, ada):
    text = follow(ada, str(Club(rig, game="endgame", team_size=2).id))
    assert "Endgame needs a browser" in text
    assert "Sign up" not in text


def test_a_sheet_has_the_top_teams_and_the_askers_even_when_it_is_long_over(rig):
    number = rig.command("create_tournament", plan={"game": "toy", "format": "swiss"}, bots=60)
    last = rig.command("tournament", tournament=number)["standings"][-1]["team"]
    rig.command("cancel_tournament", tournament=number)
    rig.clock.pump([1, 60, LINGER_SECONDS, 60])
    assert not rig.core.tournaments.registry.get(number)
    (bob := rig.guest("Bob")).do(LookAtTournament(number, team=last))
    assert [row.rank for row in bob.last(TournamentSheet).standings] == [*range(1, 51), 60]
