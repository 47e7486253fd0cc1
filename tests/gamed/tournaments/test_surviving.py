"""Kills, stops and time that the daemon was down."""

from pathlib import Path
from random import Random

import pytest

from protocols.messages import Entered
from protocols.tournaments import CheckIn
from tests import rig as rigs
from tests.gamed.tournaments.club import Club, stage
from tests.rig import WALL

PLANS = {
    "knockout": {"best_of": 3, "third_place": True},
    "round-robin": {},
    "swiss": {"rounds": 3},
    "arena": {"rounds": 3},
}


def history(page):
    return [[(p["teams"], p["matches"]) for p in round_] for round_ in page["rounds"]]


def check_kept(before, after):
    for old, new in zip(before, after[: len(before)], strict=True):
        for (teams, matches), (same, more) in zip(old, new, strict=True):
            assert (teams, matches) == (same, more[: len(matches)])


def matches_of(page):
    return sorted(m for round_ in page["rounds"] for p in round_ for m in p["matches"])


@pytest.mark.parametrize("format", PLANS)
def test_kills_at_any_moment_lose_no_result_and_pair_no_round_twice(rig, format):
    """The database does some of what is asked of it, a piece at a time, before each kill."""
    club, chance = Club(rig, format, bots=5, **PLANS[format]), Random(f"{format} {rig.wired}")
    club.act("start")
    kills = 0
    while club.page["state"] == "running":
        rig.database.stall()
        for _ in range(chance.randrange(1, 10)):
            for room in club.rooms:
                if room.match.terms and chance.random() < 0.4:
                    club.finish(room, chance.choice([0, 0, 1, 1, None]))
            rig.advance(chance.choice([0, 0.01, 1]))
            if rig.database._stalled:
                rig.database.step()
        seen = history(club.page)
        rig = club.rig = rig.crashed()
        rig.advance(chance.choice([0, 0.1, 2]))
        check_kept(seen, history(club.page))
        assert (kills := kills + 1) < 200
    rig.advance(1)
    assert matches_of(club.page) == sorted(match.id for match in rig.stored())
    assert all(p["by"] in ("games", "bye", "score", "seed") for r in club.page["rounds"] for p in r)
    assert (club.page["state"], kills > 3, club.rooms) == ("finished", True, [])
    assert not rig.database.connection.execute("SELECT * FROM tournament_deals").fetchall()


def test_an_outsiders_game_is_played_by_bots_who_wait_for_nobody(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[3] / "examples/fourfall")
    from fourfall.game import Fourfall

    rig = rigs.Rig(tmp_path, games={"fourfall": Fourfall()})
    club = Club(rig, game="fourfall", bots=3, countdown_seconds=3600, break_seconds=3600)
    club.act("start")
    for _ in range(4):
        rig.advance(7)
        rig = club.rig = rig.crashed()
    rig.advance(300)
    assert club.page["state"] == "finished"
    assert matches_of(club.page) == sorted(match.id for match in rig.stored())


@pytest.mark.parametrize("end", ["crashed", "restarted"])
def test_time_that_the_daemon_was_down_forfeits_nobody_and_leaves_nobody_out(rig, monkeypatch, end):
    club = Club(rig, starts_at=int(WALL) + 3600, wait_seconds=60)
    people = club.enter("Ann Bob")
    monkeypatch.setattr(rigs, "WALL", WALL + 7200)
    rig = club.rig = getattr(rig, end)()
    rig.advance(50)
    for one in map(rig.log_in, people):
        assert (stage(one), one.do(CheckIn(club.id))) == ("check_in_due", "")
        one.cut()
    rig.advance(70)
    assert [match["stage"] for match in club.live["matches"]] == ["waiting"]

    monkeypatch.setattr(rigs, "WALL", WALL + 9000)
    rig = club.rig = getattr(rig, end)()
    rig.advance(60)
    people = [rig.log_in(one) for one in people]
    rig.advance(3)
    (room,) = club.rooms
    rig = club.rig = getattr(rig, end)()
    assert {rig.log_in(one).last(Entered).room for one in people} == {room.charter.id}
    rig.advance(10)
    club.win("B")
    assert club.log[-2:] == ["Round 1 was paired.", "Team B won the tournament."]


def test_a_ban_or_an_erasure_that_a_kill_kept_from_a_tournament_reaches_it(rig):
    club = Club(rig)
    club.enter("Ann Bob Cy")
    rig.core.tournaments.registry.stop()
    rig.command("erase", name="Ann")
    rig.command("ban", target="Bob")
    club.rig = rig.crashed()
    assert [team["name"] for team in club.page["teams"]] == ["Team C"]


def test_a_schedule_makes_each_tournament_once_and_skips_those_that_it_missed(rig, monkeypatch):
    def starts():
        return [(row["starts"][8:16], row["state"]) for row in rig.command("tournaments")]

    plan = {"game": "toy", "format": "swiss"}
    number = rig.command(
        "schedule_tournament", plan=plan, starts_at=WALL + 60, every_seconds=86_400
    )
    rig = rig.crashed()
    assert starts() == [("15T08:01", "signup")]
    monkeypatch.setattr(rigs, "WALL", WALL + 3.5 * 86_400)
    rig = rig.crashed()
    rig.advance(1810)
    assert starts() == [("19T08:01", "signup"), ("15T08:01", "cancelled")]
    rig.command("unschedule_tournament", schedule=number)
    monkeypatch.setattr(rigs, "WALL", WALL + 30 * 86_400)
    rig = rig.crashed()
    rig.advance(1)
    assert (len(starts()), rig.command("tournament_schedules")) == (2, [])


def test_a_tournament_waits_with_its_match_while_its_game_is_off(rig, tmp_path):
    club = Club(rig, bots=2)
    club.act("start")
    plan = {"game": "toy", "format": "swiss"}
    rig.command("schedule_tournament", plan=plan, starts_at=WALL + 1200, every_seconds=600)
    rig.advance(2)
    (room,), log = club.rooms, club.log
    rig.database.connection.close()
    rig = club.rig = rigs.Rig(tmp_path, 'site.games = ["plaza"]')
    rig.advance(700)
    assert (club.log, len(rig.command("tournaments"))) == (log, 1)
    assert "switched off" in club.live["delay"]
    rig.database.connection.close()
    rig = club.rig = rigs.Rig(tmp_path)
    rig.advance(1)
    assert [one.charter.id for one in club.rooms] == [room.charter.id]


def test_a_leap_of_the_calendar_cancels_only_a_tournament_that_is_idle(tmp_path, monkeypatch):
    rig = rigs.Rig(tmp_path, "limits.fixture_seconds = 30")
    club = Club(rig, bots=2)
    club.act("start")
    rig.command("create_tournament", plan={"game": "toy", "format": "swiss"})
    monkeypatch.setattr(rigs, "WALL", WALL + 15 * 86_400)
    rig.advance(100)
    assert [row["state"] for row in rig.command("tournaments")] == ["cancelled", "finished"]
