/** The teams, in the server's order. */

export const TEAMS = [0, 1] as const;

export const teamOf = (pilot: number) => Math.floor(pilot / 2);
export const pilotsOf = (team: number) => [2 * team, 2 * team + 1];
export const teamName = (team: number) => (team ? "Blu" : "Red");
