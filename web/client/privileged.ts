/** Privileged commands, over HTTP. They open no socket, so a game in another tab goes on. */

import { ROOT } from "./root";

/** Who is at the console. */
export interface Officer {
  name: string;
  role: "moderator" | "admin";
  key: string;
}

export class Refusal extends Error {
  constructor(
    readonly reason: string,
    detail: string,
  ) {
    super(detail);
  }
}

export async function command<T>(key: string, name: string, values: object = {}): Promise<T> {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${key}` };
  const request = { method: "POST", headers, body: JSON.stringify(values) };
  const [ok, answer] = await fetch(`${ROOT}api/admin/${name}`, request)
    .then(async (response) => [response.ok, await response.json()])
    .catch(() => [false, { reason: "unreachable", detail: "The server is not answering." }]);
  if (!ok) throw new Refusal(answer.reason, answer.detail);
  return answer;
}
