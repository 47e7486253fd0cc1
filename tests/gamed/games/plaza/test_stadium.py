"""The Stadium's kit gates and its rink, as its visitors meet them."""

import pytest

from gamed.games.plaza.messages import Tag, Walk
from gamed.games.plaza.room_messages import NewTagger
from protocols.messages import Leave
from tests.gamed.games.plaza.test_workshop import seen_by
from tests.rig import Rig

TAGGER_EFFECTS = (45, 46)


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path, "[games.plaza]\nstanding_bots = false")


def walk(rig, visitor, *places):
    for place in places:
        visitor.send(Walk(*place))
        rig.advance(10)


@pytest.mark.parametrize(
    "way_in", [[(8, 9)], [(4, 12), (4, 10)], [(5, 13), (5, 10)], [(4, 12), (5, 12), (5, 11)]]
)
def test_in_and_out_through_either_half_of_a_kit_gate_gives_ones_clothes_back(rig, way_in):
    stadium = rig.standing("stadium")
    ada = rig.guest("Ada", stadium)
    avatar = stadium.logic._world.avatars[ada.seat]
    walk(rig, ada, *way_in)
    assert "ch-225-73" in avatar.kit
    walk(rig, ada, (2, 13))
    assert avatar.worn == avatar.figure


@pytest.fixture
def skaters(rig):
    """Ada is it."""
    players = [rig.guest(name, rig.standing("stadium")) for name in ("Ada", "Bo", "Cy")]
    for player, x in zip(players, (10, 13, 16), strict=True):
        walk(rig, player, (x, 13), (x, 14), (x, 16))
    return players


@pytest.mark.parametrize("go", [lambda ada: ada.cut(), lambda ada: ada.send(Leave())])
def test_a_tagger_who_goes_is_replaced_within_a_tick_and_all_are_told(rig, skaters, go):
    ada, bo, cy = skaters
    go(ada)
    rig.advance(0.5)
    assert cy.all(NewTagger) == [NewTagger("icetag", bo.seat)]
    poses = seen_by(cy).poses.values()
    assert [pose.seat for pose in poses if pose.effect in TAGGER_EFFECTS] == [bo.seat]


def test_someone_who_is_away_is_not_tagged_or_made_it_until_they_are_back(rig, skaters):
    ada, bo, cy = skaters
    bo.cut()
    walk(rig, ada, (12, 16), (10, 16))
    assert cy.all(Tag) == []
    rig.resume(bo)
    walk(rig, ada, (12, 16))
    assert cy.all(Tag) == [Tag("icetag", ada.seat, bo.seat)]


def test_a_lone_tagger_who_is_away_gives_way_to_the_next_to_come(rig):
    ada, bo = (rig.guest(name, rig.standing("stadium")) for name in ("Ada", "Bo"))
    walk(rig, ada, (10, 16))
    ada.cut()
    walk(rig, bo, (14, 14))
    assert bo.all(NewTagger) == [NewTagger("icetag", bo.seat)]
