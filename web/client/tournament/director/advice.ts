/** What the director should do next, and who would play if it started now. */

import { plural } from "../../ui/plural";
import type { Live, Team, Tournament } from "../documents";
import { teamOf } from "../results";
import { fieldOf, when } from "../words";

const MOST_NAMED = 3;
const LIST = new Intl.ListFormat("en-GB");

/** `step` is the button that does it, if one does. */
export interface Advice {
  text: string;
  step?: "admit" | "start" | "next_round" | "resume";
}

export function namesOf(teams: Team[]): string {
  const names = teams.slice(0, MOST_NAMED).map(({ name }) => `\u2068${name}\u2069`);
  const more = teams.length - names.length;
  return LIST.format(more ? [...names, `${more} more`] : names);
}

/** Whether it has neither withdrawn nor been removed. */
export function isIn({ status }: Team): boolean {
  return status !== "withdrawn" && status !== "removed";
}

export function unadmitted({ teams, takes_entries }: Tournament): Team[] {
  return takes_entries ? teams.filter(({ status }) => status === "unadmitted") : [];
}

export function leftOut({ teams }: Tournament): Team[] {
  return teams.filter((team) => isIn(team) && !team.ready);
}

/** How many teams would play, with those to be made and the bots that would fill the field. */
export function startingField({ teams, settings }: Tournament): number {
  const ready = teams.filter((team) => team.ready);
  const alone = ready.filter((team) => team.alone).length;
  const count = ready.length - alone + Math.ceil(alone / settings.team_size);
  return ready.some((team) => !team.bots) ? Math.max(count, settings.fill_to) : count;
}

export function isBetweenRounds(tournament: Tournament, live: Live | null): boolean {
  return tournament.awaits_director || typeof live?.next_round_seconds === "number";
}

export function adviceFor(tournament: Tournament, live: Live | null): Advice {
  const waiting = unadmitted(tournament);
  if (tournament.state === "finished") {
    return { text: "That is the end. For an hour you can still correct a result." };
  }
  if (tournament.paused) {
    return { text: "No new match begins until you resume.", step: "resume" };
  }
  if (waiting.length && !tournament.awaits_director) {
    return { text: `Admit or remove ${namesOf(waiting)}.`, step: "admit" };
  }
  return tournament.state === "signup" ? beforeStart(tournament) : underWay(tournament, live);
}

function beforeStart(tournament: Tournament): Advice {
  const { starts, check_in, settings } = tournament;
  const [count, missing] = [startingField(tournament), leftOut(tournament)];
  const ready = `${fieldOf(count, settings.team_size)} ${count === 1 ? "is" : "are"} ready.`;
  if (missing.length) {
    const how = check_in ? "check in" : "follow the sign-up link";
    return { text: `${ready} Ask ${namesOf(missing)} to ${how}.` };
  }
  if (count < 2) {
    return { text: "Share the sign-up link, or add a list or bots. It takes two to start." };
  }
  if (starts) return { text: `${ready} It starts by itself ${when(starts)}.` };
  return { text: `${ready} Start when everyone is here.`, step: "start" };
}

function underWay(tournament: Tournament, live: Live | null): Advice {
  const { format, rounds, awaits_director } = tournament;
  const matches = live?.matches ?? [];
  if (awaits_director) {
    const text = `Round ${rounds.length} is over. Check its results, then start the next.`;
    return { text, step: "next_round" };
  }
  if (live?.delay) return { text: live.delay };
  const late = matches.find(({ stage }) => stage === "waiting");
  if (late) {
    const teams = namesOf(late.team_ids.flatMap((id) => teamOf(tournament, id) ?? []));
    return { text: `The match of ${teams} waits for a team. Find them, or they forfeit.` };
  }
  if (format === "arena") return { text: "Nothing to do: teams are paired as they come free." };
  const left = rounds.at(-1)?.filter(({ by }) => !by).length;
  if (!left) return { text: "Nothing to do: it goes on by itself in a moment." };
  return { text: `Nothing to do for now: ${plural(left, "match", "matches")} to go.` };
}
