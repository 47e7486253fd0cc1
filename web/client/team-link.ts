/** Follows the team's link that opened this page, once the player and their own team are known. */

import { signal } from "@preact/signals";
import { get, type PublicTeam } from "./api";
import { listen, send } from "./connection";
import { titleOf } from "./directory";
import { me } from "./login";
import { notify } from "./notices";
import { currentPath, ROOT } from "./root";
import { beforeJoining, isolated, teammates } from "./situation";

/** The link's key, until it has been used. */
export const linkedTeam = signal(/^team\/([\w-]+)\/?$/.exec(currentPath())?.[1] ?? "");

export function ignoreTeamLink(): void {
  linkedTeam.value = "";
  history.replaceState(null, "", ROOT);
}

export function isFull({ members, capacity }: PublicTeam): boolean {
  return members.length >= capacity;
}

async function follow(key: string): Promise<void> {
  const join = () => send({ type: "Enlist", key });
  if (teammates.value.length < 2) return join();
  const team = await get<PublicTeam | null>(`team?key=${key}`);
  if (!team) return notify("That team has split up, or the link is not whole.");
  if (team.members.includes(me.value?.name ?? "")) return;
  const whose = `${isolated(team.members[0] ?? "")}’s ${titleOf(team.game)} team`;
  if (isFull(team)) notify(`${whose} is full.`);
  else beforeJoining(whose, "Leave and join", join);
}

listen((event) => {
  if (event.type !== "Situation" || !linkedTeam.value) return;
  follow(linkedTeam.value).catch(() => notify("The team’s link could not be read. Open it again."));
  linkedTeam.value = "";
});
