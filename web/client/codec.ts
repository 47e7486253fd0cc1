/** The wire's types, as combinators. The generated `messages.gen.ts` modules are made of these. */

export type Bytes = Uint8Array<ArrayBuffer>;

type Input = { view: DataView; offset: number };

export interface Codec<T> {
  read(input: Input): T;
  write(output: number[], value: T): void;
}

type Value<C> = C extends Codec<infer T> ? T : never;

function integer(size: 1 | 2 | 4, signed: boolean): Codec<number> {
  const span = 2 ** (size * 8);
  const lowest = signed ? -span / 2 : 0;
  return {
    read(input) {
      let value = 0;
      for (let i = 0; i < size; i++) value = value * 256 + input.view.getUint8(input.offset++);
      return value >= lowest + span ? value - span : value;
    },
    write(output, value) {
      if (!Number.isInteger(value) || value < lowest || value >= lowest + span) {
        throw new RangeError(`${value} does not fit in ${size} bytes`);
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
  write: (output, value) => u8.write(output, Number(value)),
};

export function list<T>(item: Codec<T>): Codec<T[]> {
  return {
    read: (input) => Array.from({ length: u16.read(input) }, () => item.read(input)),
    write(output, values) {
      u16.write(output, values.length);
      for (const value of values) item.write(output, value);
    },
  };
}

const bytes = list(u8);
const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

export const text: Codec<string> = {
  read: (input) => utf8.decode(Uint8Array.from(bytes.read(input))),
  write: (output, value) => bytes.write(output, [...new TextEncoder().encode(value)]),
};

export function maybe<T>(item: Codec<T>): Codec<T | null> {
  return {
    read: (input) => (bool.read(input) ? item.read(input) : null),
    write(output, value) {
      bool.write(output, value !== null);
      if (value !== null) item.write(output, value);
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
    write: (output, value) => u8.write(output, members.indexOf(value)),
  };
}

type Fields<T> = { [K in keyof T]: Codec<T[K]> };

export function record<T extends object>(fields: Fields<T>): Codec<T> {
  const names = Object.keys(fields) as (keyof T)[];
  return {
    read: (input) => Object.fromEntries(names.map((name) => [name, fields[name].read(input)])) as T,
    write(output, value) {
      for (const name of names) fields[name].write(output, value[name]);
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
    const { id, body } = table[message.type] as Table[string];
    const output: number[] = [];
    u16.write(output, id);
    body.write(output, message);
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
