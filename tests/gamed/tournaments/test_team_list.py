"""Lists of teams in, made teams, and standings out."""

import csv
import io
from itertools import islice

import pytest

from gamed.tournaments.formats.records import Standing
from gamed.tournaments.standings_csv import standings_csv
from gamed.tournaments.team_list import LIST_BYTES, read_team_list
from gamed.tournaments.team_making import MadeTeams, make_teams, team_names
from protocols.refusal import Refusal

PLAIN = 'Café,ann,bob,cy\n"Salt, Pepper",dee,Zoë\neve\n'
SEMICOLONS = "Café;ann;bob;cy\r\nSalt, Pepper;dee;Zoë;\r\neve;;;\r\n;;;\r\n"


def read(content):
    return read_team_list(content, team_size=2, most_substitutes=1)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "\ufeff" + PLAIN,
        PLAIN.encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        "\n\nTEAM NAME,Player 1,player_2,Substitute\n\n" + PLAIN,
        "Team,Spieler 1,Spieler 2\n" + PLAIN,
        'Café , ann, bob, cy,,\n "Salt, Pepper" , dee, "Zoë" \n,eve',
        "Club night,,\n\nTeam,Members\n" + PLAIN,
        "Timestamp,Captain,Team name,E-mail,Sub,Partner\n1,ann,Café,a@b,cy,bob\n"
        '2,dee,"Salt, Pepper",,,Zoë\n3,eve',
        SEMICOLONS.encode("windows-1252"),
        "sep=;\r\n" + SEMICOLONS,
        SEMICOLONS.replace(";", "\t").encode("utf-16"),
        "".join(f",{line}\n" for line in PLAIN.splitlines()),
    ],
)
def test_a_list_reads_the_same_however_it_was_saved(content):
    assert [(team.name, team.members, team.substitutes) for team in read(content)] == [
        ("Café", ("ann", "bob"), ("cy",)),
        ("Salt, Pepper", ("dee", "Zoë"), ()),
        (None, ("eve",), ()),
    ]


def test_rows_are_numbered_as_a_spreadsheet_does_and_a_numbered_team_is_no_header():
    teams = read('Team 1,player1\n\n"Two\nlines",bob\ncy')
    assert [(team.row, team.name) for team in teams] == [(1, "Team 1"), (3, "Two lines"), (4, None)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("Team,Members\n\n", "no teams"),
        (b"PK\x03\x04" + bytes(LIST_BYTES), "Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not text"),
        ("a" * (LIST_BYTES + 1), "at most 128 KiB"),
        ("\n" * 5000, "at most 4096 rows"),
        ('A,ann\n"B,bob\nC,cy', "Row 2: A quotation mark"),
        ("A,ann\n,bob,cy", "Row 2: The team's name is missing"),
        ("Team,Player 1,Player 2\n,bob,cy", "Row 2: The team's name is missing"),
        ("Player 1,Player 2\nbob,cy", 'Row 1: The header has no column "Team"'),
        ("a," * 65, "Row 1: .* at most 64 columns"),
        ("A,a,b,c,d", 'Row 1: "A" has 4 players'),
        ("A,ann\n\na,bob\nANN", 'Row 3: The team "a" is already in row 1. Row 4: The player "ANN"'),
        ("A,ann\nB\x07,bob", "Row 2: .* control"),
        ("x" * 41 + ",ann", "Row 1: .* at most 40"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_fault_names_its_row_and_cause(content, cause):
    with pytest.raises(Refusal, match=cause):
        read(content)


def test_made_teams_are_balanced_and_the_last_to_sign_up_are_left_over():
    ratings = {1: 10, 2: 40, 3: 30, 4: 20, 5: 99}
    assert make_teams(ratings, 2) == MadeTeams(((2, 1), (3, 4)), (5,))
    assert make_teams(ratings, 6) == MadeTeams((), (1, 2, 3, 4, 5))


def test_made_names_are_short_and_never_run_out_or_clash():
    names = [*islice(team_names(["AMBER otters"]), 600), *islice(team_names([], bots=True), 600)]
    assert len(set(names)) == 1200
    assert "Amber Otters" not in names
    assert max(map(len, names)) <= 24


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        *((name, f"'{name}") for name in ("=1+1", "+1", "-1", "@SUM(1)", " =1", "\uff1d1")),
        ("a;=1+1", "a;'=1+1"),
        ('Zoë, "A-1"', 'Zoë, "A-1"'),
    ],
)
def test_a_name_in_the_standings_stays_text(name, cell):
    content = standings_csv([Standing(1, 7, 2.5, 2, 1, 0, (-3.0,))], {7: name}, ["Margin"])
    assert content.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(content.decode("utf-8-sig")))) == [
        ["Rank", "Team", "Points", "Wins", "Draws", "Losses", "Margin"],
        ["1", cell, "2.5", "2", "1", "0", "-3"],
    ]
