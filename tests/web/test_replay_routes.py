"""Matches, their recordings and the leaderboards, over HTTP."""

from random import Random

import pytest

from gamed.accounts.ratings import NEWCOMER
from storage import matches, players, pruning, ratings, recordings
from storage.matches import Match
from tests.loopback import request, turn, until
from web.download import PART_BYTES

FILE = Random(1).randbytes(8 * PART_BYTES + 5)


@pytest.fixture
def stored(server):
    """A public match with a recording, a private one, and one with none."""
    for key, file in [("", FILE), ("sesame", b"private"), ("", None)]:
        server.database.run(matches.record, Match("toy", 1, 1.5, []), key, None, file)


@pytest.fixture
def reads(monkeypatch):
    starts, read = [], recordings.read

    def counted(db, match, start, length):
        starts.append(start)
        return read(db, match, start, length)

    monkeypatch.setattr(recordings, "read", counted)
    return starts


@pytest.mark.parametrize("page", ["/replay/7", "/team/abc-_"])
def test_links_to_a_replay_and_to_a_team_give_the_page(server, page):
    assert server.get(page).body == server.get("/").body.replace(b'"./', b'"./../')


def test_a_recording_comes_whole_and_its_connection_can_be_used_again(server, stored):
    stream = server.http()
    response = stream.ask("/api/matches/1/replay")
    assert (response.headers["content-type"], response.body) == ("application/gzip", FILE)
    assert stream.ask("/api/matches/1").json["replay"] is True


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("2", "no_match"),
        ("2/replay", "no_match"),
        ("2/replay?key=wrong", "no_match"),
        ("3/replay", "no_replay"),
        ("4/replay", "no_match"),
    ],
)
def test_what_is_not_there_or_not_theirs_is_not_found(server, stored, target, reason):
    response = server.get(f"/api/matches/{target}")
    assert (response.status, response.json["reason"]) == (404, reason)
    assert server.get("/api/matches/2/replay?key=sesame").body == b"private"


def stalled_download(server, reads):
    stream = server.http()
    stream.write(request("/api/matches/1/replay"))
    until(lambda: reads)
    for _ in range(50):
        turn()
    return stream


def test_little_is_read_for_a_client_that_takes_nothing_and_it_may_hang_up(server, stored, reads):
    stalled_download(server, reads).cut()
    until(lambda: not server.sockets())
    assert reads == [0]


def test_a_recording_that_is_removed_on_the_way_ends_the_connection(server, stored, reads):
    stream = stalled_download(server, reads)
    server.database.run(pruning.recordings, 0, 0)
    assert PART_BYTES < len(stream.rest()) < 2 * PART_BYTES


def test_a_leaderboard_is_paged_best_first(server):
    for number in range(60):
        name = f"P{number}"
        player = server.database.run(players.create, name, name, name.encode(), 0).result.id
        rating = ratings.Rating(NEWCOMER.mu, NEWCOMER.sigma, 1000 + number // 2, 1, 0, listed=True)
        server.database.run(ratings.save, player, "toy", rating)
    pages = [server.get(f"/api/leaderboard/toy?page={n}").json for n in (0, 1, 10**18 - 1)]
    assert [len(page) for page in pages] == [50, 10, 0]
    assert [row["name"] for row in pages[0][:3]] == ["P58", "P59", "P56"]
    assert pages[1][0] == {"rank": 51, "name": "P8", "rating": 1004, "matches": 1, "wins": 0}
    assert server.get("/api/leaderboard/chess").status == 404
    assert server.get("/api/leaderboard/toy?page=-1").status == 400
