"""A built room that is within the limits can be exported, and imported again."""

from itertools import product
from random import Random

import pytest

from gamed.games.plaza.blueprint import as_toml, blueprint
from gamed.games.plaza.game import Plaza
from gamed.games.plaza.roomfile import file_bytes, furnish, parse_room
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.rules.furniture import KINDS
from gamed.games.plaza.rules.kits import GATE
from gamed.games.plaza.rules.plaza import bring_to_life
from gamed.games.plaza.rules.wired import checks
from gamed.games.plaza.rules.wired.rule import BOX
from gamed.games.plaza.settings import WIDEST, PlazaSettings
from gamed.games.plaza.workshop import Workshop
from gamed.games.plaza.workshop_messages import (
    MoveDoor,
    Paint,
    Remove,
    Rule,
    SetKit,
    SetUp,
    Shift,
    Undo,
    Wire,
)
from gamed.limits import Limits
from gamed.service.settings import load_settings
from protocols.refusal import Refusal
from tests.gamed.games.plaza.sandbox import FIGURE
from tests.gamed.games.plaza.test_workshop import build, placed, put, step
from tests.rig import Rig, result_of

WIDE = "\U00020000"  # A letter of four bytes.
LONGEST_KIT = ".".join(f"a{letter}-99999-99999" for letter in "abcdefghijklmnop")
AWKWARD = ['"', "'''", "\\", "#", " ", "\n", "e\u0301", "\ufeff", "\u0958", "ß", "\u200d", WIDE]


def largest_room(settings):
    """The table of a room that has the most of all that takes space in a file."""
    side, floor = settings.room_side_tiles, "rollerskate_field"  # The longest that is unlimited.
    free = [*product(range(side - 1, 0, -1), [side - 1, side - 2, side - 3, side - 4, side - 5])]
    fields = [*product(range(side - 2, 0, -2), range(side - 7, 0, -2))] * 16
    gates = [{"kind": GATE, "kit": LONGEST_KIT} for _ in range(KINDS[GATE].most)]
    boxes = [{"kind": BOX} for _ in range(KINDS[BOX].most)]
    items = [entry | {"at": at} for entry, at in zip(gates + boxes, free, strict=False)]
    items += [{"kind": floor, "at": at} for at in fields[: settings.room_items - len(items)]]
    for number, entry in enumerate(items):
        entry.update(rotation=2, label=str(number))
    text, each = WIDE * checks.TEXT_CHARACTERS, checks.RULE_ITEMS // checks.MOST_CONDITIONS
    labels = (str(number % len(items)) for number in range(10**9))
    message = {"kind": "message", "text": text, "choice": "to everyone", "delay_ticks": 120}
    for box in (entry for entry in items if entry["kind"] == BOX):
        watched = {"kind": "has_avatar", "choice": "every item", "negated": True}
        box["when"], box["then"] = {"kind": "says", "text": text}, [message] * checks.MOST_EFFECTS
        box["provided"] = [
            watched | {"items": [next(labels) for _ in range(each)]}
            for _ in range(checks.MOST_CONDITIONS)
        ]
    return {
        "name": WIDE * 40,
        "door": [0, 0],
        "rights": ["\x01" * 100] * 100,
        "plan": f"{'0' * side}\n" * side,
        "items": items,
    }


def test_the_largest_room_is_exported_and_imported_under_the_default_limits(rig):
    ada, room = build(rig)
    api, token, settings = rig.api, ada.welcome.token, PlazaSettings()
    room.logic._install(furnish(largest_room(settings), "largest", settings))
    before = room.logic.blueprint()
    file = result_of(api.download(token, room.charter.id))
    assert len(before["items"]) == settings.room_items
    assert len(file) <= api.admit_upload(token) == Limits().upload_bytes
    result_of(api.upload(token, room.charter.id, "largest.toml", file))
    assert room.logic.blueprint() == before


def test_the_limit_on_a_file_grows_as_fast_as_the_largest_room():
    settings = WIDEST.model_copy(update={"room_items": 12_000})
    file = as_toml(blueprint(furnish(largest_room(settings), "largest", settings)))
    assert len(file) > file_bytes(PlazaSettings())
    assert len(parse_room(file, "largest", settings).world.items) == settings.room_items
    entry = {"kind": "rollerskate_field", "at": [253, 253], "rotation": 2, "label": "65535"}
    one_more = len(as_toml({"items": [entry] * 2})) - len(as_toml({"items": [entry]}))
    assert len(file) + one_more * (WIDEST.room_items - settings.room_items) <= file_bytes(WIDEST)


def test_a_room_of_more_items_is_exported_with_more_time_and_memory(tmp_path, monkeypatch):
    monkeypatch.setattr("gamed.games.plaza.logic.in_process", lambda *_, scale: scale)
    ada, room = build(rig := Rig(tmp_path, "games.plaza.room_items = 65535"))
    assert result_of(rig.api.download(ada.welcome.token, room.charter.id)) > 3


def test_uploads_make_way_for_more_items_unless_the_operator_has_set_their_size(tmp_path):
    def upload_bytes(text):
        (path := tmp_path / "gamed.toml").write_text(f"games.plaza.room_items = 65535\n{text}")
        return load_settings(path, {}, {"plaza": Plaza()}).limits.upload_bytes

    assert upload_bytes("limits.chat_lines = 9") == file_bytes(WIDEST)
    assert upload_bytes("limits.upload_bytes = 1000") == 1000


def any_step(random, role, ids):
    kind = random.choice([kind for kind in checks.CATALOGUE if kind.role == role])
    return step(
        kind.name,
        random.choices(ids, k=random.randrange(9)) if kind.takes_items else [],
        "".join(random.choices(AWKWARD, k=random.randrange(9))) if kind.text else "",
        random.choice([0, 1, *kind.number[1:]]) if kind.number else 0,
        random.choice(kind.choices or [""]),
        negated=role == "condition" and random.random() < 0.5,
        delay_ticks=random.choice([0, 1, 120]) if role == "effect" else 0,
    )


def any_edit(random, world):
    """In a corner so small that most things land on others."""
    x, y, way = random.randrange(7), random.randrange(7), random.randrange(0, 8, 2)
    ids = list(world.items) or [1]
    tops = [item.id for item in world.items.values() if not world.floor.covered(item)] or [1]
    box, gate = (random.choice([it.id for it in world.of_kind(k)] or [1]) for k in (BOX, GATE))
    trigger = random.choice([any_step(random, "trigger", ids), step("periodically", number=1)])
    conditions = [any_step(random, "condition", ids) for _ in range(random.randrange(2))]
    effects = [any_step(random, "effect", tops) for _ in range(random.randrange(4))]
    return random.choice(
        [
            put(random.choice(list(KINDS)), x, y, way),
            *[put(random.choice([k for k in KINDS if KINDS[k].stackable]), x, y, way)] * 2,
            put(random.choice([BOX, GATE, "football", "door"]), x, y),
            *[Shift(random.choice(tops), x, y, way)] * 2,
            Remove([random.choice(tops)]),
            Paint(x, y, x + random.randrange(2), y, random.choice("x00W")),
            MoveDoor(x, y),
            Wire(box, Rule(trigger, conditions, effects)),
            SetKit(gate, random.choice([LONGEST_KIT, " CH-1-2 ", ""])),
            SetUp(random.randrange(10), random.random() < 0.5),
            Undo(),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_whatever_edits_and_rules_make_of_a_room_is_read_back_the_same(seed):
    random, settings = Random(seed), PlazaSettings(room_side_tiles=7, room_items=80, room_players=4)
    state = furnish({"name": "Den", "door": [0, 0], "plan": "00000\n" * 5}, "den", settings)
    world = bring_to_life(state, random).world
    workshop, made = Workshop(world, state, settings, lambda seat, text: None), 0
    world.enter(1, Gender.MALE, FIGURE)
    for number in range(600):
        try:
            workshop.edit(random.randrange(2), any_edit(random, world))
            made += 1
        except Refusal:
            pass
        workshop.tick(), world.tick(), world.drain()
        if number % 25 == 24:
            again = parse_room(as_toml(blueprint(state)), "den", settings)
            assert (blueprint(again), placed(again)) == (blueprint(state), placed(state))
    assert made > 150
