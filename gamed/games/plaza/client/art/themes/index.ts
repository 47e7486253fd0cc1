/** The themes, by the server's names for them. */

import { arena } from "./arena";
import { beach } from "./beach";
import { cafe } from "./cafe";
import { club } from "./club";
import { park } from "./park";
import { space } from "./space";
import type { Theme } from "./theme";
import { winter } from "./winter";

export const THEMES = new Map(Object.entries({ park, arena, cafe, club, beach, winter, space }));

export const themeOf = (name: string): Theme => THEMES.get(name) ?? park;
