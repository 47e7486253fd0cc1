"""One player does all that there is to do. Then they download their data, or are erased."""

import json

import pytest

from protocols.accounts import Rename
from protocols.building import Befriend, Trust
from protocols.chat import FollowChat, Offence, Post, ReportPlayer
from protocols.friends import AddFriend
from protocols.lobby import Block, Duel, Option, Tell
from protocols.messages import DeleteAccount, Entered, Join, Leave, Say, SetPassword
from protocols.refusal import Refusal
from storage import exports
from storage.writes import PostToBoard
from tests.gamed.builders import build
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.lobby.scene import room_of, yes
from tests.gamed.privacy.searching import SETTLED, places_of, recordings
from tests.rig import ADDRESS, EVERY_MATCH_COUNTS, WALL, Rig, result_of

FIRST, SECOND, NAME = NAMES = "Zebulon", "Quixotic", "Xanthippe"
PASSWORD = "correct horse"
MATCHES = {
    "plaza": {"room": "freeze", "seconds": 10},
    "fencing": {"seconds": 10, "countdown_seconds": 0},
    "endgame": {"seconds": 10},
}
# The columns that hold a player's id without being a foreign key.
PEOPLE = {"player", "actor", "author", "reporter", "sender", "recipient", "rival", "owner"}


def begin(rig, zeb, bo, game):
    options = [Option(name, str(value)) for name, value in MATCHES[game].items()]
    assert not zeb.do(Duel("Bo", game, options))
    assert not bo.do(yes(bo))
    rig.advance(1)
    assert not zeb.do(Say("good luck"))


def play_until(rig, room, under_way):
    for _ in range(120):
        if bool(room.match.terms) == under_way:
            return
        rig.advance(1)
    pytest.fail(f"{room.game.name} never got there")


def socialise(rig):
    zeb, bo, cy, _ = rig.guests(f"{FIRST} Bo Cy Di")
    assert not zeb.do(SetPassword("", PASSWORD), AddFriend("Bo"))
    assert not zeb.do(FollowChat("lobby"), Post("lobby", "hello all"))
    assert not bo.do(AddFriend(FIRST), Tell(FIRST, "hi"))
    build(bo)
    assert not bo.do(Befriend(FIRST, Trust.BUILDER), Leave())
    build(zeb)
    assert not zeb.do(Leave(), Tell("Bo", "hi yourself"), Block("Di", True))
    assert not zeb.do(ReportPlayer("Di", Offence.SPAM, "too much"))
    assert not cy.do(ReportPlayer(FIRST, Offence.SPAM, f"{FIRST} floods"), Block(FIRST, True))
    rig.core.storage.writes.put(PostToBoard("fencing", "daily", zeb.welcome.player, 61_000, WALL))
    rig.command("mute", name=FIRST, seconds=60, reason="Flooding")
    rig.command("unmute", name=FIRST)
    return zeb, bo


def test_the_name_is_nowhere_once_they_have_gone(tmp_path):
    rig = Rig(tmp_path, EVERY_MATCH_COUNTS)
    stock_up(tmp_path, 9)
    zeb, bo = socialise(rig)
    for game in MATCHES:
        begin(rig, zeb, bo, game)
        play_until(rig, room_of(rig, zeb), under_way=False)
        for player in (zeb, bo):
            player.do(Leave())
        if game == "plaza":
            assert not zeb.do(Rename(SECOND))
    assert [match.game for match in rig.stored()] == [*reversed(MATCHES)]
    live = [rig.open(game, bots=4, **MATCHES[game] | {"seconds": 20}) for game in MATCHES]
    for room in live:  # They pass through two, and stay in the last.
        assert not zeb.do(Join(room.charter.id))
        play_until(rig, room, under_way=True)
    rig.command("rename", name=SECOND, new=NAME, reason="Rude")
    rig.advance(2)
    assert zeb.last(Entered).game == "endgame"
    assert {"checkpoints", "match_logs", "recording", "state"} <= places_of(rig, *NAMES)

    assert zeb.do(DeleteAccount(PASSWORD)) == "deleted"
    rig.advance(4)
    assert not places_of(rig, *NAMES)
    for room in live:
        play_until(rig, room, under_way=False)
    rig.advance(SETTLED)
    assert len(rig.stored()) >= 2 * len(MATCHES)
    assert not places_of(rig, *NAMES)
    assert sum(b"(deleted)" in content for content in recordings(rig.database.connection)) > len(
        MATCHES
    )


def test_an_export_has_their_own_data_and_no_secret(rig, monkeypatch):
    zeb, bo = socialise(rig)
    rig.advance(10)
    for name in ("messages_sent", "messages_received"):  # So that each takes several pages.
        section = exports.SECTIONS[name]
        monkeypatch.setitem(exports.SECTIONS, name, exports.Section("", section.query, 1))
    assert not zeb.do(Rename(NAME))
    ed = rig.guest("Ed")
    assert not ed.do(Tell(NAME, "one")) + bo.do(Tell(NAME, "two")) + zeb.do(Tell("Ed", "three"))
    text = result_of(rig.api.export(zeb.welcome.token)).decode()
    data = json.loads(text)

    def column(section, name):
        return [record[name] for record in data[section]]

    assert (column("account", "name"), column("account", "has_password")) == ([NAME], [True])
    assert column("account", "created_at") == ["2027-01-15T08:00:00+00:00"]
    assert (column("friends", "name"), column("blocks", "name")) == (["Bo"], ["Di"])
    assert column("messages_received", "text") == ["hi", "two", "one"]
    assert column("messages_sent", "recipient") == ["Bo", "Ed"]
    assert column("former_names", "name") == [FIRST]
    assert column("sanctions", "action") == ["mute", "unmute"]
    assert column("addresses", "address") == [ADDRESS]
    assert column("chat", "text") == ["hello all"]
    assert column("reports_made", "note") == ["too much"]
    assert column("built_rooms", "blueprint")[0]["name"] == "Den"
    assert not [word for word in ("Cy", "floods", "argon2", zeb.welcome.key) if word in text]
    assert rig.command("export", name=NAME) == text

    for _ in range(2):
        result_of(rig.api.export(zeb.welcome.token))
    for token, reason in ((zeb.welcome.token, "exports_per_hour"), ("", "expired")):
        with pytest.raises(Refusal) as refused:
            result_of(rig.api.export(token))
        assert refused.value.reason == reason


def test_every_table_about_players_is_exported_or_listed_as_left_out(rig):
    rows = rig.database.connection.execute(
        "SELECT t.name, c.name, EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name)"
        " WHERE \"table\" = 'players') FROM sqlite_schema t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table'"
    )
    personal = {table for table, column, refers in rows if refers or column in PEOPLE}
    exported = {table for section in exports.SECTIONS.values() for table in section.tables.split()}
    assert personal | {"players"} == exported | exports.LEFT_OUT.keys()


def test_no_page_of_an_export_reads_a_whole_table_or_sorts_all_of_a_players_rows(rig):
    for name, section in exports.SECTIONS.items():
        values = {"player": 1, "a": 0, "b": 0}
        plan = rig.database.connection.execute(f"EXPLAIN QUERY PLAN {section.query}", values)
        steps = [step for *_, step in plan if step.startswith(("SCAN", "USE TEMP"))]
        assert not steps or name in ("built_rooms", "shared_rooms"), (name, steps)
