/** Reads the file of protocols/recording.py. Times are milliseconds from the match's start. */

import type { Bytes } from "../codec";
import { decode, type Entered } from "../messages.gen";

const MAGIC = "gamedrec";
const VERSION = 1;
const ENTRY_HEAD_BYTES = 9;

export interface Entry {
  at: number;
  payload: Bytes;
}

export interface Keyframe {
  at: number;
  payloads: Bytes[];
  /** The index of the first event after it. */
  next: number;
}

export interface Recording {
  room: Entered;
  duration: number;
  keyframes: [Keyframe, ...Keyframe[]];
  /** They end with the closing keyframe, so that every playing ends in the match's final state. */
  events: Entry[];
}

export class UnknownVersion extends Error {}

/** Throws `UnknownVersion`, or any other error for a damaged file. */
export async function readRecording(file: Blob): Promise<Recording> {
  const unzipped = file.stream().pipeThrough(new DecompressionStream("gzip"));
  const [first, ...entries] = entriesOf(await new Response(unzipped).arrayBuffer());
  const room = first && decode(first.payload);
  const keyframes: Keyframe[] = [];
  const events: Entry[] = [];
  for (const { at, keyframe, payload } of entries) {
    if (keyframe && decode(payload)?.type === "Roster") {
      keyframes.push({ at, payloads: [], next: events.length });
    }
    if (keyframe) keyframes.at(-1)?.payloads.push(payload);
    else events.push({ at, payload });
  }
  const closing = keyframes.pop();
  const [opening, ...later] = keyframes;
  if (room?.type !== "Entered" || !opening || !closing) throw new Error("an unfinished recording");
  events.push(...closing.payloads.map((payload) => ({ at: closing.at, payload })));
  return { room, duration: closing.at, keyframes: [opening, ...later], events };
}

function* entriesOf(content: ArrayBuffer): Generator<Entry & { keyframe: boolean }> {
  const view = new DataView(content);
  const magic = new TextDecoder().decode(content.slice(0, MAGIC.length));
  if (magic !== MAGIC) throw new Error("not a recording");
  if (view.getUint16(MAGIC.length) !== VERSION) throw new UnknownVersion();
  for (let offset = MAGIC.length + 2; offset < content.byteLength; ) {
    const [at, keyframe] = [view.getUint32(offset), view.getUint8(offset + 4) !== 0];
    const payload = new Uint8Array(content, offset + ENTRY_HEAD_BYTES, view.getUint32(offset + 5));
    offset += ENTRY_HEAD_BYTES + payload.length;
    yield { at, keyframe, payload };
  }
}
