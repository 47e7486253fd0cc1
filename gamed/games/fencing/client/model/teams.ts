/** The teams, in the server's order. */

export const NO_TEAM = 255;

const NAMES = ["Blue", "Red", "Green", "Gold"];
const CORNERS = ["bottom left", "top right", "top left", "bottom right"];

export const nameOf = (team: number) => NAMES[team] ?? "Nobody";
export const cornerOf = (team: number) => CORNERS[team] ?? "";
