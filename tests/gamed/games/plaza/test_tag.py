import pytest

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.furniture import ARENAS
from gamed.games.plaza.rules.geometry import Tile
from tests.gamed.games.plaza.sandbox import FIGURE, Sandbox, item


def field(arena, left, right):
    """It runs from y = 1 to 8."""
    return [item(f"{arena}_field", x, y) for x in range(left, right, 2) for y in (1, 3, 5, 7)]


def rink(*more):
    return Sandbox(*field("icetag", 1, 13), *more)


def step_in(room, x, gender=Gender.MALE):
    avatar = room.avatar(x, 0, gender)
    room.go(avatar, x, 1)
    return avatar


def tagger(room, arena="icetag"):
    return room.state.arenas[arena].tagger


@pytest.mark.parametrize(
    ("arena", "gender", "effects"),
    [
        ("icetag", Gender.MALE, (45, 38)),
        ("icetag", Gender.FEMALE, (46, 39)),
        ("rollerskate", Gender.MALE, (57, 55)),
        ("rollerskate", Gender.FEMALE, (58, 56)),
        ("bunnyrun", Gender.MALE, (68, 0)),
        ("bunnyrun", Gender.FEMALE, (68, 0)),
    ],
)
def test_the_first_to_step_on_is_the_tagger_and_each_has_their_effect(arena, gender, effects):
    room = Sandbox(*field(arena, 1, 13))
    first, second = step_in(room, 2, gender), step_in(room, 8, gender)
    assert (first.effect, second.effect) == effects


def test_an_effect_follows_a_change_of_gender():
    room = rink()
    ada = step_in(room, 2)
    room.world.dress(ada.id, Gender.FEMALE, FIGURE)
    assert ada.effect == 46


def test_walking_between_an_arenas_items_is_not_leaving():
    room = rink()
    first, _ = step_in(room, 2), step_in(room, 12)
    room.go(first, 2, 8)
    assert tagger(room) == first.id


@pytest.mark.parametrize("how", ["steps off", "leaves the room", "loses the tile", "is covered"])
def test_when_the_tagger_goes_the_lowest_id_takes_over(how):
    rug = item("rug", 14, 14)
    room = rink(rug)
    low = room.avatar(12, 0)
    first, high = step_in(room, 2), step_in(room, 8)
    room.go(low, 12, 1)
    match how:
        case "steps off":
            room.go(first, 2, 0)
        case "leaves the room":
            room.world.leave(first.id)
        case "loses the tile":
            room.world.move_item(room.world.underfoot(first), Tile(1, 11), 0)
        case "is covered":
            room.world.move_item(rug, first.tile, 0)
    assert (first.effect, low.effect, high.effect) == (0, 45, 38)


def test_after_everyone_has_gone_the_next_to_enter_is_the_tagger():
    room = rink()
    room.go(step_in(room, 2), 2, 0)
    assert step_in(room, 8).effect == 45


@pytest.mark.parametrize("mover", ["tagger", "other"])
def test_the_tag_passes_on_becoming_adjacent_whoever_moved(mover):
    room = rink()
    first, second = step_in(room, 2), step_in(room, 4)
    room.walk(first if mover == "tagger" else second, 3, 2)
    assert tagger(room) == first.id
    room.tick()
    assert room.seen(events.Tagged) == [events.Tagged("icetag", first.id, second.id)]
    assert (first.effect, second.effect) == (38, 45)


def test_the_tag_does_not_come_back_until_the_two_have_parted():
    room = rink()
    first, second = step_in(room, 2), step_in(room, 4)
    room.go(first, 3, 1)
    room.tick(3)
    room.go(first, 3, 2)
    assert tagger(room) == second.id
    room.go(first, 2, 2)
    room.go(first, 3, 2)
    assert tagger(room) == first.id


def test_adjacency_is_judged_after_all_have_moved():
    room = rink()
    first, second = step_in(room, 2), step_in(room, 4)
    room.walk(first, 8, 1)
    room.walk(second, 10, 1)
    room.tick(6)
    assert room.seen(events.Tagged) == []


def test_someone_who_has_just_entered_was_not_adjacent():
    room = rink()
    step_in(room, 2)
    onlooker = room.avatar(3, 0)
    room.tick()
    assert room.seen(events.Tagged) == []
    room.go(onlooker, 3, 1)
    assert tagger(room) == onlooker.id


def test_of_several_the_lowest_id_is_tagged_and_only_once_a_tick():
    room = rink()
    first, low, high = step_in(room, 2), step_in(room, 6), step_in(room, 9)
    room.go(first, 2, 5)
    room.go(high, 4, 6)
    room.go(low, 4, 4)
    room.walk(first, 3, 5)
    room.tick()
    assert room.seen(events.Tagged) == [events.Tagged("icetag", first.id, low.id)]


def test_three_arenas_keep_their_own_players_taggers_and_poles():
    poles = [item(f"{arena}_pole", x, 12) for x, arena in enumerate(ARENAS)]
    fields = [f for n, arena in enumerate(ARENAS) for f in field(arena, 1 + 4 * n, 5 + 4 * n)]
    room = Sandbox(*fields, *poles)
    skater, roller, bunny = step_in(room, 4), step_in(room, 5), step_in(room, 9)
    assert [avatar.effect for avatar in (skater, roller, bunny)] == [45, 57, 68]
    assert room.seen(events.Tagged) == []
    room.go(skater, 5, 2)
    assert [tagger(room, arena) for arena in ARENAS] == [None, skater.id, bunny.id]
    assert (skater.effect, [pole.state for pole in poles]) == (57, [0, 1, 0])
    (alarm,) = room.seen(events.AlarmSet)
    room.world.ring(alarm.item.id)
    assert poles[1].state == 0


@pytest.mark.parametrize(
    ("arena", "earned"),
    [("icetag", ["ice_minutes"]), ("rollerskate", ["roller_minutes"]), ("bunnyrun", [])],
)
def test_once_a_minute_everyone_in_a_skating_arena_gains_progress(arena, earned):
    room = Sandbox(*field(arena, 1, 13))
    skaters, _ = (step_in(room, 2), step_in(room, 8)), room.avatar(0, 12)
    room.tick(117)
    assert room.seen(events.Earned) == []
    room.tick(121)
    expected = [events.Earned(skater.id, name) for skater in skaters for name in earned]
    assert room.seen(events.Earned) == expected * 2
