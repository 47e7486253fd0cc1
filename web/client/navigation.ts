/**
 * Keeps the URL and the server agreed on where the player is. The player steers by changing the
 * URL, one request at a time; at all other times the URL follows the server.
 */

import { batch, effect, signal } from "@preact/signals";
import { concernsAccount } from "./account";
import { type Address, addressOf, currentAddress, pathOf } from "./address";
import { concernsDeed } from "./built";
import { listen, online, send } from "./connection";
import { loadGame } from "./game-link";
import { endsLogin, phase } from "./login";
import { type Command, commands, type Entered, type Refused } from "./messages.gen";
import { notify } from "./notices";
import { concernsChatOrReport } from "./reports";
import { chime } from "./sound";
import { afterWarning, atStake } from "./stakes";
import {
  currentTournament,
  shownTournament,
  type TournamentAddress,
  tournamentOf,
} from "./tournament/address";
import { concernsTournament } from "./tournament/requests";
import { Visit } from "./visit";

type Order = Extract<Command, { type: "Open" | "Build" }>;

/** Whether a held seat's match is rated comes just after the seat itself. */
const STAKES_MS = 300;

export const address = signal(currentAddress());
/** The room on show. It stays there while the connection is down. */
export const visit = signal<Visit | null>(null);
/** The request whose answer is awaited. */
export const awaited = signal<Command["type"] | null>(null);
/** The order that waits for its game to load. Any other move takes it back. */
export const heldOrder = signal<Order | null>(null);
export const openingProblem = signal("");

/** Where the server has the player. */
let entered: Entered | null = null;
/** Whether the URL holds a wish that the server has not been told. */
let steered = address.value !== null || shownTournament.value !== null;
/** Whether that wish is the link that opened the page, before any held seat was known of. */
let unwarned = steered;

export function go(to: Address | null): void {
  afterWarning(() => {
    record(to);
    steer();
  });
}

/** To a tournament's page, or with null to the lobby. */
export function goToPage(to: TournamentAddress | null): void {
  afterWarning(() => {
    const inRoom = address.value !== null;
    const there = !inRoom && to?.id === shownTournament.value?.id;
    batch(() => {
      shownTournament.value = to;
      address.value = null;
    });
    history[there ? "replaceState" : "pushState"](null, "", pathOf(null));
    scrollTo(0, 0);
    if (inRoom) steer();
  });
}

/** The game loads first, since bots would not wait for a slow link. */
export function openRoom(order: Order): void {
  openingProblem.value = "";
  afterWarning(async () => {
    heldOrder.value = order;
    await loadGame(order.game).catch(console.error);
    if (heldOrder.value === order) ask(order);
  });
}

export function forgetOrder(): void {
  heldOrder.value = null;
  openingProblem.value = "";
}

export function isOrdering(): boolean {
  return heldOrder.value !== null || isOpening();
}

function isOpening(): boolean {
  return awaited.value === "Open" || awaited.value === "Build";
}

/** Only a move from the lobby to a room or back is a step for the back button. */
function record(to: Address | null): void {
  const step = (to === null) !== (address.value === null);
  show(to);
  history[step ? "pushState" : "replaceState"](null, "", pathOf(to));
}

/** A tournament's room lets out onto its page, and any other into the lobby. */
function show(to: Address | null): void {
  batch(() => {
    if (to) shownTournament.value = null;
    else if (address.value) shownTournament.value = tournamentOf(address.value.room);
    address.value = to;
  });
}

function steer(): void {
  steered = true;
  if (!online.value) visit.value = address.value && visit.value;
  else if (!awaited.value) settle();
}

function ask(command: Command): void {
  heldOrder.value = null;
  awaited.value = command.type;
  send(command);
}

function isAgreed(): boolean {
  const actual = entered && addressOf(entered);
  return address.value?.room === actual?.room && address.value?.spectate === actual?.spectate;
}

function settle(): void {
  unwarned = false;
  const wish = address.value;
  const actual = entered && addressOf(entered);
  awaited.value = null;
  if (steered && !isAgreed()) {
    ask(wish ? { type: "Join", ...wish } : { type: "Leave" });
  } else {
    show(actual);
    history.replaceState(null, "", pathOf(actual));
    if (!actual) visit.value = null;
  }
  steered = false;
}

function enter(room: Entered): void {
  const restored = room.room === entered?.room && room.seat === entered.seat;
  entered = room;
  // Another node has brought the room back, which answers no request.
  if (restored && visit.value) {
    visit.value.reenter(room);
    return;
  }
  heldOrder.value = null;
  const summoned = awaited.value === null;
  if (summoned) chime();
  if (summoned || isOpening()) record(addressOf(room));
  if (visit.value?.room.room === room.room) visit.value.reenter(room);
  else visit.value = new Visit(room);
  if (unwarned && room.seat && !isAgreed()) setTimeout(followLink, STAKES_MS);
  else settle();
}

/** The link that opened the page leads away from a held seat. */
function followLink(): void {
  if (!unwarned || !entered || !online.value) return;
  if (atStake.value && address.value) stay(entered);
  else if (atStake.value) steered = false; // A tournament's page can wait for the match.
  settle();
}

/** Takes the URL back to the match, and asks before going where it pointed. */
function stay(room: Entered): void {
  const wish = address.value;
  const page = shownTournament.value;
  record(addressOf(room));
  if (wish) go(wish);
  else goToPage(page);
}

function refused(refusal: Refused): void {
  const request = awaited.value;
  const answered = request !== null && refusal.command === commands[request].id;
  const inForm = [concernsAccount, concernsDeed, concernsChatOrReport, concernsTournament].some(
    (concerns) => concerns(refusal),
  );
  if (answered && isOpening()) openingProblem.value = refusal.detail;
  else if (!inForm && !visit.value?.hear(refusal)) notify(refusal.detail);
  // The link of a match that is under way still lets a friend watch it, on any device.
  if (answered && ["reserved", "device"].includes(refusal.reason) && address.value) {
    go({ ...address.value, spectate: true });
  }
  if (answered) settle();
}

listen((happening) => {
  switch (happening.type) {
    case "Welcome":
      entered = null;
      steered ||= address.value !== null || awaited.value === "Leave";
      // A held seat is announced as if it had been asked for.
      if (happening.room) awaited.value = "Join";
      else settle();
      break;
    case "Entered":
      enter(happening);
      visit.value?.hear(happening);
      break;
    case "Deed":
      entered &&= { ...entered, key: happening.key };
      visit.value?.hear(happening);
      if (!awaited.value) settle();
      break;
    case "Left":
      entered = visit.value = null;
      if (happening.reason !== "left") notify(happening.detail);
      settle();
      break;
    case "Goodbye":
      if (endsLogin(happening) || phase.value === "removed") record(null);
      break;
    case "Refused":
      refused(happening);
      break;
    case "Game":
      visit.value?.link.value.deliver(happening.payload);
      break;
    case "Opened":
      break;
    default:
      visit.value?.hear(happening);
  }
});

addEventListener("popstate", () => {
  shownTournament.value = currentTournament();
  address.value = currentAddress();
  if (atStake.value && entered) stay(entered);
  else steer();
});

effect(() => {
  if (phase.value !== "known") visit.value = null;
});
