/** Figures, such as `hd-180-1.ch-210-66`, and the wardrobe that they are drawn from. */

export interface Colour {
  name: string;
  hex: string;
}

type Palette = Record<number, Colour>;

const SKINS: Palette = {
  1: { name: "Porcelain", hex: "#ffe0c7" },
  2: { name: "Peach", hex: "#f8c9a0" },
  3: { name: "Honey", hex: "#e5ab78" },
  4: { name: "Bronze", hex: "#c68652" },
  5: { name: "Chestnut", hex: "#9c623b" },
  6: { name: "Cocoa", hex: "#744730" },
};

const HAIRS: Palette = {
  31: { name: "Blond", hex: "#f5d06a" },
  34: { name: "Ginger", hex: "#e8803a" },
  37: { name: "Auburn", hex: "#a5432c" },
  40: { name: "Grey", hex: "#bfc3cf" },
  42: { name: "Light brown", hex: "#a9763f" },
  45: { name: "Dark brown", hex: "#573524" },
  61: { name: "Black", hex: "#2b2635" },
  71: { name: "Pink", hex: "#ff8fbd" },
  76: { name: "Purple", hex: "#9660dd" },
  82: { name: "Blue", hex: "#4a9bf0" },
  88: { name: "Mint", hex: "#52d6b0" },
};

const CLOTHS: Palette = {
  62: { name: "Grey", hex: "#a3a9b8" },
  64: { name: "Slate", hex: "#566283" },
  66: { name: "Yellow", hex: "#ffd042" },
  68: { name: "Orange", hex: "#ff9038" },
  71: { name: "Pink", hex: "#ff8fbd" },
  73: { name: "Red", hex: "#e8404e" },
  76: { name: "Purple", hex: "#9660dd" },
  79: { name: "Sky", hex: "#7fd0fa" },
  82: { name: "Blue", hex: "#3672e8" },
  85: { name: "Green", hex: "#45b85c" },
  88: { name: "Teal", hex: "#1fb5ad" },
  92: { name: "White", hex: "#f6f7fc" },
  110: { name: "Black", hex: "#30324a" },
};

const rack = <const Style extends string>(
  title: string,
  palette: Palette,
  styles: Record<number, Style>,
) => ({ title, palette, styles });

export const WARDROBE = {
  hd: rack("Face", SKINS, { 180: "Calm", 185: "Cheery", 190: "Freckled" }),
  hr: rack("Hair", HAIRS, {
    100: "Short",
    105: "Spiky",
    110: "Curly",
    115: "Quiff",
    120: "Afro",
    125: "Tuft",
    500: "Long",
    505: "Ponytail",
    510: "Bunches",
    515: "Bun",
    520: "Bob",
  }),
  ha: rack("Hat", CLOTHS, {
    1001: "Cap",
    1002: "Beanie",
    1003: "Crown",
    1004: "Top hat",
    1005: "Sun hat",
    1006: "Party hat",
    1007: "Bow",
    1008: "Cat ears",
    1009: "Headphones",
  }),
  ea: rack("Glasses", CLOTHS, { 1401: "Round", 1402: "Shades", 1403: "Square", 1404: "Stars" }),
  fa: rack("Whiskers", HAIRS, { 1201: "Moustache", 1202: "Beard" }),
  ch: rack("Top", CLOTHS, {
    210: "T-shirt",
    215: "Jumper",
    220: "Hoops",
    225: "Football",
    230: "Hoodie",
    235: "Vest",
    240: "Dots",
  }),
  cc: rack("Coat", CLOTHS, { 260: "Jacket", 265: "Waistcoat" }),
  ca: rack("Neck", CLOTHS, { 1801: "Scarf", 1802: "Tie", 1803: "Bow tie", 1804: "Medal" }),
  cp: rack("Print", CLOTHS, { 3001: "Star", 3002: "Spot", 3003: "Heart" }),
  lg: rack("Legs", CLOTHS, { 270: "Trousers", 275: "Shorts", 280: "Skirt", 285: "Dungarees" }),
  wa: rack("Waist", CLOTHS, { 2001: "Belt" }),
  sh: rack("Shoes", CLOTHS, { 290: "Trainers", 295: "Boots", 300: "Sandals" }),
};

export type PartType = keyof typeof WARDROBE;

export interface Part {
  model: number;
  colour: number;
}

export type Parts = Record<string, Part | undefined>;

export type Outfit = {
  [Type in PartType]?: { style: (typeof WARDROBE)[Type]["styles"][number]; hex: string };
};

export function parseFigure(figure: string): Parts {
  const parts = [...figure.matchAll(/([a-z]{2})-(\d+)-(\d+)/g)];
  return Object.fromEntries(
    parts.map(([, type, model, colour]) => [
      type,
      { model: Number(model), colour: Number(colour) },
    ]),
  );
}

export function spellFigure(parts: Parts): string {
  return Object.entries(parts)
    .flatMap(([type, part]) => (part ? `${type}-${part.model}-${part.colour}` : []))
    .join(".");
}

/** Those types, each in any style and colour. Some of the `extras` are left off. */
export function shuffled(types: PartType[], extras: PartType[]): Parts {
  const anyOf = (choices: object) => {
    const ids = Object.keys(choices);
    return Number(ids[Math.floor(Math.random() * ids.length)]);
  };
  const worn = types.filter((type) => !extras.includes(type) || Math.random() < 0.25);
  return Object.fromEntries(
    worn.map((type) => {
      const { styles, palette } = WARDROBE[type];
      return [type, { model: anyOf(styles), colour: anyOf(palette) }];
    }),
  );
}

/** An unknown id always gets the same one of the known choices. */
function choose<Choice>(choices: Record<number, Choice>, id: number): Choice | undefined {
  const known = Object.values(choices);
  return choices[id] ?? known[id % known.length];
}

export function outfitOf(figure: string): Outfit {
  const parts = parseFigure(figure);
  const worn = Object.entries(WARDROBE).flatMap(([type, { styles, palette }]) => {
    const part = parts[type];
    if (!part) return [];
    const style = choose<string>(styles, part.model);
    return [[type, { style, hex: choose(palette, part.colour)?.hex }]];
  });
  return Object.fromEntries(worn);
}
