// gamed makes messages.js from messages.py, so this module needs no build.
import { decode, encode } from "./messages.js";

const ROWS = 6;
const TEAMS = ["Red", "Blue"];
const MARKS = ["●", "◆"];

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function headline({ phase, turn, winner }, own) {
  if (phase === "waiting") return "Waiting for a rival";
  if (phase === "over") return winner === null ? "A draw" : `${TEAMS[winner]} wins`;
  return turn === own ? "Your turn: make four in a row" : `${TEAMS[turn]} is thinking`;
}

export function mount(element, host) {
  const send = (command) => () => host.send(encode(command));
  const [title, board, clocks] = [make("h2", ""), make("div", "board"), make("p", "clocks")];
  const again = make("button", "primary", "Play again");
  title.setAttribute("aria-live", "polite");
  again.onclick = send({ type: "Again" });
  element.append(make("div", "fourfall", title, board, clocks, again));

  function drawColumn(discs, column) {
    const button = board.children[column] ?? board.appendChild(make("button", "column"));
    const names = discs.map((team) => TEAMS[team]).join(", ");
    button.setAttribute("aria-label", `Column ${column + 1}: ${names || "empty"}`);
    button.onclick = send({ type: "Drop", column });
    while (button.children.length < ROWS) button.append(make("span", ""));
    for (const [row, hole] of [...button.children].entries()) {
      hole.dataset.team = discs[row] ?? "";
      hole.textContent = MARKS[discs[row]] ?? "";
    }
  }

  host.onMessage((payload) => {
    const view = decode(payload);
    const own = view.sides.findIndex((side) => side.seats.includes(host.room.seat));
    const clock = ({ seconds }, team) =>
      make("span", "", `${MARKS[team]} ${TEAMS[team]}${team === own ? " (you)" : ""} ${seconds} s`);
    if (title.textContent !== headline(view, own)) title.textContent = headline(view, own);
    view.board.forEach(drawColumn);
    clocks.replaceChildren(...view.sides.map(clock));
    again.hidden = view.phase !== "over" || own < 0 || host.room.arranged;
    host.offerTeamChat(own < 0 ? null : "everyone");
  });
  return () => element.replaceChildren();
}
