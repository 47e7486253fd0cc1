import json
import shutil
from pathlib import Path

import pytest

from protocols.building import BrowseBuilt, BuiltRooms
from protocols.lobby import Queue
from protocols.messages import Goodbye, Hello, Join, Open
from protocols.refusal import Refusal
from tests.rig import Rig, result_of

RELEASE = Path(__file__).parents[2] / "release/0.1"


def test_a_game_that_is_off_is_nowhere_and_comes_back_whole(tmp_path):
    facts = json.loads((RELEASE / "facts.json").read_text())
    shutil.copy(RELEASE / "gamed.db", tmp_path)
    rig = Rig(tmp_path, 'site.games = ["toy"]')
    history, bo = rig.api.history, rig.connect()
    assert not bo.do(Hello(key=facts["keys"]["Bo"]), BrowseBuilt(0))
    assert (rig.api.catalogue.game_names(), result_of(rig.api.rooms())) == (["toy"], [])
    assert bo.last(BuiltRooms) == BuiltRooms(0, False, [], [], [])
    for command in (Queue("fencing"), Open("plaza", []), Join(facts["closed"])):
        assert bo.do(command) == "no_game"
    assert result_of(history.player("Ada"))["ratings"] == []
    listed = result_of(history.matches(None, "", None))
    assert [match["replay"] for match in listed] == [False] * facts["matches"]
    with pytest.raises(Refusal, match="There is no game"):
        result_of(history.replay_size(listed[0]["id"], ""))

    rig.database.connection.close()
    rig = Rig(tmp_path)
    assert all(room in rig.directory for room in facts["live"].values())
    assert result_of(rig.api.history.player("Ada"))["ratings"]
    assert result_of(rig.api.history.replay_size(listed[0]["id"], ""))
    assert not rig.connect().do(Hello(key=facts["keys"]["Bo"]), Join(facts["closed"]))


def test_a_banned_person_is_told_whom_to_contact(tmp_path):
    rig = Rig(tmp_path, 'site.contact = "mods@example.org"')
    ada = rig.guest("Ada")
    rig.command("ban", target="Ada", reason="Spam")
    for visitor in (ada, rig.log_in(ada)):
        assert visitor.last(Goodbye).detail.endswith(". Spam. Contact: mods@example.org")
