/** The fields of a new tournament's form, and the command that they make. */

import type { Game, OptionSchema } from "../../api";
import { me } from "../../login";
import type { Command } from "../../messages.gen";
import { roleOf } from "../../staff";
import { changedOptions, schemasOf } from "../../ui/option-fields";
import type { Format } from "../documents";
import { startOf } from "./start-field";

export type Schemas = [string, OptionSchema][];

export const FORMAT_LINES: Record<Format, string> = {
  knockout: "Lose, and you are out.",
  "round-robin": "Everyone meets everyone.",
  swiss: "A few rounds, against your equals.",
  arena: "Match after match, until time is up.",
};

function count(title: string, description: string, range: number[], initial?: number) {
  const [minimum, maximum] = range;
  return { type: "integer", title, description, minimum, maximum, default: initial } as const;
}

function toggle(title: string, description: string, initial = false) {
  return { type: "boolean", title, description, default: initial } as const;
}

const ARENA_MINUTES = count("Length, in minutes", "", [1, 1440], 30);
const ROUNDS = count("Rounds", "Leave it empty to suit the number of teams.", [1, 50]);
const LISTED = toggle("Listed in the lobby", "Otherwise only those with your link find it.", true);

const IN_ROUNDS = {
  by_hand: toggle("I start each round", "Otherwise it follows the last one after a break."),
  break_seconds: count("Break between rounds, in seconds", "", [0, 3600], 20),
  best_of: count("Best of", "The games of each pairing.", [1, 9], 1),
};

const THIRD_PLACE = toggle("Match for third place", "");

const ALWAYS = {
  admit: toggle("I admit each entry", "Otherwise anyone who signs up is in."),
  substitutes: count("Substitutes", "How many each team may have.", [0, 8], 1),
  most_teams: count("Most teams", "Leave it empty for as many as are allowed.", [2, 1024]),
  fill_to: count("Fill with bots", "At the start, up to this many teams.", [0, 1024]),
  countdown_seconds: count("Notice of a match, in seconds", "", [0, 3600], 10),
  wait_seconds: count("Wait for a team, in seconds", "Then it forfeits.", [5, 3600], 120),
  screen_delay_seconds: count(
    "Big screen’s delay, in seconds",
    "So that players in the room learn nothing from it.",
    [0, 900],
    0,
  ),
};

/** The game's own. No list has the secret values that an admin may type. */
export function optionsOf(game: Game): Schemas {
  const trusted = roleOf(me.value?.name) === "admin";
  return schemasOf(game, "arranged").flatMap(([name, schema]): Schemas => {
    if (!schema.dealt) return [[name, schema]];
    const description =
      "The ids of secret ones, with commas between. Leave it empty for fresh ones.";
    return trusted ? [[name, { title: schema.title, description, advanced: true }]] : [];
  });
}

/** Those that are always on show. */
export function mainFields(game: Game, format: Format): Schemas {
  const { least, most } = game.teams ?? { least: 1, most: 1 };
  return Object.entries({
    ...(format === "arena" && { arena_minutes: ARENA_MINUTES }),
    ...(format === "swiss" && { rounds: ROUNDS }),
    team_size: count("Team size", "Those who come alone are put in teams.", [least, most], least),
    listed: LISTED,
  });
}

export function foldedFields(format: Format): Schemas {
  return Object.entries({
    ...(format !== "arena" && IN_ROUNDS),
    ...(format === "knockout" && { third_place: THIRD_PLACE }),
    ...ALWAYS,
  });
}

/** A number that is left empty, or that the format has no use for, is at its default. */
export function creation(game: Game, format: Format, form: FormData): Command {
  const number = (name: string, initial = 0) => Number(form.get(name) || initial);
  const numberOf = <Name extends string>(fields: Record<Name, OptionSchema>, name: Name) =>
    number(name, Number(fields[name].default ?? 0));
  return {
    type: "CreateTournament",
    name: String(form.get("name")).trim(),
    game: game.name,
    options: changedOptions(optionsOf(game), form),
    format,
    team_size: number("team_size", game.teams?.least),
    starts_at: startOf(form),
    listed: form.has("listed"),
    by_hand: form.has("by_hand"),
    admit: form.has("admit"),
    third_place: form.has("third_place"),
    rounds: number("rounds"),
    arena_seconds: 60 * number("arena_minutes", ARENA_MINUTES.default),
    best_of: numberOf(IN_ROUNDS, "best_of"),
    break_seconds: numberOf(IN_ROUNDS, "break_seconds"),
    substitutes: numberOf(ALWAYS, "substitutes"),
    countdown_seconds: numberOf(ALWAYS, "countdown_seconds"),
    wait_seconds: numberOf(ALWAYS, "wait_seconds"),
    fill_to: numberOf(ALWAYS, "fill_to"),
    most_teams: numberOf(ALWAYS, "most_teams"),
    screen_delay_seconds: numberOf(ALWAYS, "screen_delay_seconds"),
    bots: 0,
  };
}
