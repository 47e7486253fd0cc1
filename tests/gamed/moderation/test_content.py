"""Unlisting, demolishing and voiding, and what a ban takes off the lists."""

from dataclasses import astuple

import pytest

from gamed.persistence.pruning import ROUND_SECONDS
from protocols.lobby import Notice
from protocols.messages import Join, Leave
from protocols.refusal import Refusal
from storage import boards, ratings, rivals, search
from tests import rig as rigging
from tests.gamed.accounts.test_farming import Club
from tests.gamed.builders import build, listed
from tests.gamed.moderation.test_roles import member
from tests.rig import Rig, result_of


@pytest.fixture
def club(tmp_path):
    return Club(Rig(tmp_path, "limits.abort_seconds = 1"))


def open_rooms(rig):
    return [room["name"] for room in result_of(rig.api.rooms()) if not room["standing"]]


def standing(club, player):
    """Their rating, and whom they have met."""
    db, number = club.rig.database.connection, player.welcome.player
    rating = ratings.of_player(db, number).get("toy")
    assert club.rig.core.people.players.online[number].ratings.get("toy") == rating
    met = sorted((one.player, one.meetings) for one in rivals.of_player(db, number, "toy"))
    return rating and [round(value, 9) for value in astuple(rating)], met


def test_an_unlisted_room_leaves_both_lists_and_keeps_its_link(rig):
    ada, bo = rig.guests("Ada Bo")
    den = build(ada)
    rig.command("unlist", room=den, reason="Rude.")
    told = "Your room “Den” has been taken off the public lists. Rude."
    assert ada.last(Notice) == Notice("unlisted", told)
    rig = rig.restarted()
    bo = rig.log_in(bo)
    assert (bo.do(Join(den)), listed(bo)[2], open_rooms(rig)) == ("", [], [])
    rig.command("relist", room=den)
    rig.flush()
    assert (listed(bo)[2], open_rooms(rig)) == (["Den"], ["Den"])
    rig.command("demolish", room=den, reason="Still rude.")
    assert [n.reason for n in rig.log_in(ada).all(Notice)] == ["relisted", "demolished"]
    assert bo.do(Leave(), Join(den)).endswith("no_room")


def test_an_equals_room_and_match_are_safe(club):
    rig = club.rig
    mod, peer = member(rig, "Mo", "moderator"), member(rig, "Peer", "moderator")
    club.beat([peer], [club.guest()])
    den = build(peer)
    for command in ("unlist", "relist", "demolish"):
        with pytest.raises(Refusal, match="equal or a higher"):
            rig.command(command, mod.actor, room=den)
    with pytest.raises(Refusal, match="equal or a higher"):
        rig.command("void", mod.actor, match=1)


def test_a_banned_player_is_on_no_list_for_as_long_as_the_ban_holds(club, monkeypatch):
    rig, (pest,), bo = club.rig, club.listed(None), club.guest(name="Bo")
    db = rig.database.connection
    bo.do(Join(build(pest)))
    with db:
        boards.post(db, "toy", "daily", pest.welcome.player, 1, rigging.WALL)

    def lists():
        rig.flush()
        found = [name for _, name in search.players(db, pest.name.lower())]
        entries = boards.ranking(db, "toy", "daily", None).entries
        return (
            pest.name in club.board(),
            pest.name in found,
            entries,
            listed(bo)[2],
            open_rooms(rig),
        )

    assert lists() == (True, True, 1, ["Den"], ["Den"])
    rig.command("ban", target=pest.name, seconds=10)
    with db:  # As a match that ends after the ban does.
        ratings.save(db, pest.welcome.player, "toy", ratings.of_player(db, 1)["toy"])
    assert lists() == (False, False, 0, [], [])
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 10)
    rig.advance(ROUND_SECONDS)
    assert lists() == (True, True, 1, ["Den"], ["Den"])


def test_voiding_matches_takes_back_ratings_wins_and_the_listing(club):
    rig, ada, history = club.rig, club.guest(), []
    others = [club.guest() for _ in range(3)]
    for rival in others + others[:2]:
        history.append([standing(club, each) for each in (ada, *others)])
        club.beat([ada], [rival])
    assert club.board() == [ada.name]
    for match in range(5, 0, -1):
        assert rig.command("void", match=match, reason="Thrown.") is True
        assert rig.command("void", match=match) is False
        assert [standing(club, each) for each in (ada, *others)] == history.pop()
    assert (club.board(), len(ada.all(Notice))) == ([], 5)
    assert ada.last(Notice).detail == "A moderator has made your match 1 unrated. Thrown."
    assert {(m.rated, row.change) for m in rig.stored() for row in m.scores} == {(False, None)}
    totals = rig.database.connection.execute("SELECT rated_matches, unrated_matches FROM totals")
    assert totals.fetchone() == (0, 5)


def test_a_match_from_before_steps_were_kept_gives_back_its_points(club):
    ada, bo = club.guest(), club.guest()
    club.beat([ada], [bo])
    before = [club.profile(each)["ratings"] for each in (ada, bo)]
    club.beat([bo], [ada])
    with club.rig.database.connection as db:
        db.execute("DELETE FROM rating_steps")
    club.rig.command("void", match=2)
    assert [club.profile(each)["ratings"] for each in (ada, bo)] == before
