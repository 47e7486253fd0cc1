from collections import Counter

from gamed.games.plaza.game import Plaza
from gamed.games.plaza.messages import Goal, Tag, Walk
from gamed.games.plaza.rules.geometry import Tile
from gamed.testing import open_table


def test_bots_put_on_kits_and_score_at_both_ends():
    table = open_table(Plaza(), bots=4)
    watcher = table.watch()
    table.advance(600)
    goals = Counter(goal.colour for goal in watcher.all(Goal))
    assert min(goals["red"], goals["blue"]) >= 3
    kits = Counter(look.worn.split(".")[2] for look in table.logic.view(None).looks)
    assert kits == {"ch-225-73": 2, "ch-225-82": 2}


def test_a_bot_that_stands_in_its_gate_with_no_kit_steps_out_and_in_again():
    table = open_table(Plaza(), bots=1)
    table.watch()
    (avatar,) = table.logic._world.avatars.values()
    avatar.tile = Tile(11, 12)
    table.advance(5)
    assert avatar.kit.startswith("ch-225-82")


def test_a_skater_does_not_draw_one_whole_side_off_the_pitch():
    table = open_table(Plaza(), bots=6)
    table.sit("Ada").send(Walk(3, 15))
    table.sit("Bo").send(Walk(14, 16))
    table.advance(40)
    scene = table.logic.view(None)
    on_pitch = {pose.seat for pose in scene.poses if pose.y <= 12}
    kits = [look.worn.split(".")[2] for look in scene.looks if look.seat in on_pitch]
    assert sorted(kits) == ["ch-225-73", "ch-225-82"]


def test_a_lone_bot_scores_in_the_goal_that_it_attacks():
    table = open_table(Plaza(), bots=1)
    watcher = table.watch()
    table.advance(120)
    goals = Counter(goal.colour for goal in watcher.all(Goal))
    assert goals["blue"] >= 5 + 5 * goals["red"]


def test_a_bot_gets_the_ball_out_of_a_corner():
    table = open_table(Plaza(), bots=1)
    watcher = table.watch()
    world = table.logic._world
    world.move_item(world.of_kind("football")[0], Tile(2, 11), 0)
    table.advance(60)
    assert watcher.all(Goal)


def test_bots_chase_each_other_so_the_tag_goes_round():
    table = open_table(Plaza(), bots=4, room="tag")
    watcher = table.watch()
    table.advance(120)
    assert len({tag.tagged for tag in watcher.all(Tag)}) == 4


def test_bots_follow_a_visitor_from_arena_to_arena():
    table = open_table(Plaza(), bots=4, room="tag")
    ada = table.sit("Ada")
    for arena, place in (("rollerskate", (5, 14)), ("bunnyrun", (16, 4)), ("icetag", (5, 4))):
        ada.send(Walk(*place))
        table.advance(30)
        players = table.logic.dump()["arenas"][arena]["players"]
        assert set(players) == {seat.id for seat in table.seats}
