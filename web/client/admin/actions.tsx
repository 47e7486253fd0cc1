/** What can be done to a player, a line, a built room or a match. */

import { TextField } from "../ui/text-field";
import { type Action, DAY, type Filled, HOUR, Tick } from "./action-dialog";
import { DELETED } from "./parts";
import { go, place, playerPath } from "./place";
import { ask } from "./server";

/** Runs a command that takes only a reason beside `values`. */
export function plainly(command: string, values: object, done: string): Action["run"] {
  return ({ reason }) => ask(command, { ...values, reason }).then(() => done);
}

/** After the action itself, so that a failure here, such as having no lines, does not hide it. */
async function alsoLines(name: string, { field }: Filled, done: string): Promise<string> {
  if (!field("lines")) return done;
  return ask("remove_lines", { name }).then(
    () => `${done} Their lines are removed.`,
    (error: Error) => `${done} ${error.message}`,
  );
}

const linesTick = <Tick name="lines">Remove their recent lines too</Tick>;

export function onPlayer(object: string, reason = ""): Action[] {
  const name = object;
  const warn: Action = {
    verb: "Warn",
    object,
    reason,
    needsReason: true,
    effect: "They must acknowledge it, now or at their next login.",
    run: plainly("warn", { name }, `${name} is warned.`),
  };
  const mute: Action = {
    verb: "Mute",
    object,
    reason,
    seconds: HOUR,
    effect: "They can play, but write nothing that others read. They are told why, and how long.",
    fields: linesTick,
    async run(filled) {
      await ask("mute", { name, seconds: filled.seconds, reason: filled.reason });
      return alsoLines(name, filled, `${name} is muted.`);
    },
  };
  const rename: Action = {
    verb: "Rename",
    object,
    reason,
    effect: "They keep their account, and are told why.",
    fields: <TextField label="New name" name="new" autocomplete="off" />,
    async run({ reason, field }) {
      const given = await ask<string>("rename", { name, new: field("new"), reason });
      if (place.value.tab === "players") go(playerPath(given), true);
      return `${name} is now ${given}.`;
    },
  };
  const kick: Action = {
    verb: "Kick",
    object,
    reason,
    effect: "They lose their seat and their team, and may come straight back.",
    run: plainly("kick", { name }, `${name} is kicked.`),
  };
  const ban: Action = {
    verb: "Ban",
    object,
    reason,
    seconds: 7 * DAY,
    grave: true,
    effect: "They are shut out, as is any new guest in their browser. They are told why.",
    fields: (
      <>
        {linesTick}
        <Tick name="addresses">Ban their last addresses too, which others may share</Tick>
      </>
    ),
    async run(filled) {
      const { seconds, reason, field } = filled;
      const with_addresses = Boolean(field("addresses"));
      await ask("ban", { target: name, is_name: true, seconds, reason, with_addresses });
      return alsoLines(name, filled, `${name} is banned.`);
    },
  };
  return name.startsWith(`${DELETED} #`) ? [mute, ban] : [warn, mute, rename, kick, ban];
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
