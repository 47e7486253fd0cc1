// gamed makes messages.js from messages.py, so this module needs no build.
import { decode, encode } from "./messages.js";

/** It suits the light theme as well as the dark one. */
export const themed = true;

const TEAMS = ["Crosses", "Noughts"];
const PAGE = `
  <div class="turngame-game">
    <div class="board">${'<button type="button"><i></i></button>'.repeat(9)}</div>
    <section>
      <h2 aria-live="polite"></h2>
      <ul></ul>
      <p></p>
      <button type="button" class="primary" hidden>Play again</button>
    </section>
  </div>`;

function headline({ phase, turn, winner }, own) {
  if (phase === "waiting") return "Waiting for a rival";
  if (phase === "playing") return turn === own ? "Your turn" : `${TEAMS[turn]} to play`;
  if (winner === null) return "A draw";
  return winner === own ? "You win!" : `${TEAMS[winner]} win`;
}

/**
 * Fills `element` with the game, and returns what undoes that.
 * @param {HTMLElement} element
 * @param {import("./host.js").Host} host
 */
export function mount(element, host) {
  element.innerHTML = PAGE;
  const [title, players, clock, again] = element.querySelector("section").children;
  const squares = element.querySelectorAll(".board button");
  const send = (command) => host.send(encode(command));
  let occupants = [];

  function playerItem(seat, side) {
    const name = occupants.find((one) => one.seat === seat)?.name ?? "Nobody";
    const item = document.createElement("li");
    item.dataset.side = side;
    // A name must go in as text, and never as HTML.
    item.append(document.createElement("i"), seat === host.room.seat ? "You" : name);
    return item;
  }

  function draw(view) {
    const own = view.seats.indexOf(host.room.seat); // -1 for a spectator.
    const text = headline(view, own);
    if (title.textContent !== text) title.textContent = text;
    players.replaceChildren(...view.seats.map(playerItem));
    clock.textContent = `Make three in a row. ${view.seconds_left} s left.`;
    clock.hidden = view.phase !== "playing";
    again.hidden = view.phase !== "over" || own < 0 || host.room.arranged;
    for (const [square, side] of view.board.entries()) {
      squares[square].dataset.side = side ?? "";
      squares[square].ariaLabel = `Square ${square + 1}: ${TEAMS[side] ?? "free"}`;
      squares[square].classList.toggle("in-line", view.line.includes(square));
    }
  }

  for (const [square, button] of squares.entries()) {
    button.onclick = () => send({ type: "Mark", square });
  }
  again.onclick = () => send({ type: "Again" });
  host.onCore((event) => {
    if (event.type === "Roster") occupants = event.occupants;
  });
  host.onMessage((payload) => {
    const event = decode(payload);
    if (event?.type === "View") draw(event);
  });
  return () => element.replaceChildren();
}
