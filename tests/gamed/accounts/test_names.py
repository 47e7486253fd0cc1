"""Which names can be had: none that is reserved, looks like another's, or rests."""

import re
from pathlib import Path

import pytest

from gamed.accounts import skeletons
from gamed.accounts.reserved import is_reserved
from gamed.accounts.skeletons import skeleton
from gamed.rooms import bots
from protocols.messages import DeleteAccount, Hello
from protocols.refusal import Refusal
from storage import names, players
from tests import rig as rigging
from tests.rig import result_of

CYRILLIC_ADA = "Ad\u0430"


def ask(rig, name):
    return rig.connect().do(Hello(name=name))


def test_the_staff_the_server_and_the_bots_cannot_be_imitated():
    imitations = (
        "Admin,ADMIN,Admin_1,[Mod] Bob,ModBob,xXAdminXx,realadmin,A.d.m.i.n,Adm1n,AdmIn,Adrnin,M0d,"
        "\u0410dmin,Ádmin,Ad\u200dmin,\uff21dmin,Ⓐdmin,Moderator,the moderators,gamed,Gamed Team,"
        "System,Server 1,Pixel 2,P1xel,Pixe1 2,Pixe|,deleted,[deleted],Bob|Mod"
    )
    assert [name for name in (*imitations.split(","), *bots.NAMES) if not is_reserved(name)] == []


def test_ordinary_names_are_not_reserved():
    ordinary = (
        "Badminton,Padmini,Modest,Commodore,Gamedev,Stafford,Usain Bolt,Smooth Operator,Cognac,"
        "Мария,李雷,José,محمد,42,Load 1,Guest 10,Walker 0,Stranger 7,Idler 11"
    )
    assert list(filter(is_reserved, ordinary.split(","))) == []


def test_every_name_that_the_page_suggests_can_be_had():
    source = (Path(__file__).parents[3] / "web/client/names.ts").read_text()
    moods, animals = (words.split() for words in re.findall(r"= `(.*?)`", source, re.DOTALL))
    suggested = [f"{mood} {animal} 10" for mood in moods for animal in animals]
    assert not any(map(is_reserved, suggested))
    assert len(set(map(skeleton, suggested))) == len(suggested) > 1000


def test_names_that_look_alike_have_one_skeleton_and_others_do_not():
    groups = [
        "Alice \u0430lice ALICE AIice A1ice Ali\u03f2e Ali\u0307ce \u13aalice",
        "Player1 Playerl",
        "Mary rnary \u041cary",
        "Bob B0b \u0412\u043eb",
        "Мария Map\u0438\u044f",
        "\u0643\u0631\u064a\u0645 \u06a9\u0631\u06cc\u0645",  # In Arabic and Persian letters.
        "力 カ",
        *"Jose José Марина 李雷 李蕾 Player2 Alice_".split(),  # noqa: SIM905
    ]
    found = [set(map(skeleton, group.split())) for group in groups]
    assert [len(group) for group in found] == [1] * len(groups)
    assert len(set.union(*found)) == len(groups)


def test_a_guest_gets_no_reserved_name_and_no_twin_but_an_operator_may_give_them(rig):
    rig.guests("Ada Мария 李雷 José Jose")
    assert [ask(rig, name) for name in ("Admin", CYRILLIC_ADA)] == ["bad_name", "name_taken"]
    for name in ("Admin", CYRILLIC_ADA):
        assert rig.connect().do(Hello(key=rig.command("ticket", name=name))) == ""
    with pytest.raises(Refusal, match="deleted accounts"):
        rig.command("ticket", name="(De1eted)")


def test_players_from_before_the_rules_keep_their_names_and_get_no_new_twins(rig, monkeypatch):
    monkeypatch.setattr(names, "CHUNK_ROWS", 2)
    old = ["Admin", "Ada", CYRILLIC_ADA, "Cy", "Bob"]
    with rig.database.connection as db:
        for name in old:
            players.create(db, name, name.lower(), name.encode(), rigging.WALL)
    rig = rig.restarted()
    assert ask(rig, "B0b") == "name_taken"
    with rig.database.connection as db:
        db.execute("UPDATE players SET skeleton = 'by other tables'")
    monkeypatch.setattr(skeletons, "VERSION", "newer")
    rig = rig.restarted()
    assert ask(rig, "B0b") == "name_taken"
    assert [name for (name,) in rig.database.connection.execute("SELECT name FROM players")] == old


def test_a_deleted_name_rests_with_its_twins_as_a_hash_that_leads_to_its_owner(rig, monkeypatch):
    ada = rig.guest("Ada")
    ada.do(DeleteAccount())
    assert [ask(rig, name) for name in ("ADA", CYRILLIC_ADA)] == ["name_taken"] * 2
    assert result_of(rig.core.people.lookup.last_owner("ada")) == ada.welcome.player
    assert not re.search(r"\bada\b", "".join(rig.database.connection.iterdump()), re.IGNORECASE)
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 30 * players.DAY_SECONDS)
    with pytest.raises(Refusal, match="Nobody is called"):
        result_of(rig.core.people.lookup.last_owner("ada"))
    rig = rig.restarted()
    assert not rig.database.connection.execute("SELECT * FROM resting_names").fetchall()
    assert rig.guest("Ada").welcome.player != ada.welcome.player
