"""The oldest browsers: the check against MDN's data, and what an older one is told."""

import json
import subprocess

from playwright.sync_api import expect

from bundle import BROWSERS, ROOT
from tests.browser.lobby import Player

STYLES = """
a { user-select: none }
b { -webkit-user-select: none; user-select: none; color: light-dark(#000, #fff) }
p:open { field-sizing: content; width: round(1px, 2px); color: rgb(from red r g b) }
@supports (anchor-name: --a) { i { anchor-name: --a } }
"""
SCRIPT = """
export const dialog = <dialog closedby="any" open />;
export const both = new Set([1]).union(new Set([2]));
export const tried = Promise.try(() => 1);
export const format = new Intl.DurationFormat();
export const idle = requestIdleCallback(() => {});
export const moved = document.body.moveBefore(document.head, null);
document.body.addEventListener("scrollend", () => {});
export const fine = [{ union: 1 }.union, [1].toSorted(), new Intl.Segmenter()];
"""


def test_the_check_names_what_is_too_new_and_nothing_else(tmp_path):
    (tmp_path / "a.css").write_text(STYLES)
    (tmp_path / "a.tsx").write_text(SCRIPT)
    options = {"lib": ["ESNext", "DOM"], "jsx": "preserve"}
    (tmp_path / "tsconfig.json").write_text(json.dumps({"compilerOptions": options}))
    command = ["node", ROOT / "tools/compat", "a.css", "tsconfig.json"]
    check = subprocess.run(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True)

    assert check.returncode == 1
    assert [line.partition(" is not in ")[0] for line in check.stdout.splitlines()] == [
        "a.css: css.properties.user-select",
        "a.css: css.selectors.open",
        "a.css: css.properties.field-sizing",
        "a.css: css.properties.field-sizing.content",
        "a.css: css.types.round",
        "a.css: css.types.color.rgb.relative_syntax",
        "a.tsx:2: html.elements.dialog.closedby",
        "a.tsx:3: javascript.builtins.Set.union",
        "a.tsx:4: javascript.builtins.Promise.try",
        "a.tsx:5: javascript.builtins.Intl.DurationFormat",
        "a.tsx:6: api.Window.requestIdleCallback",
        "a.tsx:7: api.Element.moveBefore",
        "a.tsx:8: api.Element.scrollend_event",
    ]


def test_the_manual_names_the_browsers_that_are_built_for():
    for page in "README.md", "docs/browsers.md":
        assert BROWSERS in (ROOT / page).read_text()


def test_a_browser_that_is_too_old_is_told_so(visit):
    def forget_light_dark(route):
        styles = route.fetch().text().replace("light-dark(", "unheard-of(")
        route.fulfill(body=styles, content_type="text/css")

    page = visit(prepare=lambda page: page.route("**/static/index.css", forget_light_dark))
    sentence = f"This browser is too old for the games here. They need {BROWSERS}, or later."
    expect(page.locator("body")).to_have_text(sentence, use_inner_text=True)


def test_a_click_beside_a_dialog_closes_it_but_a_drag_out_of_it_does_not(visit):
    ada = Player(visit(), "Ada")
    ada.click("Log in")
    ada.dialog.get_by_label("Name").hover()
    ada.page.mouse.down()
    ada.page.mouse.move(5, 5)
    ada.page.mouse.up()
    ada.dialog.click(position={"x": 8, "y": 30})
    expect(ada.dialog).to_be_visible()
    ada.page.mouse.click(5, 5)
    expect(ada.dialog).to_have_count(0)
