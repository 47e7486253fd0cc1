"""A room's theme: in files, as a builder chooses it, and in all that is kept of a room."""

from dataclasses import replace
from itertools import takewhile

import pytest

from gamed.games.plaza.blueprint import as_toml
from gamed.games.plaza.habbo.sprites import sprites
from gamed.games.plaza.mirror import Mirror
from gamed.games.plaza.room_messages import ChooseTheme, Theme
from gamed.games.plaza.roomfile import layouts, parse_room, read_room
from gamed.games.plaza.rules.floor import Floor
from gamed.games.plaza.rules.furniture import KINDS
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.games.plaza.rules.themes import THEMES
from gamed.games.plaza.settings import PlazaSettings
from gamed.state import loaded
from protocols.refusal import Refusal
from tests.gamed.games.plaza.test_workshop import build


def read(line):
    file = f'name = "Den"\nplan = "0"\ndoor = [0, 0]\n{line}'
    return parse_room(file.encode(), "den.toml", PlazaSettings())


@pytest.mark.parametrize(
    ("line", "theme"), [("", "park"), ('theme = " Beach"', "beach"), ('theme = "CAFÉ"', "cafe")]
)
def test_a_file_names_its_theme_in_any_case_or_is_a_park(line, theme):
    assert read(line).theme == theme


def test_an_unknown_theme_is_refused_with_those_that_there_are():
    with pytest.raises(Refusal, match=r"den\.toml.*theme.*'jungle'; try park, arena"):
        read('theme = "jungle"')


def test_a_builders_choice_is_seen_at_once_and_by_those_who_come_later(rig):
    ada, room = build(rig)
    bo, watcher = rig.guest("Bo", room), rig.guest("Cy", room, spectate=True)
    assert (bo.do(ChooseTheme("club")), ada.do(ChooseTheme("?"))) == ("no_rights", "bad_value")
    assert ada.do(ChooseTheme("Space")) == ""
    assert bo.all(Theme) == watcher.all(Theme) == [Theme("park"), Theme("space")]
    assert rig.guest("Di", room).all(Theme) == [Theme("space")]


def test_it_is_kept_in_an_export_and_over_a_restart(rig):
    ada, room = build(rig)
    ada.do(ChooseTheme("winter"))
    assert parse_room(as_toml(room.logic.blueprint()), "", PlazaSettings()).theme == "winter"
    assert rig.restarted().log_in(ada).last(Theme) == Theme("winter")


def test_a_checkpoint_from_before_themes_is_a_park(rig):
    dump = rig.standing("freeze").logic.dump()
    assert dump.pop("theme") == "winter"
    assert loaded(PlazaState, dump).theme == "park"


def test_each_theme_has_a_layout_and_each_seat_in_them_can_be_come_up_to(tmp_path):
    rooms = [read_room(path, PlazaSettings()) for path in layouts(tmp_path).values()]
    assert {room.theme for room in rooms} == set(THEMES)
    for world in (room.world for room in rooms if room.theme != "arena"):
        floor = Floor(world.plan, world.items.values())
        for seat in (item for item in world.items.values() if item.traits.seat):
            beside = filter(floor.walkable, seat.tile.around(1))
            assert any(floor.terrain.path(world.door, 0, tile, set()) for tile in beside), seat


@pytest.mark.parametrize("name", ["stadium", "tag", "banzai", "freeze", "race"])
def test_the_first_rooms_have_only_furniture_that_the_first_terminal_client_knows(tmp_path, name):
    known = list(takewhile(lambda kind: kind != "chair", KINDS))
    room = read_room(layouts(tmp_path)[name], PlazaSettings())
    assert {item.kind for item in room.world.items.values()} <= set(known)


def test_a_client_makes_do_with_furniture_from_a_later_server(rig):
    scene = rig.standing("cafe").logic.view(None)
    later = replace(scene, kinds=[replace(kind, name=f"new_{kind.name}") for kind in scene.kinds])
    known, guessed = Mirror(scene).floor, Mirror(later).floor
    for tile in (Tile(item.x, item.y) for item in scene.items):
        assert guessed.walkable(tile) == known.walkable(tile)


def test_a_habbo_client_is_shown_all_that_is_in_the_way():
    assert {name for name, kind in KINDS.items() if not kind.walkable} <= sprites({}).keys()


def test_a_restored_standing_room_has_the_theme_that_its_file_has_now(rig):
    room = rig.standing("freeze")
    rig.guest("Ada", room)
    theme, room.logic._state.theme = room.logic._state.theme, "park"
    rig.advance(1)
    room = rig.restarted().standing("freeze")
    assert (len(room.people), room.logic._state.theme) == (1, theme)
