import pytest

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.wired.checks import checked_rule
from gamed.games.plaza.rules.wired.engine import EFFECTS_BUDGET, MOST_WAITING
from gamed.games.plaza.rules.wired.rule import Rule, Step
from protocols.refusal import Refusal
from tests.gamed.games.plaza.sandbox import Sandbox, area, item

HELLO = Step("message", text="Hello")
SAYS_GO = Step("says", text="go")


def on(kind, *items, **more):
    return Step(kind, [target.id for target in items], **more)


def told(room):
    room.tick()
    return [event.actor for event in room.seen(events.Told)]


def say(room, avatar, text="go"):
    room.world.publish(events.Said(avatar, text))


def run(room, *effects, actor=None):
    actor = actor or room.avatar(13, 13)
    box = room.wire(SAYS_GO, *effects)
    say(room, actor)
    room.tick()
    room.editor.remove([box.id])


@pytest.mark.parametrize(("kind", "counts"), [("walks_on", [1, 1, 1]), ("walks_off", [0, 1, 1])])
def test_walking_on_and_off_its_own_items(kind, counts):
    room = Sandbox(plate := item("plate", 1, 1), item("plate", 3, 1))
    ada = room.avatar(0, 1)
    room.wire(on(kind, plate), HELLO)
    assert [room.go(ada, x, 1) or len(told(room)) for x in (1, 2, 3)] == counts


@pytest.mark.parametrize(
    ("line", "fires"),
    [
        ("Open Up", 1),
        ("oh, OPEN UP!", 1),
        ("reopen up, open up", 1),
        ("open upstairs", 0),
        ("up", 0),
    ],
)
def test_saying_a_word(line, fires):
    room = Sandbox()
    room.wire(Step("says", text="open up"), HELLO)
    say(room, ada := room.avatar(1, 1), line)
    assert told(room) == [ada.id] * fires


def test_using_an_item_unless_the_use_is_refused():
    room = Sandbox(switch := item("switch", 3, 3))
    room.wire(on("uses", switch), HELLO)
    near, far = room.avatar(2, 2), room.avatar(7, 7)
    with pytest.raises(Refusal, match="next to the switch"):
        room.use(far, switch, Action.PRESS)
    room.use(near, switch, Action.PRESS)
    assert (told(room), switch.state) == ([near.id], 1)


def test_entering_the_room():
    room = Sandbox()
    room.wire(Step("enters"), HELLO)
    ada = room.avatar(1, 1)
    assert told(room) == [ada.id]


def test_periodically():
    room = Sandbox()
    room.wire(Step("periodically", number=3), HELLO)
    assert [len(told(room)) for _ in range(8)] == [0, 0, 0, 1, 1, 1, 2, 2]


def test_the_game_starting_and_ending():
    room = Sandbox()
    room.wire(Step("game_starts"), Step("message", text="start"))
    room.wire(Step("game_ends"), Step("message", text="end"))
    room.start()
    room.tick(239)
    assert [event.text for event in room.seen(events.Told)] == ["start"]
    room.tick()
    assert [event.text for event in room.seen(events.Told)] == ["start", "end"]


def test_a_teams_score_being_reached_or_passed():
    room = Sandbox()
    room.wire(Step("score_reached", number=3, choice="red"), HELLO)
    red, blue = room.player("red", 1, 1), room.player("blue", 2, 2)
    for player in (blue, red, blue, red, red):
        room.teams.give(player.id, 2)
    assert told(room) == [red.id]


@pytest.mark.parametrize("negated", [False, True])
@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        (Step("on_team"), True),
        (Step("on_team", choice="red"), True),
        (Step("on_team", choice="blue"), False),
        (Step("has_avatar", [1, 2]), True),
        (Step("has_avatar", [1, 2], choice="every item"), False),
        (Step("has_avatar", [2]), False),
        (Step("in_state", [1], number=1), True),
        (Step("in_state", [1, 2], number=1), False),
        (Step("time_elapsed", number=5), True),
        (Step("time_elapsed", number=6), False),
    ],
)
def test_a_condition(condition, holds, negated):
    room = Sandbox(item("light_tile", 1, 1, state=1), item("light_tile", 2, 1))
    room.wire(SAYS_GO, HELLO, provided=[Step(**vars(condition) | {"negated": negated})])
    ada = room.player("red", 1, 1)
    room.start()
    room.tick(9)
    say(room, ada)
    assert bool(told(room)) == (holds != negated)


def test_toggling_opens_a_door_which_does_not_shut_on_anyone():
    room = Sandbox(door := item("door", 2, 2), light := item("light_tile", 3, 3))
    ada = room.avatar(1, 2)
    with pytest.raises(Refusal):
        room.walk(ada, 2, 2)
    run(room, on("toggle", door, light))
    room.go(ada, 2, 2)
    run(room, on("toggle", door, light, choice="off"))
    assert (ada.tile, door.state, light.state) == ((2, 2), 1, 0)


def test_moving_goes_to_and_fro_between_obstacles():
    room = Sandbox(crate := item("crate", 2, 1, rotation=2), item("plant", 4, 1))
    room.avatar(0, 1)
    room.wire(Step("periodically", number=1), on("move", crate))
    assert [x for x, _ in room.track(crate, 7)] == [2, 3, 2, 1, 2, 3, 2]


def test_moving_and_turning_leave_alone_what_is_covered_or_has_no_space():
    rug, covered, bench = item("rug", 1, 0), item("rug", 5, 5), item("bench", 8, 8)
    room = Sandbox(rug, covered, item("plant", 5, 5), bench)
    run(room, on("move", rug, covered, choice="north"), on("turn", bench))
    run(room, on("move", rug, covered, choice="south"), on("turn", rug, choice="anticlockwise"))
    assert (rug.tile, rug.rotation, covered.tile) == ((1, 1), 6, (5, 5))
    assert bench.tiles == [(8, 8), (8, 9)]
    run(room, on("move", rug, choice="at random"))
    assert rug.tile.distance(Tile(1, 1)) == 1


def test_an_item_that_moves_under_someone_is_walked_on():
    room = Sandbox(spinner := item("spinner", 1, 1))
    ada = room.avatar(2, 1)
    room.wire(on("walks_on", spinner), HELLO)
    run(room, on("move", spinner, choice="east"))
    assert told(room) == [ada.id]


def test_with_nobody_to_blame_an_effect_befalls_everyone_and_each_gets_a_tile():
    room = Sandbox(plate := item("plate", 7, 7))
    people = [room.avatar(x, 1) for x in range(3)]
    room.wire(Step("game_starts"), on("teleport", plate), Step("join_team", choice="yellow"))
    room.start()
    room.tick()
    assert sorted(plate.tile.distance(person.tile) for person in people) == [0, 1, 1]
    assert (len(room.world.occupied()), list(room.teams.members.values())) == (3, ["yellow"] * 3)


def test_joining_scoring_and_leaving():
    room = Sandbox()
    red, ada = room.player("red", 1, 1), room.avatar(2, 2)
    join = Step("join_team", choice="smaller of red and blue")
    run(room, Step("give_score", number=9), join, Step("give_score", number=-4), actor=ada)
    assert (room.teams.members[ada.id], room.state.teams.scores) == ("blue", {"blue": -4})
    run(room, Step("leave_team"), actor=ada)
    assert room.teams.members == {red.id: "red"}


def test_each_effect_has_its_own_delay_and_its_hearer():
    room = Sandbox()
    room.wire(SAYS_GO, Step("message", text="late", choice="to everyone", delay_ticks=3), HELLO)
    say(room, ada := room.avatar(1, 1))
    assert [len(told(room)) for _ in range(4)] == [1, 1, 1, 2]
    assert [(t.hearer, t.text) for t in room.seen(events.Told)] == [
        (ada.id, "Hello"),
        (None, "late"),
    ]


def test_a_waiting_effect_ends_with_its_box_and_a_personal_one_with_its_actor():
    room = Sandbox(light := item("light_tile", 1, 1))
    box = room.wire(SAYS_GO, Step("message", text="gone", choice="to everyone"))
    room.wire(SAYS_GO, Step("join_team"), on("toggle", light))
    room.avatar(3, 3)
    say(room, ada := room.avatar(2, 2))
    room.editor.remove([box.id])
    room.world.leave(ada.id)
    assert (told(room), room.teams.members, light.state) == ([], {}, 1)


def test_a_removed_target_is_skipped_until_its_removal_is_undone():
    room = Sandbox(*(lights := area("light_tile", 1, 1, 2, 1)))
    room.wire(SAYS_GO, on("toggle", *lights))
    ada, undo = room.avatar(5, 5), room.editor.remove([lights[0].id])
    say(room, ada)
    room.tick()
    undo()
    say(room, ada)
    room.tick()
    assert [room.at(x, 1).state for x in (1, 2)] == [1, 0]


def test_rules_that_multiply_each_other_are_held_to_a_budget():
    room = Sandbox(*(plates := [item("plate", 1, 1), item("plate", 5, 5)]))
    for here, there in (plates, plates[::-1]):
        for _ in range(4):
            room.wire(on("walks_on", here), on("teleport", there), on("teleport", here), HELLO)
    room.go(room.avatar(0, 1), 1, 1)
    for _ in range(30):
        before = len(room.seen(events.Told))
        assert len(told(room)) - before <= EFFECTS_BUDGET
        assert len(room.state.agenda.waiting) <= MOST_WAITING
    assert 20 < len(room.seen(events.Overloaded)) <= 30


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        (Rule(HELLO), "the trigger: there is no trigger called 'message'; try walks_on"),
        (Rule(Step("says")), "the trigger (says): it needs `text`"),
        (Rule(Step("says", text="x" * 81)), "at most 80 characters"),
        (Rule(Step("says", text="\x1b[2J")), "control characters"),
        (Rule(Step("periodically")), "`number` is from 1 to 1200"),
        (Rule(Step("enters", negated=True)), "it takes no `negated`"),
        (Rule(SAYS_GO, [Step("on_team", choice="pink")]), "condition 1 (on_team): `choice` is one"),
        (Rule(SAYS_GO, [], [HELLO, Step("toggle", delay_ticks=121)]), "effect 2 (toggle): `delay"),
        (Rule(SAYS_GO, [], [HELLO] * 7), "6 effects"),
        (Rule(Step("uses", list(range(101)))), "at most 100 items"),
        (Rule(SAYS_GO, [], [Step("toggle", list(range(80)))] * 4), "at most 300 items"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_step_and_the_cause(rule, cause):
    with pytest.raises(Refusal) as refused:
        checked_rule(rule)
    assert cause in refused.value.detail
