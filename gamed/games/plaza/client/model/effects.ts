/** What an avatar's effect id means. */

export interface Effect {
  skates?: "ice" | "roller";
  tagger?: boolean;
  ears?: boolean;
  frozen?: boolean;
  shielded?: boolean;
}

const EFFECTS: Record<number, Effect> = {
  12: { frozen: true },
  38: { skates: "ice" },
  39: { skates: "ice" },
  45: { skates: "ice", tagger: true },
  46: { skates: "ice", tagger: true },
  49: { shielded: true },
  50: { shielded: true },
  51: { shielded: true },
  52: { shielded: true },
  55: { skates: "roller" },
  56: { skates: "roller" },
  57: { skates: "roller", tagger: true },
  58: { skates: "roller", tagger: true },
  68: { ears: true, tagger: true },
};

export const effectOf = (id: number): Effect => EFFECTS[id] ?? {};
