import pytest

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.snowballs import HIDDEN, Fighter, Rays, Upgrade
from protocols.refusal import Refusal
from tests.gamed.games.plaza.sandbox import Sandbox, area, item

STATES = {upgrade: state for state, upgrade in HIDDEN.items()}


def match(*more, blue_at=(9, 9)):
    room = Sandbox(*area("freeze_tile", 1, 1, 11, 11), item("freeze_exit", 13, 13), *more)
    red, blue = room.player("red", 5, 5), room.player("blue", *blue_at)
    room.start()
    return room, red, blue


def fighter(room, avatar):
    return room.state.battle.fighters[avatar.id]


def throw(room, avatar, x, y):
    room.use(avatar, room.at(x, y), Action.THROW)


def burst(room, avatar, x, y):
    throw(room, avatar, x, y)
    room.tick(5)
    return room.seen(events.Burst)[-1]


def test_those_on_a_team_at_the_start_play_with_3_lives_1_snowball_and_range_1():
    room, red, blue = match()
    late = room.player("red", 2, 2)
    assert room.state.battle.fighters == {red.id: Fighter(3, 1, 1), blue.id: Fighter(3, 1, 1)}
    with pytest.raises(Refusal, match="Only those who are playing"):
        throw(room, late, 2, 2)


def test_one_snowball_at_a_time_goes_to_the_own_or_an_adjacent_tile():
    room, red, _ = match()
    with pytest.raises(Refusal, match="next to it"):
        throw(room, red, 7, 5)
    throw(room, red, 6, 6)
    with pytest.raises(Refusal, match="Wait for your snowball"):
        throw(room, red, 5, 5)
    room.tick(5)
    throw(room, red, 5, 5)


def test_it_bursts_2_s_after_it_lands_along_the_straight_rays_and_spares_its_thrower():
    room, red, _ = match()
    throw(room, red, 5, 5)
    room.tick(4)
    assert room.seen(events.Burst) == []
    room.tick()
    tiles = [(5, 5), (5, 4), (6, 5), (5, 6), (4, 5)]
    assert room.seen(events.Burst) == [events.Burst(red.id, tiles, hit=[])]


def test_each_ray_stops_at_the_first_blocked_tile_and_breaks_a_block_there_for_a_point():
    blocks = area("freeze_block", 7, 5, 8, 5)
    room, red, _ = match(*blocks, item("plant", 5, 3))
    fighter(room, red).reach = 5
    tiles = set(burst(room, red, 5, 5).tiles)
    assert tiles == {(x, 5) for x in range(1, 8)} | {(5, y) for y in range(4, 11)}
    assert [block.walkable for block in blocks] == [True, False]
    assert room.state.teams.scores == {"red": 1}
    room.go(red, 7, 5)
    assert (red.tile, room.world.floor.height(red.tile)) == ((7, 5), 0)


def test_a_hit_costs_a_life_and_the_upgrades_and_freezes_for_5_s():
    room, red, blue = match(blue_at=(7, 5))
    fighter(room, blue).reach = 4
    assert burst(room, red, 6, 5).hit == [blue.id]
    assert (fighter(room, blue).lives, fighter(room, blue).reach, blue.effect) == (2, 1, 12)
    assert room.state.teams.scores == {"red": 10}
    assert room.seen(events.Earned) == [events.Earned(red.id, "freeze_hits")]
    assert burst(room, red, 6, 5).hit == [], "nobody is hit while frozen"
    room.tick(4)
    for act in (lambda: room.walk(blue, 9, 9), lambda: throw(room, blue, 7, 5)):
        with pytest.raises(Refusal, match="frozen"):
            act()
    room.tick()
    room.go(blue, 9, 9)
    assert (blue.tile, blue.effect) == ((9, 9), 42)


def test_hitting_a_team_mate_costs_10():
    room = Sandbox(*area("freeze_tile", 1, 1, 9, 9))
    red, _ = room.player("red", 5, 5), room.player("red", 6, 5)
    room.start()
    burst(room, red, 5, 5)
    assert (room.state.teams.scores, room.seen(events.MatchFinished)) == ({"red": -10}, [])


def test_a_block_hides_an_upgrade_one_time_in_three():
    room, red, _ = match(block := item("freeze_block", 6, 5))
    room.state.countdown.seconds, found = 3600, []
    for _ in range(600):
        room.world.set_state(block, 0)
        burst(room, red, 6, 5)
        found.append(HIDDEN.get(block.state))
    assert (set(found), found.count(None)) == ({None, *Upgrade}, pytest.approx(400, abs=35))


@pytest.mark.parametrize(
    ("upgrade", "times", "after"),
    [
        (Upgrade.REACH, 2, Fighter(lives=1, reach=3)),
        (Upgrade.SNOWBALL, 6, Fighter(lives=1, snowballs=5)),
        (Upgrade.DIAGONAL, 1, Fighter(lives=1, rays=Rays.DIAGONAL)),
        (Upgrade.ALL_RAYS, 1, Fighter(lives=1, rays=Rays.ALL)),
        (Upgrade.LIFE, 3, Fighter(lives=3)),
    ],
)
def test_an_upgrade_is_collected_by_walking_on_it_for_3_points(upgrade, times, after):
    room, red, _ = match(block := item("freeze_block", 6, 5))
    fighter(room, red).lives = 1
    for _ in range(times):
        room.world.set_state(block, STATES[upgrade])
        room.go(red, 6, 5)
        room.go(red, 5, 5)
    assert (fighter(room, red), block.state) == (after, 1)
    assert room.state.teams.scores == {"red": 3 * times}


@pytest.mark.parametrize(("rays", "count"), [(Rays.DIAGONAL, 5), (Rays.ALL, 9)])
def test_upgraded_rays_go_diagonally(rays, count):
    room, red, _ = match()
    fighter(room, red).rays = rays
    tiles = burst(room, red, 5, 5).tiles
    assert len(tiles) == count
    assert {(4, 4), (6, 6), (4, 6), (6, 4)} < set(tiles)


def test_a_shield_lasts_10_s():
    room, red, blue = match(block := item("freeze_block", 7, 5), blue_at=(8, 5))
    room.world.set_state(block, STATES[Upgrade.SHIELD])
    room.go(blue, 7, 5)
    assert blue.effect == 51
    assert [burst(room, red, 6, 5).hit for _ in range(4)] == [[], [], [], [blue.id]]


def test_the_last_life_sends_a_player_to_the_exit_and_the_team_that_is_left_wins():
    room, red, blue = match(blue_at=(7, 5))
    room.teams.give(blue.id, 50)
    fighter(room, blue).lives = 1
    burst(room, red, 6, 5)
    results = {red.id: ("red", 10), blue.id: ("blue", 50)}
    assert room.seen(events.MatchFinished) == [events.MatchFinished(results, "red")]
    assert (blue.tile, blue.frozen, room.state.battle.fighters) == ((13, 13), False, {})
    assert room.seen(events.Earned)[-1] == events.Earned(red.id, "freeze_wins")


def test_a_rival_who_leaves_takes_their_snowball_and_ends_the_match():
    room, _, blue = match()
    throw(room, blue, 9, 9)
    room.world.leave(blue.id)
    room.tick(6)
    assert ([f.winner for f in room.seen(events.MatchFinished)], room.seen(events.Burst)) == (
        ["red"],
        [],
    )


def test_a_pause_holds_the_fuse_and_a_reset_thaws_everyone():
    room, red, blue = match(timer := item("game_timer", 0, 13), blue_at=(7, 5))
    burst(room, red, 6, 5)
    throw(room, red, 5, 5)
    room.use(red, timer, Action.PAUSE)
    room.tick(20)
    assert (len(room.seen(events.Burst)), blue.frozen) == (1, True)
    room.use(red, timer, Action.STEP)
    assert (room.state.battle.snowballs, blue.frozen) == ([], False)


def test_blocks_are_whole_again_at_the_start_unless_somebody_stands_there():
    room = Sandbox(*area("freeze_tile", 1, 1, 4, 1), *(blocks := area("freeze_block", 1, 1, 2, 1)))
    for block in blocks:
        room.world.set_state(block, STATES[Upgrade.LIFE])
    room.world.teleport(room.avatar(0, 0), [Tile(2, 1)])
    room.start()
    assert [block.state for block in blocks] == [0, 1]
