import { watchControls } from "./controls.js";
import { decode, encode } from "./messages.js";

export const themed = true;

const PAGE = `
  <div class="masque">
    <div class="floor"><div></div><div></div></div>
    <section>
      <h2></h2>
      <ul aria-label="Jewels"></ul>
      <p role="status"></p>
      <button type="button" class="primary" hidden>Accuse (Space)</button>
      <button type="button" class="primary" hidden>Play again</button>
    </section>
  </div>`;
const RULES =
  "Tap or use the arrow keys, and steal jewels. Honest guests take none, so accuse whoever does.";
const THEFT = [{ hertz: 1320, toHertz: 1760, seconds: 0.12, volume: 0.3 }];
const CAUGHT = [523, 659, 880].map((hertz, i) => ({ hertz, delay: i * 0.08, seconds: 0.2 }));
const BLUNDER = [{ hertz: 220, toHertz: 130, seconds: 0.4, wave: "triangle" }];

/** The layer's element of that number, moved to a point of the floor. */
function place(layer, number, className, { x, y }) {
  const piece = layer.children[number] ?? layer.appendChild(document.createElement("div"));
  piece.className = className;
  piece.style.translate = `${x / 10}cqw ${y / 10}cqw`;
  return piece;
}

/**
 * @param {HTMLElement} element
 * @param {import("./host.js").Host} host
 */
export function mount(element, host) {
  element.innerHTML = PAGE;
  const floor = element.querySelector(".floor");
  const [jewels, guests] = floor.children;
  const [title, scores, news, accuse, again] = element.querySelector("section").children;
  const send = (command) => host.send(encode(command));
  const ended = new AbortController();
  const walkFrom = host.room.seat ? watchControls(floor, send, ended.signal) : null;
  const names = new Map();
  const nameOf = (seat) => (seat === host.room.seat ? "You" : (names.get(seat) ?? "Someone"));
  let previous = null;

  function headline({ phase, seconds_left, winner, players }) {
    if (phase === "waiting") return "Waiting for another thief";
    if (phase === "countdown") return `The ball begins in ${seconds_left}`;
    if (phase === "playing") return `${seconds_left} s left`;
    if (winner === null) return "A draw";
    const seat = players.find(({ side }) => side === winner)?.seat;
    return seat === host.room.seat ? "You win!" : `${nameOf(seat)} wins`;
  }

  function drawFloor(view, me) {
    for (const [number, point] of view.jewels.entries()) place(jewels, number, "jewel", point);
    for (const [number, point] of view.guests.entries()) {
      const player = view.players.find(({ guest }) => guest === number);
      const guest = place(guests, number, "guest", point);
      guest.style.zIndex = point.y;
      guest.classList.toggle("own", number === me?.guest);
      guest.classList.toggle("ashamed", Boolean(player?.ashamed));
      guest.dataset.side = player?.side ?? "";
      guest.dataset.name = player ? nameOf(player.seat) : "";
    }
  }

  function scoreItem({ seat, side, jewels }) {
    const item = document.createElement("li");
    item.dataset.side = side;
    item.textContent = `${nameOf(seat)}: ${jewels}`;
    return item;
  }

  function show(view) {
    const me = view.players.find(({ seat }) => seat === host.room.seat);
    const over = view.phase === "over";
    const ownGuest = view.guests[me?.guest]; // A spectator has none, nor has one who resigned.
    drawFloor(view, me);
    title.textContent = headline(view);
    scores.replaceChildren(...view.players.map(scoreItem));
    if (view.phase !== previous?.phase) news.textContent = over ? "The masks are off." : RULES;
    accuse.hidden = !ownGuest || over;
    accuse.disabled = view.phase !== "playing" || Boolean(me?.ashamed);
    again.hidden = !me || !over || host.room.arranged;
    // So that a late tap on Accuse cannot start the next match.
    if (over && previous?.phase === "playing")
      again.animate({ visibility: ["hidden", "hidden"] }, 1500);
    if (previous?.jewels.some(({ x }, number) => x !== view.jewels[number].x)) host.play(THEFT);
    if (ownGuest && view.phase === "playing") walkFrom(ownGuest);
    previous = view;
  }

  function announce({ by, caught }) {
    const whom = caught === host.room.seat ? "you! You have a new disguise" : nameOf(caught);
    news.textContent = `${nameOf(by)} ${caught ? `caught ${whom}` : "accused an honest guest"}.`;
    host.play(caught ? CAUGHT : BLUNDER);
  }

  accuse.onclick = () => send({ type: "Accuse" });
  again.onclick = () => send({ type: "Again" });
  host.onCore((event) => {
    if (event.type === "Roster")
      for (const { seat, name } of event.occupants) names.set(seat, name);
  });
  host.onMessage((payload) => {
    const event = decode(payload);
    if (event?.type === "View") show(event);
    if (event?.type === "Accused") announce(event);
  });
  return () => {
    ended.abort();
    element.replaceChildren();
  };
}
