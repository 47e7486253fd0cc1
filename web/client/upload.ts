/** Sends a file to a room. */

import { me } from "./login";

function sizeOf(bytes: number): string {
  const [unit, name] = bytes >= 2 ** 20 ? [2 ** 20, "MiB"] : [2 ** 10, "KiB"];
  return `${Number((bytes / unit).toFixed(1))} ${name}`;
}

export async function upload(room: number, file: File): Promise<string> {
  const login = me.value;
  if (!login) return "You are not logged in.";
  if (file.size > login.upload_bytes) {
    return `That file is too large: the limit is ${sizeOf(login.upload_bytes)}.`;
  }
  const response = await fetch(`/api/rooms/${room}/file?name=${encodeURIComponent(file.name)}`, {
    method: "POST",
    headers: { Authorization: `Bearer ${login.token}` },
    body: file,
  }).catch(() => null);
  if (!response) return "The file could not be sent. Try again.";
  if (response.ok) return "";
  // A proxy's refusal is not JSON.
  const refusal = await response.json().catch(() => null);
  return refusal?.detail || `The server did not take the file (status ${response.status}).`;
}
