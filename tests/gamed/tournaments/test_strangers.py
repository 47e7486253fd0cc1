"""What a rude director or entrant can do, and who pays for it."""

from protocols.limits.budget import NOBODY
from protocols.lobby import Option
from protocols.messages import Refused
from protocols.tournaments import (
    CreateTournament,
    DirectPairing,
    DirectTeams,
    EnterBots,
    JoinEntry,
    PairingAct,
    SignUp,
    TakePlace,
    TeamAct,
    Withdraw,
)
from tests.gamed.tournaments.club import Club, entry, member, paste, roll, stage
from tests.rig import ADDRESS, Rig


def places(club):
    return {one["name"]: one["id"] for team in club.page["teams"] for one in team["members"]}


def test_a_player_pays_for_their_tournaments_rooms_even_once_they_have_gone(rig):
    club = Club(rig, "round-robin", bots=4)
    payer = rig.budget.payer_at(ADDRESS, club.director.welcome.player)

    def next_payers():
        for room in club.rooms:
            club.finish(room, 0)
        club.rig.advance(1)
        return {room.cost.payer for room in club.rooms}

    club.act("start")
    assert next_payers() == {payer}
    rig.command("erase", name="Dot")
    rig = club.rig = rig.restarted()
    assert [one.player for one in next_payers()] == [payer.player]

    next_payers()
    number = rig.command("create_tournament", plan={"game": "toy", "format": "swiss"}, bots=4)
    rig.command("direct_tournament", tournament=number, act="start")
    rig.advance(1)
    assert next_payers() == {NOBODY}


def test_a_director_gets_only_so_many_deals_a_minute(rig):
    club, deals = Club(rig, bots=2), set()
    club.act("start")
    teams = [team["id"] for team in club.page["teams"]]
    for _ in range(10):
        deals.update(room.charter.deal for room in club.rooms)
        club.director.do(DirectPairing(club.id, 1, teams, PairingAct.REPLAY))
        rig.advance(0.1)
    assert (len(deals), club.rooms) == (6, [])
    rig.advance(61)
    assert len(club.rooms) == 1


def test_an_address_cannot_hold_all_the_open_tournaments(tmp_path):
    rig = Rig(tmp_path, "limits.tournaments_per_address = 2")
    create = CreateTournament("Cup", "toy", [], "swiss")
    ann, bob = member(rig, "Ann"), member(rig, "Bob")
    assert (ann.do(create, create), bob.do(create)) == ("", "tournaments_per_address")
    assert rig.log_in(bob, "198.51.100.1").do(create) == ""


def test_entering_and_removing_teams_does_not_grow_a_tournament_for_ever(rig):
    club = Club(rig, most_teams=4)
    for _ in range(5):
        club.director.do(EnterBots(club.id, 4))
        teams = [team["id"] for team in club.page["teams"] if team["status"] == "entered"]
        assert club.director.do(DirectTeams(club.id, TeamAct.REMOVE, teams)) == ""
    assert len(club.page["teams"]) == 8


def test_someone_who_was_removed_must_be_admitted_and_nobody_takes_an_entrants_name(rig):
    club, (ann, rude) = Club(rig), rig.guests("Ann Rude")
    ann.do(SignUp(club.id))
    assert rude.do(SignUp(club.id, "", "ANN"), SignUp(club.id)) == "name_taken"
    club.director.do(DirectTeams(club.id, TeamAct.REMOVE, [entry(rude).team]))
    assert (rude.do(SignUp(club.id)), stage(rude)) == ("", "unadmitted")


def test_taking_a_place_gives_no_power_to_delete_a_listed_team(rig):
    club, (al, rude) = Club(rig, team_size=2), rig.guests("Al Rude")
    paste(club, "Owls,Ann,Al\nFoxes,Fay")
    place, whole = places(club), Withdraw(club.id, whole_team=True)
    assert rude.do(TakePlace(club.id, "", place["Fay"]), whole) == ""
    al.do(TakePlace(club.id, "", place["Al"]))
    assert rude.do(TakePlace(club.id, "", place["Ann"]), whole) == "no_rights"
    assert roll(club) == {"Owls": ["Rude", "Al"], "Foxes": ["Fay"]}


def test_a_list_is_no_way_round_the_directors_admitting(rig):
    club, (ann, al, rude) = Club(rig, team_size=2, admit=True), rig.guests("Ann Al Rude")
    paste(club, "Owls,Ann,Albert\nFoxes,Fay")
    place = places(club)
    assert (ann.do(TakePlace(club.id, "", place["Ann"])), stage(ann)) == ("", "checked_in")
    assert rude.do(TakePlace(club.id, "", place["Albert"])) == "no_rights"
    assert (rude.do(TakePlace(club.id, "", place["Fay"])), stage(rude)) == ("", "unadmitted")
    assert al.do(JoinEntry(club.id, entry(ann).team_key)) == ""


def test_options_carry_no_words_past_the_list(tmp_path):
    (tmp_path / "words.txt").write_text("blast\n")
    dot = member(Rig(tmp_path, 'words = "words.txt"'), "Dot")
    for text, cause in [("blast you", "not allowed"), ("nowhere", "room: ")]:
        assert dot.do(CreateTournament("Cup", "plaza", [Option("room", text)], "swiss"))
        assert cause in dot.last(Refused).detail
