/** What can be done to a player, a line, a built room or a match. */

import type { Refusal } from "../privileged";
import { TextField } from "../ui/text-field";
import { type Action, DAY, type Filled, HOUR, Tick, tell } from "./action-dialog";
import { DELETED } from "./parts";
import { go, place, playerPath } from "./place";
import { ask } from "./server";

/** Runs a command that takes only a reason beside `values`. */
export function plainly(command: string, values: object, done: string): Action["run"] {
  return ({ reason }) => ask(command, { ...values, reason }).then(() => done);
}

/** After the action itself, so that a failure here does not hide it. Nothing to do is no failure. */
async function tidyUp(name: string, { field }: Filled): Promise<string> {
  let trouble = "";
  for (const command of ["remove_lines", "resolve"].filter(field)) {
    await ask(command, { name }).catch(({ reason, message }: Refusal) => {
      if (reason !== "no_line" && reason !== "no_report") trouble = message;
    });
  }
  return trouble;
}

/** Acts on each player in turn. It goes on past one who is refused, and then fails. */
function onEach(
  names: string[],
  done: string,
  act: (name: string, filled: Filled) => Promise<unknown>,
) {
  return async (filled: Filled) => {
    const troubles = new Set<string>();
    const missed: string[] = [];
    for (const [i, name] of names.entries()) {
      if (i) tell(`${i} of ${names.length}…`);
      try {
        await act(name, filled);
        troubles.add(await tidyUp(name, filled));
      } catch (error) {
        if (names.length === 1) throw error;
        missed.push(name);
        troubles.add((error as Error).message);
      }
    }
    const trouble = [...troubles].join(" ");
    if (missed.length) throw new Error(`Not ${done}: ${missed.join(", ")}. ${trouble}`);
    return `${whom(names)} ${names.length > 1 ? "are" : "is"} ${done}. ${trouble}`;
  };
}

function whom(names: string[]): string {
  return names.length > 1 ? `${names.length} players` : `${names[0]}`;
}

/** In a `raid`, clearing up after them is the rule. */
function tidyingTicks(raid: boolean) {
  return (
    <>
      <Tick name="remove_lines" on={raid}>
        Remove their recent lines too
      </Tick>
      {raid && (
        <Tick name="resolve" on>
          Close the reports about them
        </Tick>
      )}
    </>
  );
}

export function mute(names: string[], reason: string, raid = false): Action {
  return {
    verb: "Mute",
    object: whom(names),
    names,
    reason,
    seconds: HOUR,
    effect: "They can play, but write nothing that others read. They are told why, and how long.",
    fields: tidyingTicks(raid),
    run: onEach(names, "muted", (name, { seconds, reason }) =>
      ask("mute", { name, seconds, reason }),
    ),
  };
}

export function ban(names: string[], reason: string, raid = false): Action {
  return {
    verb: "Ban",
    object: whom(names),
    names,
    reason,
    seconds: 7 * DAY,
    grave: true,
    effect: "They are shut out, as is any new guest in their browser. They are told why.",
    fields: (
      <>
        <Tick name="addresses">Ban their last addresses too, which others may share</Tick>
        {tidyingTicks(raid)}
      </>
    ),
    run: onEach(names, "banned", (target, { seconds, reason, field }) => {
      const with_addresses = Boolean(field("addresses"));
      return ask("ban", { target, is_name: true, seconds, reason, with_addresses });
    }),
  };
}

export function onPlayer(name: string, id: number, reason = ""): Action[] {
  const [muting, banning] = [mute([name], reason), ban([name], reason)];
  if (name.startsWith(`${DELETED} #`)) return [muting, banning];
  const warn: Action = {
    verb: "Warn",
    object: name,
    reason,
    needsReason: true,
    effect: "They must acknowledge it, now or at their next login.",
    run: plainly("warn", { name }, `${name} is warned.`),
  };
  const rename: Action = {
    verb: "Rename",
    object: name,
    reason,
    effect: "They keep their account, and are told why.",
    fields: (
      <TextField label="New name" name="new" defaultValue={`Player${id}`} autocomplete="off" />
    ),
    async run({ reason, field }) {
      const given = await ask<string>("rename", { name, new: field("new"), reason });
      if (place.value.tab === "players") go(playerPath(given), true);
      return `${name} is now ${given}.`;
    },
  };
  const kick: Action = {
    verb: "Kick",
    object: name,
    reason,
    effect: "They lose their seat and their team, and may come straight back.",
    run: plainly("kick", { name }, `${name} is kicked.`),
  };
  return [warn, muting, rename, kick, banning];
}

export function unmute(name: string): Action {
  const effect = "They can write again at once.";
  const run = plainly("unmute", { name }, `${name} is no longer muted.`);
  return { verb: "Unmute", object: name, reason: "", effect, run };
}

export function unban(target: string, is_name: boolean): Action {
  const effect = "The ban ends at once, with all that came with it.";
  const run = plainly("unban", { target, is_name }, `${target} is no longer banned.`);
  return { verb: "Unban", object: target, reason: "", effect, run };
}

/** A `direct` one is a private message, and those are numbered apart. */
export function removeLine(line: number, name: string, text: string, direct: boolean): Action {
  return {
    verb: "Remove",
    object: `${name}’s line`,
    reason: "",
    effect: `It goes from everyone’s screen: “${text}”`,
    fields: !direct && <Tick name="everything">Remove all their recent lines</Tick>,
    async run({ reason, field }) {
      const everything = Boolean(field("everything"));
      await ask("remove_line", { line, reason, everything, private: direct });
      return "Removed.";
    },
  };
}

export function onRoom(room: number, object: string, unlisted = false, reason = ""): Action[] {
  const listing = unlisted
    ? {
        verb: "Relist",
        effect: "It may be on the public lists again.",
        run: plainly("relist", { room }, "The room may be listed again."),
      }
    : {
        verb: "Unlist",
        effect: "It leaves the public lists, and its link still works. Its owner is told why.",
        run: plainly("unlist", { room }, "The room is unlisted."),
      };
  const demolish = {
    verb: "Demolish",
    grave: true,
    effect: "It is deleted with all that is in it. This cannot be undone.",
    run: plainly("demolish", { room }, "The room is demolished."),
  };
  return [listing, demolish].map((action) => ({ ...action, object, reason }));
}

export function voidMatch(match: number): Action {
  return {
    verb: "Void",
    object: `match ${match}`,
    reason: "",
    grave: true,
    effect: "What it did to everyone’s rating is taken back. This cannot be undone.",
    run: plainly("void", { match }, "The match is now unrated."),
  };
}
