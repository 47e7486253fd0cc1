export type * from "../messages.gen.js";
export type { Channel } from "./channel.js";
export type {
  ClientEvent,
  ClientOptions,
  Closed,
  GamePayload,
  Lost,
  OpenOptions,
} from "./client.js";
export { Client } from "./client.js";
export type { GameChannel, GameCodec } from "./game-channel.js";
export type { Proof } from "./proof.js";
export type { QuickPlayOptions } from "./quick-play.js";
export { Refusal } from "./refusal.js";
