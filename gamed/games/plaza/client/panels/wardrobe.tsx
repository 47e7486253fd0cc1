/** The figure editor. Its choices are radio buttons, so the keyboard works as it does anywhere. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Gender, Look } from "../messages.gen";
import {
  type Part,
  type Parts,
  type PartType,
  parseFigure,
  shuffled,
  spellFigure,
  WARDROBE,
} from "../model/figure";
import { type Crop, Likeness } from "./likeness";
import { Preview } from "./preview";

const TYPES = Object.keys(WARDROBE) as PartType[];
const ALWAYS_WORN: PartType[] = ["hd", "ch", "lg"];
const RED = 73;
const MOST_UNDONE = 20;
const GENDERS = { male: "Male", female: "Female" } as const;

const KIT_TYPES: PartType[] = ["ch", "cc", "ca", "cp", "lg", "wa", "sh"];
const EXTRAS: PartType[] = ["ha", "ea", "fa", "cc", "ca", "cp", "wa"];

const HEAD: Crop = [46, 48];
const FACE: Crop = [41, 32];
const CHEST: Crop = [24, 30];
const LEGS: Crop = [12, 32];
const CROPS: Record<PartType, Crop> = {
  hd: FACE,
  hr: HEAD,
  ha: HEAD,
  ea: FACE,
  fa: FACE,
  ch: CHEST,
  cc: CHEST,
  ca: CHEST,
  cp: CHEST,
  lg: LEGS,
  wa: CHEST,
  sh: [5, 22],
};
/** What would hide a part, and is left out of its pictures. */
const COVERS: Partial<Record<PartType, Parts>> = {
  hd: { ea: undefined, fa: undefined },
  hr: { ha: undefined },
  ch: { cc: undefined },
  cp: { cc: undefined, ca: undefined },
};

interface Props {
  look: Look;
  /** With a gate's kit, that is what is changed, and the look only models it. */
  kit?: string;
  save(gender: Gender, figure: string): void;
  close(): void;
}

export function Wardrobe({ look, kit, save, close }: Props) {
  const own = kit === undefined;
  const title = own ? "Your look" : "The gate's kit";
  const dialog = useRef<HTMLDialogElement>(null);
  const [gender, setGender] = useState(look.gender);
  const [parts, setParts] = useState(() => parseFigure(kit ?? look.figure));
  const [unshuffled, setUnshuffled] = useState<Parts[]>([]);
  const [type, setType] = useState<PartType>(own ? "hr" : "ch");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const { styles, palette } = WARDROBE[type];
  const worn = parts[type];
  const firstOf = (choices: object) => Number(Object.keys(choices)[0]);
  const changed = (change: Partial<Part>) => ({
    model: firstOf(styles),
    colour: (type === "fa" && parts.hr?.colour) || (RED in palette ? RED : firstOf(palette)),
    ...worn,
    ...change,
  });
  const wear = (part?: Part) => setParts({ ...parts, [type]: part });
  const figure = spellFigure(parts);
  const { hd, hr } = parseFigure(look.figure);
  const modelled = (shown: Parts) => spellFigure(own ? shown : { hd, hr, ...shown });
  const picture = (part?: Part) => (
    <Likeness
      figure={modelled({ ...parts, ...COVERS[type], [type]: part })}
      gender={gender}
      crop={CROPS[type]}
    />
  );
  const shuffle = () => {
    setUnshuffled([parts, ...unshuffled].slice(0, MOST_UNDONE));
    setParts({ ...shuffled(own ? TYPES : KIT_TYPES, EXTRAS), hd: parts.hd });
  };
  const unshuffle = () => {
    setParts(unshuffled[0] ?? parts);
    setUnshuffled(unshuffled.slice(1));
  };

  return (
    <dialog ref={dialog} class="plaza-wardrobe" aria-label={title} onClose={close}>
      <form method="dialog" onSubmit={() => save(gender, figure)}>
        <div class="plaza-mirror">
          <h2>{title}</h2>
          <Preview figure={modelled(parts)} gender={gender} />
          <button type="button" onClick={shuffle}>
            Shuffle
          </button>
          <button type="button" disabled={unshuffled.length === 0} onClick={unshuffle}>
            Undo shuffle
          </button>
        </div>
        <div class="plaza-racks">
          <Rack title="Part">
            {(own ? TYPES : KIT_TYPES).map((one) => (
              <Choice
                key={one}
                group="part"
                label={WARDROBE[one].title}
                chosen={one === type}
                choose={() => setType(one)}
              />
            ))}
          </Rack>
          <Rack title="Style">
            {!ALWAYS_WORN.includes(type) && (
              <Choice
                group="style"
                label="None"
                chosen={!worn}
                picture={picture()}
                choose={() => wear()}
              />
            )}
            {Object.entries(styles).map(([model, style]) => (
              <Choice
                key={model}
                group="style"
                label={style}
                chosen={worn?.model === Number(model)}
                picture={picture(changed({ model: Number(model) }))}
                choose={() => wear(changed({ model: Number(model) }))}
              />
            ))}
          </Rack>
          {type === "hd" && (
            <Rack title="Gender">
              {(["male", "female"] as const).map((one) => (
                <Choice
                  key={one}
                  group="gender"
                  label={GENDERS[one]}
                  chosen={one === gender}
                  choose={() => setGender(one)}
                />
              ))}
            </Rack>
          )}
          <Rack title="Colour">
            {Object.entries(palette).map(([colour, { name, hex }]) => (
              <Choice
                key={colour}
                group="colour"
                label={name}
                swatch={hex}
                chosen={worn?.colour === Number(colour)}
                choose={() => wear(changed({ colour: Number(colour) }))}
              />
            ))}
          </Rack>
        </div>
        <footer>
          {own && look.worn !== look.figure && (
            <p>Your own clothes show once you take the kit off.</p>
          )}
          <button type="button" onClick={() => dialog.current?.close()}>
            Cancel
          </button>
          <button type="submit" class="primary">
            {own ? "Wear it" : "Save"}
          </button>
        </footer>
      </form>
    </dialog>
  );
}

function Rack({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <fieldset class="plaza-rack">
      <legend>{title}</legend>
      {children}
    </fieldset>
  );
}

interface ChoiceProps {
  group: string;
  label: string;
  swatch?: string;
  picture?: ComponentChildren;
  chosen: boolean;
  choose(): void;
}

function Choice({ group, label, swatch, picture, chosen, choose }: ChoiceProps) {
  return (
    <label class={`plaza-choice plaza-choice-${group}`} title={swatch && label}>
      <input type="radio" name={group} aria-label={label} checked={chosen} onChange={choose} />
      {picture}
      {swatch ? (
        <svg viewBox="0 0 2 2" aria-hidden="true">
          <circle cx="1" cy="1" r="1" fill={swatch} />
        </svg>
      ) : (
        label
      )}
    </label>
  );
}
