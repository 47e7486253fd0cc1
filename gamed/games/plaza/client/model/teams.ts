/** Teams, which poses and tiles count from 1. */

const TEAMS = ["red", "green", "blue", "yellow"];

/** The order in which teams are made up, and shown. */
export const RIVALS = ["red", "blue", "green", "yellow"];

export const teamOf = (number: number): string | undefined => TEAMS[number - 1];

export const capital = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);
