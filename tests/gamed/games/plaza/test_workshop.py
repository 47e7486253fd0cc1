"""Building, through the daemon."""

from dataclasses import replace
from random import Random

import pytest

from gamed.games.plaza import workshop_messages as messages
from gamed.games.plaza.blueprint import as_toml, blueprint
from gamed.games.plaza.messages import Frame, Notice, Result, Scene, Use, Walk
from gamed.games.plaza.mirror import Mirror
from gamed.games.plaza.roomfile import layouts, parse_room, read_room
from gamed.games.plaza.rules.furniture import KINDS, Action
from gamed.games.plaza.rules.wired.checks import CATALOGUE
from gamed.games.plaza.settings import PlazaSettings
from gamed.games.plaza.workshop_messages import (
    Copy,
    Edited,
    Inspect,
    Move,
    MoveDoor,
    Paint,
    Paste,
    Place,
    Redo,
    Remove,
    Rule,
    SetKit,
    SetUp,
    Shift,
    Undo,
    Wire,
    Wiring,
)
from protocols.building import Build, Entry
from protocols.lobby import Option
from protocols.messages import Entered, Join, Leave, Refused, Say, Stakes
from protocols.vocabulary import encode


def step(kind, items=(), text="", number=0, choice="", negated=False, delay_ticks=0):
    return messages.Step(kind, list(items), text, number, choice, negated, delay_ticks)


def put(kind, x, y, rotation=0):
    across, down = (KINDS[kind].width, KINDS[kind].depth)[:: -1 if rotation % 4 else 1]
    return Place(kind, x, y, x + across - 1, y + down - 1, rotation)


def build(rig, layout="empty"):
    ada = rig.guest("Ada")
    ada.do(Build("plaza", "Den", Entry.EVERYONE, [Option("room", layout)]))
    return ada, rig.directory.rooms[ada.last(Entered).room]


def seen_by(visitor):
    """The room, from their last scene and the frames since."""
    for event in visitor.events:
        if isinstance(event, Scene):
            mirror = Mirror(event)
        elif isinstance(event, Frame):
            mirror.apply(event)
    return mirror


EDITS = [
    Place("rug", 5, 5, 7, 6, 0),
    Shift(1, 9, 9, 2),
    Remove([1, 2]),
    Move([1, 2], 7, 7),
    Paint(10, 10, 15, 14, "2"),
    Paint(12, 0, 12, 11, "x"),
    MoveDoor(6, 6),
    SetKit(1, "ch-225-82"),
    Wire(2, Rule(step("enters"), [], [step("message", text="Hi")])),
]


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_needs_rights_is_seen_at_once_and_can_be_undone(rig, edit):
    ada, room = build(rig)
    bo = rig.guest("Bo", room)
    ada.do(put("football_gate", 2, 2), put("wired_rule", 3, 3))
    before, frames = room.logic.blueprint(), len(bo.all(Frame))
    assert bo.do(edit, Undo(), Inspect(2)) == "no_rights no_rights no_rights"
    assert bo.last(Scene).workshop is None
    assert (ada.do(edit), ada.last(Edited), len(bo.all(Frame))) == ("", Edited(3), frames + 1)
    assert room.logic.blueprint() != before
    assert (ada.do(Undo()), room.logic.blueprint()) == ("", before)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (Place("throne", 1, 1, 1, 1, 0), "no kind"),
        (Place("rug", 10, 10, 13, 11, 0), "There is no floor at [13, 10]."),
        (Place("rug", 0, 0, 255, 255, 0), "256 items at most"),
        (Place("rug", 1, 1, 1, 1, 3), "A rotation is 0, 2, 4 or 6."),
        (Place("football", 1, 7, 9, 8, 0), "holds 16 of football at most"),
        (put("rug", 3, 3), "Nothing stacks on the plant"),
        (put("tree", 0, 5), "block the door"),
        (put("tree", 1, 5), "Somebody is standing there."),
        (Shift(1, 5, 5, 0), "Take what is on the rug off it first."),
        (Remove([1]), "Take what is on the rug off it first."),
        (Remove([2, 99]), "no such item"),
        (Paint(1, 1, 4, 4, "1"), "Clear the furniture from [3, 3] first."),
        (Paint(0, 5, 0, 5, "x"), "The door needs its floor."),
        (Paint(0, 0, 64, 0, "0"), "room_side_tiles"),
        (Paint(5, 5, 5, 5, "00"), "A tile is x, 0-9 or a-w."),
        (MoveDoor(3, 3), "Nobody can stand at [3, 3]."),
        (SetKit(1, "ch-225-82"), "That is no football_gate."),
        (Wire(1, Rule(step("uses", [99]), [], [])), "no such item"),
        (SetUp(9, False), "8 bots at most"),
    ],
)
def test_a_bad_edit_is_refused_with_its_cause_and_changes_nothing(rig, edit, cause):
    ada, room = build(rig)
    ada.do(put("rug", 3, 3), put("plant", 3, 3), Walk(1, 5))
    rig.advance(1)
    before = room.logic.dump()
    ada.do(edit)
    assert cause in ada.last(Refused).detail
    assert room.logic.dump() == before


def test_a_stack_has_a_limit_and_so_has_the_pace_of_edits(rig):
    ada, _ = build(rig)
    assert ada.do(*[put("rug", 3, 3)] * 18) == "no_space edits_per_tick"
    rig.advance(0.5)
    assert ada.do(put("rug", 4, 4)) == ""


def test_an_undo_waits_for_somebody_in_the_way_and_is_dropped_if_it_never_could_be_done(rig):
    ada, room = build(rig)
    ada.do(put("tree", 1, 5), Remove([1]), Walk(1, 5))
    rig.advance(1)
    assert ada.do(Undo(), Undo(), Walk(3, 3)) == "occupied occupied"
    rig.advance(2)
    room.logic._workshop.edit(99, put("plant", 1, 5))
    assert ada.do(Undo(), Undo(), Undo()) == "cannot_undo cannot_undo nothing_to_undo"


def test_removing_what_is_in_use_leaves_a_consistent_room(rig):
    ada, room = build(rig)
    ada.do(put("football", 1, 5), put("icetag_field", 1, 5), put("football_goal_red", 3, 4, 6))
    ada.do(put("football", 1, 5), Walk(1, 5))
    rig.advance(0.5)
    assert seen_by(ada).poses[1].effect
    ada.do(Remove([1]))  # It is rolling.
    rig.advance(0.5)
    assert ada.do(Remove([2, 4]), Paint(1, 5, 1, 5, "x")) == ""  # Underfoot; in the goal.
    rig.advance(2)
    pose = seen_by(ada).poses[1]
    assert ((pose.x, pose.y, pose.effect), list(seen_by(ada).items)) == ((0, 5, 0), [3])
    assert not room.closed


def test_a_rule_is_read_back_without_targets_that_have_gone_and_names_its_actor(rig):
    ada, _ = build(rig)
    effects = [step("toggle", [2, 3], choice="on"), step("message", text="{name} {0} <b>")]
    ada.do(put("wired_rule", 1, 1), Place("door", 5, 5, 6, 5, 0))
    ada.do(Wire(1, Rule(step("says", text="go"), [], effects)), Remove([2]), Inspect(1), Say("Go!"))
    assert ada.last(Wiring).rule.effects[0] == replace(effects[0], items=[3])
    rig.advance(0.5)
    assert ada.last(Notice) == Notice("Ada {0} <b>", warning=False)


def test_the_largest_rule_fits_in_one_message(rig):
    words = step("message", text="\U0001f600" * 80, choice="to everyone")
    watched = step("has_avatar", range(75), choice="every item")
    largest = Wire(1, Rule(replace(words, kind="says"), [watched] * 4, [words] * 6))
    assert len(encode(largest)) <= rig.settings.limits.message_bytes


def test_builders_alone_are_told_of_an_overload_and_not_too_often(rig):
    ada, room = build(rig)
    bo = rig.guest("Bo", room)
    ada.do(put("wired_rule", 1, 0), Place("light_tile", 1, 1, 10, 5, 0))
    ada.do(Wire(1, Rule(step("periodically", number=1), [], [step("toggle", range(2, 52))] * 6)))
    rig.advance(40)
    assert ([notice.warning for notice in ada.all(Notice)], bo.all(Notice)) == ([True, True], [])


def test_bots_and_the_right_to_start_are_the_builders_to_give_and_the_match_is_unrated(rig):
    ada, room = build(rig, "banzai")
    bo = rig.guest("Bo", room)
    start = Use(room.logic._world.of_kind("game_timer")[0].id, Action.START)
    assert (room.bot_seats, bo.do(start)) == ([], "no_rights")
    ada.do(SetUp(bots=4, anyone_starts=True))
    rig.advance(15)
    assert (len(room.bot_seats), Action.START in bo.last(Scene).actions, bo.do(start)) == (
        2,
        True,
        "",
    )
    rig.advance(61)
    assert (len(bo.last(Result).placings), bo.last(Stakes).rated) == (2, False)


@pytest.mark.parametrize("name", ["stadium", "tag", "banzai", "freeze", "race", "empty", "terrace"])
def test_a_built_in_room_is_the_same_once_exported_and_imported(tmp_path, name):
    state = read_room(layouts(tmp_path)[name], PlazaSettings())
    again = parse_room(as_toml(blueprint(state)), name, PlazaSettings())
    assert blueprint(again) == blueprint(state)
    assert placed(again) == placed(state)


def placed(state):
    """Every item whole, with its rule's targets by their places rather than their ids."""
    items = state.world.items

    def place(item):
        return (item.kind,) if item.traits.loose else (item.kind, item.tile, item.layer, item.z)

    def steps(rule):
        return [
            (sorted(place(items[n]) for n in s.items if n in items), replace(s, items=[]))
            for s in (rule.steps if rule else [])
        ]

    return {
        place(it): (it.rotation, it.state * bool(it.traits.states), it.kit, steps(it.rule))
        for it in items.values()
        if not it.traits.loose
    }


def any_step(random, role, ids):
    kind = random.choice([kind for kind in CATALOGUE if kind.role == role])
    return step(
        kind.name,
        random.sample(ids, min(len(ids), 12)) if kind.takes_items else [],
        "go" if kind.text else "",
        kind.number.least + random.randrange(3) if kind.number else 0,
        random.choice(kind.choices or [""]),
        negated=role == "condition" and random.random() < 0.7,
        delay_ticks=random.randrange(3) if role == "effect" else 0,
    )


def anything(random, world):
    x, y, way = random.randrange(14), random.randrange(14), random.randrange(0, 8, 2)
    ids, boxes = list(world.items) or [1], [box.id for box in world.of_kind("wired_rule")] or [1]
    near = [it.id for a in world.avatars.values() if (it := world.floor.top(a.tile.ahead(way)))]
    target = world.items.get(random.choice(near or ids))
    steps = [any_step(random, role, ids) for role in ("trigger", "condition", "effect", "effect")]
    return random.choice(
        [
            *[put(random.choice(list(KINDS)), x, y, way)] * 2,
            put(random.choice(["wired_rule", "football", "game_timer", "banzai_tile"]), x, y),
            Shift(random.choice(ids), x, y, way),
            Remove([random.choice(near or ids)]),
            Paint(x, y, x + 1, y + 1, random.choice("x0012")),
            MoveDoor(x, y),
            Wire(random.choice(boxes), Rule(steps[0], steps[1 : random.randint(1, 2)], steps[2:])),
            Undo(),
            Redo(),
            Move(near + random.sample(ids, 1), x, y),
            Copy(random.sample(ids, min(len(ids), 3))),
            Paste(x, y),
            Walk(x, y),
            Say("go"),
            *(Use(target.id, action) for action in (target.traits.actions if target else ())),
            *(Use(timer.id, Action.START) for timer in world.of_kind("game_timer")[:1]),
        ]
    )


@pytest.mark.parametrize("layout", ["stadium", "banzai", "freeze", "race", "empty"])
def test_whatever_is_done_the_room_stays_whole_for_viewers_files_and_crashes(rig, layout):
    random, (ada, room) = Random(layout), build(rig, layout)
    bo = rig.guest("Bo", room)
    ada.do(SetUp(6, True))
    for tick in range(160):
        ada.do(*(anything(random, room.logic._world) for _ in range(5)))
        if tick % 50 == 49:
            bo.do(Leave(), Join(room.charter.id))
        rig.advance(0.5)
        world = room.logic._world
        tiles = [
            avatar.tile for avatar in world.avatars.values() if avatar.tile != world.state.door
        ]
        assert len(tiles) == len(set(tiles))
        assert world.floor.walkable(world.state.door)
        assert all(world.underfoot(a) is world.floor.top(a.tile) for a in world.avatars.values())
    followed, fresh = seen_by(ada), Mirror(room.logic.view(None))
    for part in ("layout", "play", "items", "balls", "kits", "poses", "looks"):
        assert getattr(followed, part) == getattr(fresh, part)
    assert {n: replace(it, kit="", rule=None) for n, it in world.items.items()} == fresh.items
    state = room.logic._state
    again = parse_room(as_toml(room.logic.blueprint()), "file", PlazaSettings())
    assert (blueprint(again), placed(again)) == (blueprint(state), placed(state))
    after = rig.restarted().directory.rooms[room.charter.id]
    assert after.logic.blueprint() == room.logic.blueprint()


def test_a_name_with_rights_that_grows_when_folded_can_be_read_back():
    content = f'name = "Den"\nplan = "0"\ndoor = [0, 0]\nrights = ["{"ß" * 60}"]'.encode()
    table = blueprint(parse_room(content, "den", PlazaSettings()))
    assert parse_room(as_toml(table), "den", PlazaSettings()).rights == ["ß" * 60]


def test_a_change_of_set_up_is_paced_by_what_it_sends_and_spares_spectators(rig):
    ada, room = build(rig)
    watcher = rig.guest("Bo", room, spectate=True)
    assert ada.do(SetUp(8, True), SetUp(0, False), SetUp(8, True)) == "edits_per_tick"
    assert len(watcher.all(Scene)) == 1


def test_messages_to_everyone_are_few_in_a_tick_however_few_are_seated(rig):
    ada, _ = build(rig)
    rule = Rule(step("periodically", number=1), [], [step("message", text="Hi")] * 6)
    ada.do(Place("wired_rule", 1, 1, 5, 1, 0), *(Wire(box, rule) for box in range(1, 6)))
    rig.advance(1)
    assert len(ada.all(Notice)) == 6


def test_team_gates_are_few_since_bots_weigh_each_in_every_tick(rig):
    ada, _ = build(rig)
    assert ada.do(Place("freeze_gate_red", 1, 1, 9, 2, 0)) == "room_items"
