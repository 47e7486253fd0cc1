import pytest

from gamed.games.plaza.roomfile import BUILT_IN, read_room
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import KINDS
from gamed.games.plaza.settings import PlazaSettings
from protocols.refusal import Refusal
from tests.rig import Rig

CLEAN = """\
name = "Den"
door = [0, 0]
plan = '''
000x
001a
'''
items = [{ kind = "football", at = [1, 0] }, { kind = "platform", at = [0, 0], to = [1, 1] }]
"""


@pytest.fixture
def read(tmp_path):
    def read(text, **limits):
        (tmp_path / "den.toml").write_bytes(text.encode())
        return read_room(tmp_path / "den.toml", PlazaSettings(**limits))

    return read


def test_a_rectangle_is_filled_and_a_ball_lies_on_top(read):
    items = read(CLEAN).world.items.values()
    assert [(item.kind, item.z) for item in items] == [("football", 2)] + [("platform", 0)] * 4


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n\n  "),
        CLEAN.upper().replace("DEN", "Den"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, saved):
    assert read(saved) == read(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('name = "Den"', "", "name: missing"),
        ("door", "dor", "dor: no such key"),
        ("door = [0, 0]", "door = [3, 0]", "door: nobody can stand at [3, 0]"),
        ("001a", "001", "plan: the row at y = 1 has 3 tiles, not 4"),
        ("001a", "001z", "plan: 'z' at [3, 1] is not x, 0-9 or a-w"),
        ("001a", "0 1a", "plan: a row has a space in it"),
        ("000x\n001a", "", "plan: it has no tiles"),
        ('"football"', '"futbol"', "items[1].kind: there is no kind of furniture called 'futbol'"),
        ("at = [1, 0]", "at = [3, 0]", "items[1] (football): there is no floor at [3, 0]"),
        ("at = [1, 0]", "at = [1, 0], rotation = 1", "items[1].rotation: should be 0, 2, 4 or 6"),
        ("at = [1, 0]", "at = [1, 0], state = 1", "items[1] (football): its `state` is 0 at most"),
        ('"platform"', '"plant"', "items[2] (plant): that would block the door"),
        ('"platform"', '"football_gate"', "a football_gate needs `kit`"),
        ('"platform"', '"football_gate", kit = "red"', "items[2].kit: 'red' is not type-model"),
        ('"platform"', '"football_goal_red"', "items of 3 x 1 do not fill"),
        ("to = [1, 1]", "to = [999999999, 999999999]", "there is no floor at [3, 0]"),
        ("items = [", "items = [[", "Unclosed array"),
    ],
)
def test_a_faulty_file_is_refused_with_its_name_and_the_cause(read, old, new, cause):
    with pytest.raises(Refusal) as refused:
        read(CLEAN.replace(old, new))
    assert "den.toml: " in refused.value.detail
    assert cause in refused.value.detail


@pytest.mark.parametrize(("limit", "needed"), [("room_side_tiles", 4), ("room_items", 5)])
def test_a_room_past_a_limit_is_refused_by_its_name(read, limit, needed):
    assert read(CLEAN, **{limit: needed})
    with pytest.raises(Refusal, match=limit):
        read(CLEAN, **{limit: needed - 1})


def test_an_operators_file_is_a_standing_room(tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/Den.TOML").write_text(CLEAN)
    assert Rig(tmp_path).standing("den").logic.name == "Den"


@pytest.mark.parametrize("name", ["stadium", "tag", "banzai", "freeze"])
def test_every_tile_of_play_in_a_built_in_room_can_be_walked_to(name):
    state = read_room(BUILT_IN / f"{name}.toml", PlazaSettings()).world
    floor = Floor(state.plan, state.items.values())
    tiles = {t for i in state.items.values() if KINDS[i.kind].walkable for t in i.tiles}
    for tile in filter(floor.walkable, tiles):
        assert floor.terrain.path(state.door, 0, tile, set()) is not None


@pytest.mark.parametrize("line", ["seconds = N", 'items = [{ kind = "rug", at = [N, 0] }]'])
def test_a_number_too_long_to_print_is_refused(read, line):
    with pytest.raises(Refusal, match="digits"):
        read(f'name = "Den"\nplan = "0"\ndoor = [0, 0]\n{line.replace("N", "0x" + "f" * 5000)}')
