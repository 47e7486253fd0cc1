import json
import sqlite3
from dataclasses import replace

import psycopg
import pytest

from storage import achievements, matches, players, rooms
from storage.matches import PAGE, Match, ScoreRow
from storage.players import StoredPlayer

BOT = ScoreRow(None, "Pixel", True, "blue", -3)


def create(run, name):
    return run(players.create, name, name.lower(), f"key of {name}".encode(), 1.0)


def record(db, rooms_and_keys):
    for room, key in rooms_and_keys:
        matches.record(db, Match("toy", room, 1.5, [BOT]), key)


def test_a_player_is_found_by_key_and_by_folded_name(run):
    ada, _ = create(run, "Ada"), create(run, "Bob")
    assert ada == StoredPlayer(1, "Ada", None, {}, {}, {}, ada.created_at, 0)
    assert run(players.by_key, b"key of Ada") == run(players.by_name, "ada") == ada
    assert run(players.by_key, b"key of Cy") is run(players.by_name, "%") is None


def test_a_taken_name_gives_nothing_and_its_key_opens_nothing(run):
    create(run, "Ada")
    assert create(run, "ADA") is None
    assert run(players.by_key, b"key of ADA") is None


def test_each_game_keeps_the_last_profile_that_it_saved(run):
    ada, bob = create(run, "Ada"), create(run, "Bob")
    for game, profile in [("a", {"old": 1}), ("b", {"ü": [None]}), ("a", {"new": 2})]:
        run(players.save_profile, ada.id, game, json.dumps(profile))
    assert run(players.by_name, "ada").profiles == {"a": {"new": 2}, "b": {"ü": [None]}}
    assert run(players.by_name, "bob") == bob


def test_achievements_are_counted_apart_by_player_game_and_name(run):
    ada, bob = create(run, "Ada").id, create(run, "Bob").id
    steps = [(ada, "a", "x"), (ada, "a", "y"), (ada, "b", "x"), (bob, "a", "x"), (ada, "a", "x")]
    assert [run(achievements.advance, *step) for step in steps] == [1, 1, 1, 1, 2]
    assert run(achievements.of_player, ada) == {("a", "x"): 2, ("a", "y"): 1, ("b", "x"): 1}


def test_a_deleted_player_frees_their_name_but_not_their_id_or_their_scores(run):
    ada = create(run, "Ada").id
    run(achievements.advance, ada, "toy", "x")
    run(players.save_profile, ada, "toy", "{}")
    run(matches.record, Match("toy", 1, 1.5, [ScoreRow(ada, "Ada", False, "red", 2)]), "")
    run(players.delete, ada)
    assert run(achievements.of_player, ada) == {}
    assert run(matches.by_id, 1, "").scores == [ScoreRow(None, "(deleted)", False, "red", 2)]
    assert create(run, "Ada").id > ada


def test_a_match_comes_back_as_it_was_recorded(run):
    person = ScoreRow(create(run, "Zed").id, "Zed", False, "red", 7)
    match = Match("toy", 3, 1_800_000_000.25, [person, BOT])
    run(matches.record, match, "")
    assert run(matches.latest, None, "", None) == [replace(match, id=1)]


def test_a_match_with_a_bad_score_row_is_not_half_recorded(run):
    with pytest.raises((sqlite3.IntegrityError, psycopg.IntegrityError)):
        run(matches.record, Match("toy", 1, 1.5, [BOT, ScoreRow(None, None, False, "", 0)]), "")
    assert run(matches.latest, None, "", None) == []


def test_full_pages_reach_every_public_match_once_newest_first(run):
    run(record, [(1, ""), (2, "secret")] * (2 * PAGE + 5))
    pages, before = [], None
    while page := [match.id for match in run(matches.latest, None, "", before)]:
        pages.append(page)
        before = page[-1]
    assert [len(page) for page in pages] == [PAGE, PAGE, 5]
    assert [match for page in pages for match in page] == [*range(4 * PAGE + 9, 0, -2)]


@pytest.mark.parametrize(
    ("room", "key", "found"),
    [
        (None, "", [1]),
        (None, "two", [2, 1]),
        (1, "two", [1]),
        (2, "two", [2]),
        (2, "", []),
        (2, "three", []),
        (2, "TWO", []),
        (2, "%", []),
    ],
)
def test_a_key_shows_its_own_rooms_matches_and_no_others(run, room, key, found):
    run(record, [(1, ""), (2, "two"), (3, "three")])
    assert [match.id for match in run(matches.latest, room, key, None)] == found


def test_each_standing_room_has_its_own_id_and_counters(run):
    names = [("a", "x"), ("a", "y"), ("b", "x"), ("a", "x")]
    assert [run(rooms.standing_id, *name) for name in names] == [1, 2, 3, 1]
    for room, name, value in [(1, "red", 1), (1, "blue", 2), (2, "red", 3), (1, "red", 0)]:
        run(rooms.set_counter, room, name, value)
    assert [run(rooms.counters, room) for room in (1, 2, 3)] == [
        {"red": 0, "blue": 2},
        {"red": 3},
        {},
    ]
