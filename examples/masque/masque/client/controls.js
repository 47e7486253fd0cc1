/** Turns keys and the pointer into `Walk` and `Accuse`. */

const WAYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "up",
  ArrowDown: "down",
  KeyA: "left",
  KeyD: "right",
  KeyW: "up",
  KeyS: "down",
};
const CLOSE_ENOUGH = 22; // Of the floor's 1000. Less, and a late frame would carry a thief past it.

/** Gives a function to call at each frame, with where the player's thief now stands. */
export function watchControls(floor, send, signal) {
  const held = new Set();
  let goal = null;

  function press(event) {
    if (event.ctrlKey || event.metaKey || event.target.closest("dialog")) return;
    if (event.code in WAYS) {
      held.add(WAYS[event.code]);
      goal = null;
    } else if (event.code === "Space" && !event.target.closest("button") && !event.repeat) {
      send({ type: "Accuse" });
    }
  }

  function point({ buttons, clientX, clientY }) {
    const { left, top, width } = floor.getBoundingClientRect();
    const scale = 1000 / width;
    if (buttons) goal = { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  addEventListener("keydown", press, { signal });
  addEventListener("keyup", ({ code }) => held.delete(WAYS[code]), { signal });
  addEventListener("blur", () => held.clear(), { signal });
  floor.onpointerdown = floor.onpointermove = point;

  return (here) => {
    const [dx, dy] = goal ? [goal.x - here.x, goal.y - here.y] : [0, 0];
    if (Math.max(Math.abs(dx), Math.abs(dy)) <= CLOSE_ENOUGH) goal = null;
    send({
      type: "Walk",
      left: held.has("left") || dx < -CLOSE_ENOUGH,
      right: held.has("right") || dx > CLOSE_ENOUGH,
      up: held.has("up") || dy < -CLOSE_ENOUGH,
      down: held.has("down") || dy > CLOSE_ENOUGH,
    });
  };
}
