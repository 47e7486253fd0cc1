from urllib.parse import quote

import pytest

from protocols.messages import Entered, Open
from storage import achievements
from tests.loopback import request, until
from tests.toy import Do
from web import assets

ROUTES = [
    "/",
    "/room/1",
    "/static/index.html",
    "/games/toy/index.js",
    "/healthz",
    "/api/games",
    "/api/rooms",
    "/api/rooms/1/state",
    "/api/matches",
    "/api/players/Ada",
]


@pytest.fixture
def site(server, tmp_path, monkeypatch):
    """A server with a player, and with files of its own beside a secret."""
    shell, client = tmp_path / "shell", tmp_path / "client"
    for folder in (shell, client):
        (folder / "inner").mkdir(parents=True)
        for name in ("index.html", "index.js", "index.css", "cover.svg", "font.woff2"):
            (folder / name).write_text(f"{folder.name} {name}")
    (tmp_path / "secret").write_text("the secret")
    monkeypatch.setattr(assets, "SHELL", shell)
    server.toy.client = client
    server.guest("Ada")
    return server


def private_room(server):
    owner = server.guest("Owner")
    owner.send(Open("toy", [], private=True))
    return owner, owner.last(Entered)


def test_health_is_200_only_while_the_daemon_is_ready(server):
    response = server.get("/healthz")
    assert (response.status, response.json["ready"]) == (200, True)
    server.core.admin.status.ready = False
    response = server.get("/healthz")
    assert (response.status, response.json["ready"]) == (503, False)


def test_the_games_are_listed_with_their_options(server):
    games = {game["name"]: game for game in server.get("/api/games").json}
    assert games["toy"].pop("options")["properties"]["seats"]["default"] == 4
    assert (games["toy"].pop("needs"), games["endgame"]["needs"]) == ([], ["WebGL"])
    assert games["toy"].pop("teams") == {"least": 1, "most": 3, "least_sides": 2, "most_sides": 2}
    assert (games["toy"].pop("buildable"), games["toy"].pop("dialects")) == (False, [])
    assert (games["toy"].pop("standing"), games["toy"].pop("presets")) == ({}, [])
    assert (games["toy"].pop("modes"), games["plaza"]["modes"]) == ([], ["Football Cup"])
    assert games["fencing"]["presets"][0] == {"title": "Daily", "options": {"mode": "daily"}}
    assert games["toy"].pop("bots_options") == {}
    assert games["endgame"]["bots_options"] == {"briefing": "help"}
    assert games["toy"] == {"name": "toy", "title": "Toy", "blurb": "For tests.", "bots": 0}
    assert games["plaza"]["options"]["properties"]["room"]["enum"][:2] == ["stadium", "tag"]


def test_the_public_rooms_are_listed_with_their_people(server):
    room = server.open(bots=3)
    server.guest("Ada", room)
    _, private = private_room(server)
    rooms = {listing.pop("id"): listing for listing in server.get("/api/rooms").json}
    assert rooms[room.charter.id] == {
        "game": "toy",
        "name": "Toy room",
        "players": 1,
        "bots": 2,
        "reserved": False,
        "capacity": 4,
        "standing": False,
    }
    assert rooms[server.standing("stadium").charter.id]["standing"]
    assert private.room not in rooms


def test_a_rooms_state_is_what_a_spectator_sees(server):
    room = server.open()
    server.guest("Ada", room)
    server.advance(1)
    assert server.get(f"/api/rooms/{room.charter.id}/state").json == {"ticks": 4, "secret": ""}


def test_a_plaza_rooms_state_names_its_items(server):
    stadium = server.standing("stadium")
    ada = server.guest("Ada", stadium)
    state = server.get(f"/api/rooms/{stadium.charter.id}/state").json
    assert ada.seat in [pose["seat"] for pose in state["poses"]]
    assert "football" in {item["kind"] for item in state["items"]}


@pytest.mark.parametrize("query", ["", "?key=", "?key=wrong", "?key=%ff%00", "?key=%C3%A9"])
def test_without_its_key_a_private_room_looks_like_no_room(server, query):
    _, room = private_room(server)
    response = server.get(f"/api/rooms/{room.room}/state{query}")
    assert (response.status, response.json) == (404, server.get("/api/rooms/9999/state").json)
    assert response.json["reason"] == "no_room"


def test_with_its_key_a_private_room_can_be_seen(server):
    _, room = private_room(server)
    assert server.get(f"/api/rooms/{room.room}/state?key={room.key}").json["ticks"] == 0


def test_a_finished_match_is_listed_with_its_bots(server):
    room = server.open(bots=2)
    server.guest("Ada", room).do(Do("finish"))
    unrated = {"walked_out": False, "rating": None, "change": None}
    assert server.get("/api/matches").json == [
        {
            "id": 1,
            "game": "toy",
            "room": room.charter.id,
            "finished": "2027-01-15T08:00:00+00:00",
            "winner": None,
            "rated": False,
            "aborted": False,
            "resigned": None,
            "retired": [],
            "places": {"red": 1},
            "title": None,
            "team_scores": {},
            "replay": False,
            "players": [
                {"name": "Pixel", "bot": True, "team": "red", "score": 10, **unrated},
                {"name": "Ada", "bot": False, "team": "red", "score": 30, **unrated},
            ],
        }
    ]


def test_matches_are_chosen_by_room_and_paged_by_id(server):
    here, there = server.open(), server.open()
    ada, bob = server.guest("Ada", here), server.guest("Bob", there)
    for player in (ada, bob, ada):
        player.do(Do("finish"))

    def ids(query):
        return [match["id"] for match in server.get(f"/api/matches?{query}").json]

    assert ids("") == [3, 2, 1]
    assert ids(f"room={here.charter.id}") == [3, 1]
    assert ids(f"room={here.charter.id}&before=3") == [1]
    assert ids("room=0") == ids("before=0") == []


def test_a_private_rooms_matches_need_its_key(server):
    owner, room = private_room(server)
    owner.do(Do("finish"))
    for query in ("", f"room={room.room}", f"room={room.room}&key=wrong"):
        assert server.get(f"/api/matches?{query}").json == []
    response = server.get(f"/api/matches?room={room.room}&key={room.key}")
    assert [match["room"] for match in response.json] == [room.room]
    assert room.key.encode() not in response.body


@pytest.mark.parametrize("name", ["room", "before"])
@pytest.mark.parametrize("value", ["x", "-1", "1.5", "1%0A", "%C2%B2", "%ff", "9" * 19])
def test_a_filter_that_is_no_id_is_400_and_is_named(server, name, value):
    response = server.get(f"/api/matches?{name}={value}")
    assert (response.status, response.json["reason"]) == (400, "malformed")
    assert response.json["detail"].startswith(name)


def test_a_profile_has_every_achievement_with_its_progress(server):
    player = server.guest("Ada").welcome.player
    begun, *others = server.core.games["plaza"].achievements
    server.database.run(achievements.advance, player, "plaza", begun.name)
    profile = server.get("/api/players/aDA").json
    assert profile.keys() == {
        "id",
        "name",
        "online",
        "team",
        "ratings",
        "rating_history",
        "needs",
        "matches",
        "achievements",
        "tournament_wins",
    }
    assert profile["name"] == "Ada"
    assert [each["progress"] for each in profile["achievements"]] == [1] + [0] * len(others)
    assert profile["achievements"][0] == {
        "game": "plaza",
        "name": begun.name,
        "title": begun.title,
        "description": begun.description,
        "progress": 1,
        "level": begun.level(1),
        "levels": len(begun.levels),
        "goal": begun.goal(1),
    }


@pytest.mark.parametrize(
    "name",
    ["a/b", "/a", "a/", "a//b", "../a", "100%", "%41", "a+b c", "a?b#c", "<b>'\"&</b>", "小明"],
)
def test_a_profile_is_found_whatever_the_name_holds(server, name):
    server.guest(name)
    assert server.get(f"/api/players/{quote(name, safe='')}").json["name"] == name


@pytest.mark.parametrize("name", ["Nobody", "", "%00", "%", "Ada/more"])
def test_an_unknown_player_is_404(site, name):
    response = site.get(f"/api/players/{name}")
    assert (response.status, response.json["reason"]) == (404, "no_player")


def test_json_is_neither_cached_nor_taken_for_markup(server):
    headers = server.get("/api/rooms").headers
    assert (headers["cache-control"], headers["x-content-type-options"]) == ("no-store", "nosniff")


def test_a_client_may_leave_while_the_database_works(server):
    server.database.stall()
    leaver = server.http()
    leaver.write(request("/api/matches"))
    assert server.get("/healthz").status == 200
    leaver.cut()
    until(lambda: not server.sockets())
    server.database.release()
    assert server.get("/api/matches").json == []


def test_a_fault_is_500_and_only_the_log_has_the_details(server, failures):
    server.toy.options_schema = lambda host: {}["a private detail"]
    response = server.get("/api/games")
    assert response.status == 500
    assert b"private detail" not in response.body
    assert failures.pop().check(KeyError)


@pytest.mark.parametrize("target", ["/", "/?x=1", "/room/7", "/room/7?key=abc"])
def test_the_front_page_and_a_rooms_link_give_the_client(site, target):
    response = site.get(target)
    assert (response.status, response.body) == (200, b"shell index.html")


@pytest.mark.parametrize(("prefix", "folder"), [("/static", "shell"), ("/games/toy", "client")])
@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("index.js", "text/javascript"),
        ("index.css", "text/css"),
        ("cover.svg", "image/svg+xml"),
        ("font.woff2", "font/woff2"),
    ],
)
def test_a_file_is_served_with_its_type(site, prefix, folder, name, kind):
    response = site.get(f"{prefix}/{name}")
    assert (response.body.decode(), response.headers["content-type"]) == (f"{folder} {name}", kind)


@pytest.mark.parametrize("prefix", ["/static", "/games/toy"])
def test_no_path_leaves_a_folder_or_lists_one(site, prefix, tmp_path):
    paths = [
        *("../secret", "..%2Fsecret", "%2e%2e/secret", "..%5Csecret", "..%252Fsecret"),
        *("index.js/../../secret", "inner/../../secret", quote(f"{tmp_path}/secret", safe="")),
        *("", ".", "..", "inner", "inner/", "*", "index.js%00", "x" * 300),
    ]
    statuses = {path: site.get(f"{prefix}/{path}").status for path in paths}
    assert statuses == dict.fromkeys(paths, 404)


@pytest.mark.parametrize(
    "target",
    [
        *("/nothing", "/api", "/ws/more", "/games/chess/index.js", "/games/../secret"),
        *("/room/x", "/api/rooms/x/state", "/api/rooms/-1/state", "/api//rooms"),
        pytest.param(f"/api/rooms/{'9' * 5000}/state", id="a long id"),
        pytest.param(f"/room/{'9' * 5000}", id="a long link"),
    ],
)
def test_what_is_not_there_is_404(site, target):
    response = site.get(target)
    assert (response.status, response.json["reason"][:3]) == (404, "no_")


@pytest.mark.parametrize("target", ROUTES)
def test_head_is_get_without_the_body(site, target):
    stream = site.http()
    assert stream.ask(target, "HEAD").status == 200
    assert stream.ask("/healthz").json["ready"]


@pytest.mark.parametrize("target", [*ROUTES, "/ws"])
def test_nothing_can_be_written(site, target):
    for method in ("POST", "PUT", "DELETE"):
        response = site.get(target, method, body=b"x=1")
        assert response.status == 405
        assert set(response.headers["allow"].split(", ")) == {"GET", "HEAD"}
