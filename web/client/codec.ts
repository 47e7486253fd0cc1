/** The wire's types, as combinators. The generated `messages.gen.ts` modules are made of these. */

export type Bytes = Uint8Array<ArrayBuffer>;

type Input = { view: DataView; offset: number };

export interface Codec<T> {
  read(input: Input): T;
  /** `place` names the value in an error, as in `Play.card.rank`. */
  write(output: number[], value: T, place: string): void;
}

type Value<C> = C extends Codec<infer T> ? T : never;

function misfit(place: string, wanted: string, value: unknown): RangeError {
  const shown = typeof value === "string" ? JSON.stringify(value) : value;
  return new RangeError(`${place} must be ${wanted}, not ${shown}`);
}

function integer(size: 1 | 2 | 4, signed: boolean): Codec<number> {
  const span = 2 ** (size * 8);
  const lowest = signed ? -span / 2 : 0;
  return {
    read(input) {
      let value = 0;
      for (let i = 0; i < size; i++) value = value * 256 + input.view.getUint8(input.offset++);
      return value >= lowest + span ? value - span : value;
    },
    write(output, value, place) {
      if (!Number.isInteger(value) || value < lowest || value >= lowest + span) {
        throw misfit(place, `a whole number from ${lowest} to ${lowest + span - 1}`, value);
      }
      for (let i = size - 1; i >= 0; i--) output.push((value >> (i * 8)) & 0xff);
    },
  };
}

export const u8 = integer(1, false);
export const u16 = integer(2, false);
export const u32 = integer(4, false);
export const i16 = integer(2, true);
export const i32 = integer(4, true);

export const bool: Codec<boolean> = {
  read: (input) => u8.read(input) !== 0,
  write: (output, value, place) => u8.write(output, Number(value), place),
};

export function list<T>(item: Codec<T>): Codec<T[]> {
  return {
    read: (input) => Array.from({ length: u16.read(input) }, () => item.read(input)),
    write(output, values, place) {
      u16.write(output, values.length, `${place}.length`);
      for (const value of values) item.write(output, value, place);
    },
  };
}

const bytes = list(u8);
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export const text: Codec<string> = {
  read: (input) => utf8.decode(Uint8Array.from(bytes.read(input))),
  write: (output, value, place) => bytes.write(output, [...new TextEncoder().encode(value)], place),
};

export function maybe<T>(item: Codec<T>): Codec<T | null> {
  return {
    read: (input) => (bool.read(input) ? item.read(input) : null),
    write(output, value, place) {
      bool.write(output, value !== null, place);
      if (value !== null) item.write(output, value, place);
    },
  };
}

export function choice<const T extends string>(members: T[]): Codec<T> {
  return {
    read(input) {
      const member = members[u8.read(input)];
      if (member === undefined) throw new RangeError(`expected one of ${members}`);
      return member;
    },
    write(output, value, place) {
      if (!members.includes(value)) throw misfit(place, `one of ${members.join(", ")}`, value);
      u8.write(output, members.indexOf(value), place);
    },
  };
}

type Fields<T> = { [K in keyof T]: Codec<T[K]> };

export function record<T extends object>(fields: Fields<T>): Codec<T> {
  const names = Object.keys(fields) as (keyof T & string)[];
  return {
    read: (input) => Object.fromEntries(names.map((name) => [name, fields[name].read(input)])) as T,
    write(output, value, place) {
      for (const name of names) {
        if (value[name] === undefined) throw new RangeError(`${place}.${name} is missing`);
        fields[name].write(output, value[name], `${place}.${name}`);
      }
    },
  };
}

export function message<T extends object>(id: number, fields: Fields<T>) {
  return { id, body: record(fields) };
}

type Table = Record<string, { id: number; body: Codec<object> }>;

/** Any message of a table: its fields, and its name as `type`. */
export type MessageIn<T extends Table> = {
  [K in keyof T]: { type: K } & Value<T[K]["body"]>;
}[keyof T];

export function encoder<T extends Table>(table: T): (message: MessageIn<T>) => Bytes {
  return (message) => {
    const type = String(message.type);
    const known = table[type];
    if (!known) throw new RangeError(`There is no command named ${type}`);
    const output: number[] = [];
    u16.write(output, known.id, type);
    known.body.write(output, message, type);
    return Uint8Array.from(output);
  };
}

/** Unknown types give null and surplus bytes are skipped, so that the protocol can grow. */
export function decoder<T extends Table>(table: T): (payload: Bytes) => MessageIn<T> | null {
  const byId = new Map(Object.entries(table).map(([type, { id, body }]) => [id, { type, body }]));
  return (payload) => {
    const view = new DataView(payload.buffer, payload.byteOffset, payload.byteLength);
    const input = { view, offset: 0 };
    const known = byId.get(u16.read(input));
    return known ? ({ type: known.type, ...known.body.read(input) } as MessageIn<T>) : null;
  };
}
