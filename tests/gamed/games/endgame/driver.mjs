// Puts the browser's physics and prediction to work: one JSON request a line in, one answer out.
import { createInterface } from "node:readline";

const { Prediction, decode, encode, step, worldOf } = await import(process.argv[2]);
const eventOf = (hex) => decode(Buffer.from(hex, "hex"));
const numbers = ({ x, y, z }) => [x, y, z];
let prediction;

const requests = {
  follow({ arena, controls, ticks, every }) {
    const world = worldOf(eventOf(arena));
    const checks = [];
    for (let tick = 1, held; tick <= ticks; tick++) {
      held =
        controls[tick]?.map(([keys, x, y, z, speed]) => ({ keys, aim: { x, y, z }, speed })) ??
        held;
      step(world, held);
      const booleits = [...world.booleits].sort(([a], [b]) => a - b).map(([, body]) => body);
      const bodies = [...world.pilots, ...world.rocks, ...booleits];
      if (tick % every === 0) checks.push(bodies.flatMap(({ pos }) => numbers(pos)));
    }
    return checks;
  },

  /** Each moment is a time, and either a message that arrives or the controls that are held. */
  live({ moments }) {
    const answer = { sent: [], corrections: [], shown: null };
    for (const { ms, hex, controls } of moments) {
      const event = hex && eventOf(hex);
      if (controls && prediction) {
        for (const command of prediction.steer(ms, () => controls)) {
          answer.sent.push([ms, Buffer.from(encode(command)).toString("hex")]);
        }
        const { tick, pilots } = prediction.worldAt(ms);
        answer.shown = { tick, pos: numbers(pilots[0].pos) };
      } else if (event?.type === "Arena") {
        prediction = new Prediction(event, 0, ms, prediction);
      } else if (event?.type === "Frame") {
        prediction.frameArrived(event, ms);
        answer.corrections.push([event.tick, prediction.correction]);
      }
    }
    return answer;
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { request, ...rest } = JSON.parse(line);
  console.log(JSON.stringify(requests[request](rest)));
}
