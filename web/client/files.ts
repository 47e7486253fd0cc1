/** Sends a file, or saves one. A string that comes back says why it failed, or is "" if not. */

import { me } from "./login";
import { ROOT } from "./root";
import { saveAs } from "./save";

function sizeOf(bytes: number): string {
  const [unit, name] = bytes >= 2 ** 20 ? [2 ** 20, "MiB"] : [2 ** 10, "KiB"];
  return `${Number((bytes / unit).toFixed(1))} ${name}`;
}

function fileOf(room: number, name: string): string {
  return `rooms/${room}/file?name=${encodeURIComponent(name)}`;
}

async function exchange(path: string, request: RequestInit): Promise<Blob | string> {
  if (!me.value) return "You are not logged in.";
  const headers = { Authorization: `Bearer ${me.value.token}` };
  try {
    const response = await fetch(`${ROOT}api/${path}`, { ...request, headers });
    if (response.ok) return await response.blob();
    // A proxy's refusal is not JSON.
    const refusal = await response.json().catch(() => null);
    return refusal?.detail || `The server refused (status ${response.status}).`;
  } catch {
    return "The file could not be sent. Try again.";
  }
}

export async function upload(room: number, file: File): Promise<string> {
  const limit = me.value?.upload_bytes ?? Infinity;
  if (file.size > limit) return `That file is too large: the limit is ${sizeOf(limit)}.`;
  const answer = await exchange(fileOf(room, file.name), { method: "POST", body: file });
  return typeof answer === "string" ? answer : "";
}

/** Gives the JSON of the answer, or fails with why there is none. */
export async function post<T>(path: string, body: Blob): Promise<T> {
  const answer = await exchange(path, { method: "POST", body });
  if (typeof answer === "string") throw new Error(answer);
  return JSON.parse(await answer.text());
}

export function download(room: number, name: string): Promise<string> {
  return save(fileOf(room, name), name);
}

export function downloadOwnData(): Promise<string> {
  return save("export", "my-data.json");
}

async function save(path: string, name: string): Promise<string> {
  const answer = await exchange(path, {});
  if (typeof answer === "string") return answer;
  saveAs(answer, name);
  return "";
}
