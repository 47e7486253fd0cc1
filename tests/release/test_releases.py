"""What each release stored and sent still works. The folders here are never changed."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import storage.logins  # noqa: F401 - only a node has that kind of write
from gamed.drop_ins import installed_games
from gamed.games.plaza.blueprint import blueprint
from gamed.games.plaza.messages import Scene
from gamed.games.plaza.roomfile import read_room
from gamed.games.plaza.settings import PlazaSettings
from gamed.service.settings import load_settings
from protocols import recording
from protocols.messages import Account, Entered, Hello, Join, Welcome
from protocols.schema import layout
from protocols.vocabulary import FIRST_GAME_TYPE, Command, encode, type_of
from tests.gamed.builders import balls_in
from tests.protocols.samples import SHIPPED, classes, from_plain, plain
from tests.rig import Rig, result_of


@pytest.fixture(
    params=sorted(Path(__file__).parent.glob("*/facts.json")), ids=lambda p: p.parent.name
)
def release(request):
    return request.param.parent


@pytest.fixture
def facts(release):
    return json.loads((release / "facts.json").read_text())


@pytest.fixture
def rig(release, tmp_path):
    shutil.copy(release / "gamed.db", tmp_path)
    return Rig(tmp_path)


def log_in(rig, **hello):
    visitor = rig.connect()
    assert not visitor.do(Hello(**hello))
    return visitor


def test_live_matches_come_back_and_are_played_to_their_end(rig, facts):
    assert {game: rig.directory.rooms[n].game.name for game, n in facts["live"].items()} == {
        game: game for game in facts["live"]
    }
    assert len(rig.stored()) == facts["matches"]
    rig.advance(120)
    finished = {match.room: match for match in rig.stored()}
    assert all(finished[room].replay for room in facts["live"].values())


def test_a_tournament_under_way_is_played_to_its_end(rig, facts):
    if "tournament" not in facts:
        pytest.skip("That release had no tournaments.")
    before = rig.command("tournament", tournament=facts["tournament"])
    rig.advance(60)
    after = rig.command("tournament", tournament=facts["tournament"])
    assert (before["state"], after["state"]) == ("running", "finished")
    assert after["rounds"][0] == before["rounds"][0]


def test_players_keep_their_logins_ratings_teams_and_rooms(rig, facts):
    ada = log_in(rig, name="Ada", password="correct horse")
    assert (ada.last(Welcome).room, ada.last(Entered).name) == (facts["open"], "Open")
    profile = result_of(rig.api.history.player("Ada"))
    assert [rating["game"] for rating in profile["ratings"]] == ["fencing"]
    assert profile["team"]
    bo = log_in(rig, key=facts["keys"]["Bo"])
    assert not bo.do(Join(facts["closed"]))
    scene = bo.last(Scene)
    assert scene.workshop
    assert [(i.x, i.y) for i in scene.items if scene.kinds[i.kind].name == "tree"] == [(16, 2)]


@pytest.mark.parametrize("game", ["plaza", "fencing", "endgame"])
def test_a_recording_is_read_whole(release, game):
    entries = list(recording.read((release / f"{game}.gamedrec").read_bytes()))
    events = [
        SHIPPED["core" if type_of(payload) < FIRST_GAME_TYPE else game].decode_event(payload)
        for _, _, payload in entries
    ]
    assert (events[0].game, None in events, entries[-1].milliseconds > 5000) == (game, False, True)


def test_an_exported_room_is_the_same_room(release):
    then = tomllib.loads((release / "room.toml").read_text())
    now = blueprint(read_room(release / "room.toml", PlazaSettings()))
    assert {key: now[key] for key in then} == then | {"format": now["format"]}


def test_every_setting_is_still_taken(release):
    settings = load_settings(release / "gamed.toml", {}, installed_games())
    assert (settings.endpoints["habbo"], settings.games["plaza"].sprites) == (
        "tcp:30",
        {"plant": 1234},
    )


@pytest.mark.parametrize("name", ["core", "plaza", "fencing", "endgame"])
def test_every_message_still_has_its_bytes(release, name):
    """An event may have gained last fields, which this test must then fill in."""
    for vector in json.loads((release / f"{name}.vectors.json").read_text(encoding="utf-8")):
        cls, data = classes(SHIPPED[name])[vector["message"]["type"]], bytes.fromhex(vector["hex"])
        if issubclass(cls, Command):
            assert plain(SHIPPED[name].decode_command(data)) == vector["message"]
        else:
            assert encode(from_plain(layout(cls), vector["message"])).startswith(data)


@pytest.mark.parametrize(
    "stopped", sorted(Path(__file__).parent.glob("*/stopped")), ids=lambda p: p.parent.name
)
def test_the_writes_that_waited_at_a_stop_are_stored(stopped, tmp_path):
    facts = json.loads((stopped / "stop.json").read_text())
    rig = Rig(shutil.copytree(stopped, tmp_path / "data"))
    ed = log_in(rig, key=facts["key"])
    assert (balls_in(rig, facts["room"]), ed.last(Account).blocked) == (1, ["Ada"])
    assert [(match.game, match.replay) for match in rig.stored()] == [("fencing", True)]
    assert rig.connect("10.0.0.1").do(Hello(name="Cy")) == "banned"
    assert rig.connect().do(Hello(name="Gone")) == ""
