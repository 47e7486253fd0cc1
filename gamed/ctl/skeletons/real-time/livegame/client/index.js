// gamed makes messages.js from messages.py, so this module needs no build.
import { decode, encode } from "./messages.js";

/** It suits the light theme as well as the dark one. */
export const themed = true;

const SIZE = 17; // As in rules.py and index.css.
const TEAMS = ["Red", "Blue"];
const [UP, RIGHT, DOWN, LEFT] = [0, 1, 2, 3];
const KEYS = { ArrowUp: UP, ArrowRight: RIGHT, ArrowDown: DOWN, ArrowLeft: LEFT };
const PAGE = `
  <div class="livegame-game">
    <div class="board">
      <div class="coins"></div>
      <div class="runners"></div>
    </div>
    <section>
      <h2></h2>
      <ul></ul>
      <p>Collect coins. Steer with the arrow keys, or tap where to go.</p>
      <button type="button" class="primary" hidden>Play again</button>
    </section>
  </div>`;

function headline({ phase, seconds_left, winner }, me) {
  if (phase === "waiting") return "Waiting for a rival";
  if (phase === "countdown") return `Get ready: ${seconds_left}`;
  if (phase === "playing") return `${seconds_left} s left`;
  if (winner === null) return "A draw";
  return winner === me?.side ? "You win!" : `${TEAMS[winner]} wins`;
}

/**
 * Fills `element` with the game, and returns what undoes that.
 * @param {HTMLElement} element
 * @param {import("./host.js").Host} host
 */
export function mount(element, host) {
  element.innerHTML = PAGE;
  const board = element.querySelector(".board");
  const [title, scores, hint, again] = element.querySelector("section").children;
  const send = (command) => host.send(encode(command));
  let occupants = [];
  let me; // This player in the latest view. A spectator has none.
  let goal; // The square that was last pointed at, until it is reached.

  /** It reuses the layer's elements, so that the style sheet can make them glide. */
  function drawLayer(name, pieces) {
    const layer = board.querySelector(`.${name}`);
    while (layer.children.length > pieces.length) layer.lastChild.remove();
    for (const [index, { x, y, side }] of pieces.entries()) {
      const piece = layer.children[index] ?? layer.appendChild(document.createElement("i"));
      piece.style.translate = `${x * 100}% ${y * 100}%`;
      piece.dataset.side = side ?? "";
      piece.classList.toggle("own", side === me?.side);
    }
  }

  function scoreItem({ seat, side, score }) {
    const name = seat === me?.seat ? "You" : occupants.find((one) => one.seat === seat)?.name;
    const item = document.createElement("li");
    item.dataset.side = side;
    // A name must go in as text, and never as HTML.
    item.append(document.createElement("i"), `${name ?? TEAMS[side]}: ${score}`);
    return item;
  }

  function draw(view) {
    const runners = view.players.map(({ at, side }) => ({ ...at, side }));
    drawLayer("coins", view.coins);
    drawLayer("runners", runners);
    title.textContent = headline(view, me);
    scores.replaceChildren(...view.players.map(scoreItem));
    hint.hidden = view.phase === "over" || !me;
    again.hidden = view.phase !== "over" || !me || host.room.arranged;
  }

  /** It is called once a tick. Sending at each move of the pointer would pass the server's rate. */
  function steerToGoal() {
    const [dx, dy] = [goal.x - me.at.x, goal.y - me.at.y];
    const [across, along] = [dx > 0 ? RIGHT : LEFT, dy > 0 ? DOWN : UP];
    if (dx || dy) send({ type: "Steer", direction: Math.abs(dx) > Math.abs(dy) ? across : along });
    else goal = undefined;
  }

  function point({ buttons, clientX, clientY }) {
    const { left, top, width } = board.getBoundingClientRect();
    const square = (pixels) => Math.floor((pixels / width) * SIZE);
    if (buttons) goal = { x: square(clientX - left), y: square(clientY - top) };
  }

  function press(event) {
    if (!me || !(event.key in KEYS) || event.repeat) return;
    event.preventDefault();
    goal = undefined;
    send({ type: "Steer", direction: KEYS[event.key] });
  }

  board.onpointerdown = board.onpointermove = point;
  again.onclick = () => send({ type: "Again" });
  addEventListener("keydown", press);
  host.onCore((event) => {
    if (event.type === "Roster") occupants = event.occupants;
  });
  host.onMessage((payload) => {
    const event = decode(payload);
    if (event?.type !== "View") return;
    me = event.players.find(({ seat }) => seat === host.room.seat);
    if (event.phase === "over") goal = undefined;
    if (me && goal) steerToGoal();
    draw(event);
  });
  return () => {
    removeEventListener("keydown", press);
    element.replaceChildren();
  };
}
