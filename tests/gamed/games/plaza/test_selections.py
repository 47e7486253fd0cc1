"""Redoing, moving, copying and pasting, and what keeps builders from losing work."""

from random import Random

import pytest

from gamed.games.plaza.messages import Use, Walk
from gamed.games.plaza.rules.furniture import KINDS, Action
from gamed.games.plaza.workshop_messages import (
    Copy,
    Cover,
    Edited,
    Inspect,
    Move,
    MoveDoor,
    Paint,
    Paste,
    Pasted,
    Place,
    Redo,
    Redoable,
    Remove,
    Rewire,
    Rule,
    SetKit,
    Shift,
    Undo,
    Wire,
    Wiring,
)
from gamed.words import WordList
from protocols.building import Deed
from protocols.messages import Entered, Refused
from protocols.refusal import Refusal
from tests.gamed.games.plaza.test_workshop import any_step, build, put, seen_by, step
from tests.rig import result_of


def saying(text):
    return Rule(step("enters"), [], [step("message", text=text, choice="to them")])


def items_of(room):
    return room.logic.blueprint()["items"]


def any_edit(random, world):
    x, y, way = random.randrange(9), random.randrange(9), random.randrange(0, 8, 2)
    ids = list(world.items) or [1]
    left, top = random.randrange(7), random.randrange(7)
    near = [
        it.id
        for it in world.items.values()
        if 0 <= it.tile.x - left < 3 and 0 <= it.tile.y - top < 3
    ]
    group = random.choice([near, near, random.sample(ids, min(3, len(ids)))])
    boxes, gates = (
        [it.id for it in world.of_kind(k)] or [1] for k in ("wired_rule", "football_gate")
    )
    rule = Rule(any_step(random, "trigger", ids), [], [any_step(random, "effect", ids)])
    stacking = ["rug", "platform", "crate", "icetag_field", "wired_rule", "football"]
    return random.choice(
        [
            put(random.choice(list(KINDS)), x, y, way),
            *[put(random.choice(stacking), x, y, way)] * 3,
            Cover("turf", x, y, x + 2, y + 1, 0),
            Shift(random.choice(ids), x, y, way),
            *[Move(group, x, y), Paste(x, y)] * 2,
            Copy(group),
            Remove(group),
            Paint(x + 4, y + 4, x + 5, y + 5, random.choice("x01")),
            MoveDoor(x, y),
            SetKit(random.choice(gates), "ch-225-82"),
            Wire(random.choice(boxes), rule),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_any_run_of_edits_is_undone_and_redone_through_the_same_blueprints(rig, seed):
    random, (ada, room) = Random(seed), build(rig)
    logic, at, refused = room.logic, 0, 0
    blueprints = [logic.blueprint()]

    def attempt(command):
        logic._workshop.tick()  # No rule runs, so only edits change the room.
        try:
            return logic._workshop.edit(ada.last(Entered).seat, command)[-1].undoable
        except Refusal:
            return None

    while len(blueprints) <= 50:
        edit, before = any_edit(random, logic._world), logic.dump()
        if (undoable := attempt(edit)) is None:
            refused += 1
            logic._dumped_items.clear()
            assert logic.dump() == before
        elif undoable > at:
            blueprints[at + 1 :], at = [logic.blueprint()], undoable
        if 0 < at < 50 and random.random() < 0.05:
            at -= 1
            assert attempt(Undo()) == at
        assert logic.blueprint() == blueprints[at]
    for at in reversed(range(len(blueprints) - 1)):
        assert (attempt(Undo()), logic.blueprint()) == (at, blueprints[at])
    for at in range(1, len(blueprints)):
        assert (attempt(Redo()), logic.blueprint()) == (at, blueprints[at])
    rig.advance(0.5)
    assert refused > 5
    assert seen_by(ada).items.keys() == logic._world.items.keys()


def test_a_new_change_forgets_what_was_undone_and_a_copy_does_not(rig):
    ada, _ = build(rig)
    ada.do(put("rug", 1, 1), put("rug", 2, 2), Undo(), Copy([1]))
    assert (ada.last(Edited), ada.last(Redoable)) == (Edited(1), Redoable(1))
    assert rig.log_in(ada).last(Redoable) == Redoable(1)
    assert rig.log_in(ada).do(Paste(4, 4), Redo()) == "nothing_to_redo"


def test_a_copy_has_its_stacks_and_kits_and_its_rules_name_the_copies(rig):
    ada, room = build(rig)
    ada.do(put("platform", 1, 1), put("football_gate", 1, 1), SetKit(2, "ch-225-82"))
    ada.do(put("wired_rule", 2, 1), put("door", 9, 9))
    ada.do(Wire(3, Rule(step("walks_on", [2]), [], [step("toggle", [4])])))
    assert ada.do(Copy([3, 2, 1]), Paste(5, 6)) == ""
    platform, box, gate = map(room.logic._world.item, ada.last(Pasted).items)
    assert (platform.tile, box.tile, gate.tile) == ((5, 6), (6, 6), (5, 6))
    assert (gate.z, gate.kit) == (2, "ch-225-82")
    assert [each.items for each in box.rule.steps] == [[gate.id], [4]]


def test_what_is_cut_and_pasted_is_still_named_by_rules(rig):
    ada, _ = build(rig)
    ada.do(put("wired_rule", 1, 1), put("switch", 2, 2), Wire(1, Rule(step("uses", [2]), [], [])))
    assert ada.do(Copy([2]), Remove([2]), Paste(5, 5), Paste(6, 6), Inspect(1)) == ""
    assert (ada.last(Wiring).rule.trigger.items, ada.last(Pasted).items) == ([2], [3])


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ([Move([1, 2], 2, 1)], "Take what is on the rug off it first."),
        ([Move([1, 2, 3], 12, 1)], "There is no floor at [13, 1]."),
        ([Move([1, 2, 3], 0, 5)], "block the door"),
        ([Move([], 1, 1)], "at least one"),
        ([Paste(1, 1)], "nothing to paste"),
        ([Copy([1, 2, 3]), Paste(1, 1)], "Nothing stacks on the plant"),
        ([Copy(list(range(4, 13))), Paste(1, 9)], "holds 16 of football at most"),
    ],
)
def test_a_group_that_does_not_fit_is_refused_whole(rig, edits, cause):
    ada, room = build(rig)
    ada.do(Place("rug", 1, 1, 2, 1, 0), put("plant", 1, 1), Place("football", 1, 7, 9, 7, 0))
    before = room.logic.dump()
    ada.do(*edits)
    assert cause in ada.last(Refused).detail
    assert room.logic.dump() == before


def test_rules_are_copied_only_so_many_at_once_and_at_a_pace(rig):
    ada, _ = build(rig)
    ada.do(Place("wired_rule", 1, 0, 10, 4, 0))
    for box in range(1, 42):
        rig.advance(0.1)
        ada.do(Wire(box, Rule(step("game_ends"), [], [])))
    rig.advance(0.5)
    assert ada.do(Copy(list(range(1, 42)))) == "items_at_once"
    rig.advance(0.5)
    assert ada.do(Copy(list(range(1, 41))), Paste(1, 0), Paste(1, 0)) == "edits_per_tick"


def test_no_words_come_back_past_a_mute_or_the_list_of_words(rig):
    ada, _ = build(rig)
    ada.do(put("wired_rule", 1, 1), Wire(1, saying("Twit")), Copy([1]), Paste(2, 2), Undo())
    ada.do(Remove([1]))
    rig.command("mute", name="Ada")
    assert ada.do(Paste(2, 2), Undo()) == "muted muted"
    rig.command("unmute", name="Ada")
    vars(rig.settings)["words"] = WordList(["twit"])
    assert ada.do(Paste(2, 2), Undo()) == "bad_word cannot_undo"


def test_a_rule_that_another_has_saved_is_neither_overwritten_unseen_nor_undone(rig):
    ada, room = build(rig)
    ada.do(put("wired_rule", 1, 1), Inspect(1))
    room.logic._workshop.edit(99, Wire(1, theirs := Rule(step("game_ends"), [], [])))
    assert ada.do(Rewire(1, saying("Mine")), Inspect(1)) == "rule_changed"
    assert (ada.last(Wiring).rule, ada.do(Rewire(1, saying("Mine")))) == (theirs, "")
    room.logic._workshop.edit(99, Wire(1, None))
    assert ada.do(Undo()) == "cannot_undo"


def test_turf_over_a_pitch_enlarges_it(rig):
    ada, room = build(rig)
    ada.do(Place("turf", 1, 1, 9, 7, 0), put("football_goal_red", 1, 3, 2))
    assert ada.do(*[Cover("turf", 1, 1, 10, 8, 0)] * 2) == ""
    assert (room.logic._world.count("turf"), ada.last(Edited)) == (80, Edited(3))


def test_turf_goes_round_what_it_cannot_lie_on(rig):
    ada, room = build(rig)
    ada.do(put("barrier", 2, 2), put("football_goal_red", 1, 3), Paint(4, 4, 4, 4, "x"))
    assert ada.do(Cover("turf", 1, 1, 4, 4, 0)) == ""
    assert room.logic._world.count("turf") == 16 - 5


@pytest.mark.parametrize("edit", [Remove([1]), Shift(1, 9, 9, 0), Move([1], 9, 9)])
def test_undoing_gives_a_kicked_ball_its_old_kickoff(rig, edit):
    ada, room = build(rig)
    ada.do(put("football", 1, 5), Walk(1, 5))
    rig.advance(5)
    assert room.logic._world.item(1).tile != (1, 5)
    assert ada.do(edit, Undo()) == ""
    assert items_of(room) == [{"kind": "football", "at": [1, 5]}]


def test_an_import_ends_a_paused_match_keeps_the_name_and_gives_no_id_again(rig):
    ada, room = build(rig, "banzai")
    token, number, old = ada.welcome.token, room.charter.id, set(room.logic._world.items)
    file = result_of(rig.api.download(token, number)).replace(b'"Den"', b'"Lair"')
    timer, before = room.logic._world.of_kind("game_timer")[0].id, room.logic.blueprint()
    ada.do(Use(timer, Action.START))
    rig.advance(10)
    with pytest.raises(Refusal, match="Pause the timer"):
        result_of(rig.api.upload(token, number, "den.toml", file))
    ada.do(Use(timer, Action.PAUSE))
    result_of(rig.api.upload(token, number, "den.toml", file))
    assert (ada.last(Deed).name, room.logic.blueprint()) == ("Den", before)
    assert not old & room.logic._world.items.keys()
    assert ada.do(Use(room.logic._world.of_kind("game_timer")[0].id, Action.START)) == ""
    rig.advance(70)
    assert not room.closed
