"""Rooms' themes and walls, in Chromium against a real daemon."""

import json
import subprocess
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.test_endgame import ESBUILD
from tests.browser.test_plaza_building import Builder

# Midway up the wall behind a tile, where a park has only its dark sky.
WALL_IS_BRIGHT = """(wanted) => {
  const canvas = document.querySelector('.plaza-canvas'), { plaza } = canvas;
  const foot = plaza.pointOf(4, 0), zoom = (plaza.pointOf(5, 0).x - foot.x) / 32;
  const { left, top } = canvas.getBoundingClientRect();
  const spot = [foot.x - left + 8 * zoom, foot.y - top - 45 * zoom, 1, 1];
  return canvas.getContext('2d').getImageData(...spot).data[1] > 130 === wanted;
}"""


def test_a_theme_that_a_builder_chooses_is_drawn_at_once_and_after_a_reload(visit):
    ada = Builder(visit())
    page = ada.page
    ada.press("Room")
    page.wait_for_function(WALL_IS_BRIGHT, arg=False)
    ada.press("Space")
    expect(page.get_by_role("button", name="Space")).to_have_attribute("aria-pressed", "true")
    page.wait_for_function(WALL_IS_BRIGHT, arg=True)
    page.reload()
    ada.wait_for_room()
    page.wait_for_function(WALL_IS_BRIGHT, arg=True)


def test_walls_follow_the_plan_and_hide_no_floor():
    source = Path(__file__).with_name("plaza_walls.ts")
    script = subprocess.run([ESBUILD, source, "--bundle"], check=True, stdout=subprocess.PIPE)
    run = subprocess.run(["node"], input=script.stdout, check=True, stdout=subprocess.PIPE)
    found = json.loads(run.stdout)
    assert set(found["porch"]) == {
        "left wall of 1 at 1,0",
        "left doorway of 2 at 1,1",
        "left wall of 1 at 1,3",
        "right wall of 2 at 1,0",
        "right wall of 1 at 3,0",
    }
    assert set(found["notches"]) == {
        "left wall of 1 at 2,0",
        "left wall of 1 at 0,1",
        "right wall of 2 at 0,1",
        "right wall of 2 at 2,0",
    }
    assert found["walls"] > 1000
    assert found["hiding"] == 0
