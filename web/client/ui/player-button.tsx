import type { ComponentChildren } from "preact";
import { Face } from "./face";
import { PlayerName } from "./player-name";
import { showProfile } from "./profile";

/** A player's face and name, which open their profile. */
export function PlayerButton({ name, children }: { name: string; children?: ComponentChildren }) {
  return (
    <button type="button" class="quiet player-button" onClick={() => showProfile(name)}>
      <Face name={name} />
      <PlayerName name={name} />
      {children}
    </button>
  );
}
