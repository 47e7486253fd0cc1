"""
Two ways to hold Endgame, with one interface.

Make one before its page loads, as `visit`'s `prepare`, and give `Thumbs` a phone. Angles are in
radians, and a turn falls short near a rival: look again until the aim is right. `walk` goes on
until it is called with no direction.
"""

from math import hypot

from playwright.sync_api import expect

# WebGL is drawn in software, which takes a core. Shaders are still compiled, and markers placed.
NO_PICTURE = """
for (const call of ["clear", "drawArrays", "drawElements", "drawElementsInstanced"]) {
  WebGL2RenderingContext.prototype[call] = () => {};
}
"""


def _button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def _middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Thumbs:
    """Real touches, several at once."""

    phone = True
    RADIANS_A_PIXEL = 0.006
    STROKE_PIXELS = 70
    LEFT, RIGHT = 0, 1

    def __init__(self, page):
        self.page = page
        self._devtools = page.context.new_cdp_session(page)
        self._down = {}

    def confirm(self, name):
        _button(self.page, name).tap()

    def look(self, right, up):
        across, down = right / self.RADIANS_A_PIXEL, -up / self.RADIANS_A_PIXEL
        strokes = int(hypot(across, down) / self.STROKE_PIXELS) + 1
        x, y = self._place(0.72, 0.36)
        for _ in range(strokes):
            self.put(self.RIGHT, x, y)
            self.put(self.RIGHT, x + across / strokes, y + down / strokes)
            self.lift(self.RIGHT)

    def walk(self, right=0, ahead=0):
        self.lift(self.LEFT)
        if right or ahead:
            x, y = self._place(0.2, 0.75)
            self.put(self.LEFT, x, y)
            self.put(self.LEFT, x + 40 * right, y - 40 * ahead)

    def shoot(self):
        self._tap("shoot")

    def boost(self):
        self._tap("boost")

    def faster(self):
        self._tap("speed")

    def middle_of(self, job):
        return _middle(self.page.locator(f"[data-job={job}]").bounding_box())

    def put(self, thumb, x, y):
        """Puts a thumb down there, or slides it there."""
        kind = "touchMove" if thumb in self._down else "touchStart"
        self._down[thumb] = {"id": thumb, "x": x, "y": y}
        self._send(kind, list(self._down.values()))

    def lift(self, thumb):
        if point := self._down.pop(thumb, None):
            self._send("touchEnd", [point])

    def _tap(self, job):
        """The end of a match takes the buttons away, at any moment."""
        found = self.page.wait_for_selector(f"[data-job={job}], [aria-label=Result]")
        if found.get_attribute("data-job") and (box := found.bounding_box()):
            self.put(self.RIGHT, *_middle(box))
            self.lift(self.RIGHT)

    def _place(self, across, down):
        box = self.page.locator(".endgame-picture").bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def _send(self, kind, points):
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


# `step` is run as the page polls, so that a slow page misses no press and overshoots no turn.
_GAMEPAD = """
const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
const pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], buttons, plugged: true };
let [polledAt, step] = [performance.now(), null];
const whilePolled = (each) => new Promise((done) => {
  step = (seconds) => each(seconds) || ((step = null), done());
});
navigator.getGamepads = () => {
  const now = performance.now();
  step?.(Math.min((now - polledAt) / 1000, 0.25));
  polledAt = now;
  return [pad.plugged ? pad : null];
};
window.pad = Object.assign(pad, {
  press: (button) => whilePolled(() => (buttons[button].value ^= 1)),
  turn(right, up) {
    const whole = Math.hypot(right, up / 0.75);
    let left = whole;
    return whilePolled((seconds) => {
      const speed = left > 1e-4 ? Math.min(left / seconds, 2.5) : 0;
      const tilt = speed && (0.15 + 0.85 * Math.sqrt(speed / 3)) / whole;
      [pad.axes[2], pad.axes[3]] = [tilt * right, (-tilt * up) / 0.75];
      left -= speed * seconds;
      return speed;
    });
  },
});
"""

_FROM_THE_FOCUS = """button => {
  const [a, b] = [document.activeElement, button].map((one) => one.getBoundingClientRect());
  return [b.x - a.x + (b.width - a.width) / 2, b.y - a.y + (b.height - a.height) / 2];
}"""


class Gamepad:
    """A simulated one, of the standard layout."""

    phone = False
    A, B, RB, LT, RT, START, UP, DOWN, LEFT, RIGHT = 0, 1, 5, 6, 7, 9, 12, 13, 14, 15

    def __init__(self, page):
        self.page = page
        page.add_init_script(f"{{{_GAMEPAD}}}")

    def confirm(self, name):
        """Goes to the button by the cross, and presses A."""
        button = _button(self.page, name)
        expect(button).to_have_css("pointer-events", "auto")
        for _ in range(12):
            if button.evaluate("button => button === document.activeElement"):
                return self.press(self.A)
            across, down = button.evaluate(_FROM_THE_FOCUS)
            if abs(down) > 10:
                self.press(self.DOWN if down > 0 else self.UP)
            else:
                self.press(self.RIGHT if across > 0 else self.LEFT)
        raise AssertionError(f"The cross does not reach {name}.")

    def look(self, right, up):
        self.page.evaluate("turn => pad.turn(...turn)", [right, up])

    def walk(self, right=0, ahead=0):
        self.page.evaluate("tilt => { pad.axes.splice(0, 2, ...tilt) }", [right, -ahead])

    def shoot(self):
        self.press(self.RT)

    def boost(self):
        self.press(self.LT)

    def faster(self):
        self.press(self.RB)

    def press(self, button):
        self.page.evaluate("button => pad.press(button)", button)
