"""Small puzzles, and the means to play them on Fencing's page."""

import itertools

from playwright.sync_api import expect

from protocols.messages import AskPing
from protocols.vocabulary import encode
from tests.browser.test_shell import button, enter

VISITORS = itertools.count(1)
HOSTILE = "<img src=x onerror=alert(1)> <script>alert(2)</script>"

# Blue starts with the lower left half, and Red with the upper right.
PUZZLE = f"""Title: <b>Practice</b>


###FILM
##ROMEO
#FORMAL
MET#USE
INTENT#
SCENE##
SEND###


A1. Movie ~ FILM
A5. Juliet's love ~ ROMEO
A6. Black-tie ~ FORMAL
A7. Ran into ~ MET
A8. Employ ~ USE
A9. Purpose ~ INTENT
A11. Part of {{/Hamlet/}} ~ SCENE
A12. {HOSTILE} ~ SEND

D1. In favour of ~ FOR
D2. Resistant ~ IMMUNE
D3. Smallest ~ LEAST
D4. Burrower ~ MOLE
D5. Spoiled ~ ROTTEN
D6. Duel ~ FENCE
D7. Fail to hit ~ MISS
D10. Finish ~ END
"""

GREEK = """Title: Greek
Rebus: 1=7UP


ΦΩΣ
1#Δ
水ΑΣ


A1. Light ~ ΦΩΣ
A3. Last row ~ 水ΑΣ

D1. First column ~ Φ7UP水
D2. Last column ~ ΣΔΣ
"""


def open_grid(side):
    rows = ["A" * side] * side
    across = [f"A{n}. Row ~ {rows[0]}" for n in [1, *range(side + 1, 2 * side)]]
    down = [f"D{n}. Column ~ {rows[0]}" for n in range(1, side + 1)]
    return "\n".join(["Title: Large", "", "", *rows, "", "", *across, "", *down, ""])


class Line:
    """Stands between a page and the daemon, to hold up, lose or add to what the page sends."""

    held = None
    connections = 0

    def attach(self, page):
        page.route_web_socket("**/ws", self._connect)

    def send(self, command):
        self._server.send(encode(command))

    def hold(self):
        self.held = []

    def release(self):
        held, self.held = self.held, None
        for payload in held:
            self._server.send(payload)

    def _connect(self, browser):
        self.held, self._server = None, browser.connect_to_server()
        self.connections += 1
        browser.on_message(self._forward)

    def _forward(self, payload):
        passes = self.held is None or payload == encode(AskPing())
        (self._server.send if passes else self.held.append)(payload)


class Solver:
    """Someone at the page. A place is `(x, y)`."""

    def __init__(self, page, name=""):
        self.name = name or f"Solver {next(VISITORS)}"
        self.page = enter(page, self.name)
        self.clue = page.get_by_role("region", name="Current clue")
        self.hint = page.locator(".fencing-hint")
        self.result = page.get_by_role("dialog", name="Result")
        expect(page.locator(".fencing-root")).to_be_visible()

    def upload(self, text, name="puzzle.xd"):
        with self.page.expect_file_chooser() as choosing:
            button(self.page, "Upload a puzzle").click()
        choosing.value.set_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    def start(self, text=PUZZLE):
        self.upload(text)
        title = text.partition("\n")[0].removeprefix("Title: ")
        expect(self.page.get_by_role("region", name="Puzzle")).to_contain_text(title)
        button(self.page, "Start").click()
        expect(self.page.locator(".fencing-cursor")).to_be_visible()
        return self

    def square(self, x, y):
        return self.page.locator(f'[data-square="{y * 7 + x}"]')

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def pick(self, clue):
        self.page.locator(".fencing-clues").get_by_role("button", name=clue).click()

    def pick_on_phone(self, clue):
        button(self.page, "Clues").tap()
        self.pick(clue)

    def answer(self, clue, text):
        self.pick(clue)
        self.page.keyboard.type(text)

    def is_at(self, x, y, clue):
        expect(self.page.locator(".fencing-cursor")).to_have_attribute("data-at", str(y * 7 + x))
        expect(self.clue).to_contain_text(clue)

    def sees(self, kind, text):
        """`text` is all the letters of that kind, in the grid's order."""
        expect(self.page.locator(f".fencing-square .{kind}")).to_have_text(list(text))

    def has_scored(self, squares, misses):
        row = self.page.locator(".fencing-roster tr").filter(has_text=self.name)
        expect(row.locator("td")).to_have_text([str(squares), str(misses)])
