"""`gamedctl tournament` and the tournaments' routes, against a real daemon."""

import gzip
import json
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.gamed.ctl.test_ctl import gamedctl


def test_a_tournament_is_run_from_the_shell_and_read_over_http(daemon, tmp_path):
    def ctl(*words):
        return gamedctl("--data", daemon.remote.data, "tournament", *words)

    def get(path, **headers):
        connection = HTTPConnection(urlsplit(daemon.http).netloc, timeout=20)
        connection.request("GET", f"/api/tournaments{path}", headers=headers)
        with connection.getresponse() as response:
            return response, response.read()

    wrong = ctl("create", "plaza", "--format", "swiss", "--set", "secs=1")
    assert (wrong.exit_code, "secs: no such key" in wrong.stderr) == (1, True)
    assert ctl("list").stdout == "There is no tournament.\n"
    made = ctl("create", "plaza", "--format", "knockout", "--bots", 2, "--set", "seconds=600")
    assert (made.stdout, json.loads(get("/1")[1])["state"]) == ("1\n", "signup")
    assert ctl("start", 1).exit_code == 0
    assert "has started" in ctl("start", 1).stderr

    (tmp_path / "teams.csv").write_bytes("Team,Player\nÉlans,Zoë\n".encode("utf-16"))
    ctl("create", "fencing", "--format", "arena", "--by-link", "--teams", tmp_path / "teams.csv")
    query = urlsplit(json.loads(ctl("show", 2, "--json").stdout)["link"]).query
    assert (get("/2")[0].status, [row["id"] for row in json.loads(get("")[1])]) == (404, [1])
    assert "1,Élans,0" in get(f"/2/standings.csv?{query}")[1].decode()
    assert ctl("cancel", 2).exit_code == 0
    assert [row["state"] for row in json.loads(ctl("list", "--json").stdout)][1] == "cancelled"

    flags = "--format", "swiss", "--every", "weekly", "--at", "+2d"
    assert ctl("schedule", "endgame", *flags).stdout == "1\n"
    assert json.loads(ctl("schedules", "--json").stdout)[0]["every_seconds"] == 7 * 86_400
    assert (ctl("unschedule", 1).exit_code, ctl("unschedule", 1).exit_code) == (0, 1)

    deadline = time.monotonic() + 60
    while not any(match["room"] for match in json.loads(get("/1/live")[1])["matches"]):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    assert ctl("pause", 1).exit_code == 0
    _, packed = get("/1", **{"Accept-Encoding": "gzip"})
    page = json.loads(gzip.decompress(packed))
    assert page["rounds"][0][0]["teams"] == [row["name"] for row in page["standings"]]
    assert page["standings"][0]["name"] in ctl("show", 1).stdout
    assert ctl("forfeit", 1, 1, page["standings"][0]["name"]).exit_code == 0
    assert json.loads(get("/1")[1])["rounds"][0][0]["winner"] == page["standings"][1]["name"]
    assert "no draws" in ctl("correct", 1, 1, page["standings"][0]["team"], "--draw").stderr
    tag = get(f"/2?{query}")[0].getheader("ETag")
    assert get(f"/2?{query}", **{"If-None-Match": tag})[0].status == 304
