// Puts a generated codec to work: one JSON request a line in, one JSON answer a line out.
import { createInterface } from "node:readline";

const { generated, codec } = await import(process.argv[2]);

const directions = {
  command: { encode: generated.encode, decode: codec.decoder(generated.commands) },
  event: { encode: codec.encoder(generated.events), decode: generated.decode },
};

function answer({ direction, message, hex }) {
  const { encode, decode } = directions[direction];
  if (message) return Buffer.from(encode(message)).toString("hex");
  // In the middle of a larger buffer, so that a read outside the payload shows.
  return decode(Buffer.from(`ff${hex}ff`, "hex").subarray(1, -1));
}

for await (const line of createInterface({ input: process.stdin })) {
  try {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  } catch (error) {
    console.log(JSON.stringify(String(error)));
  }
}
