/** The figure editor. Its choices are radio buttons, so the keyboard works as it does anywhere. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Gender, Look } from "../messages.gen";
import { type Part, type PartType, parseFigure, spellFigure, WARDROBE } from "../model/figure";
import { Preview } from "./preview";

const TYPES = Object.keys(WARDROBE) as PartType[];
const ALWAYS_WORN: PartType[] = ["hd", "ch", "lg"];
const GENDERS = { male: "Male", female: "Female" } as const;

const KIT_TYPES: PartType[] = ["ch", "cc", "ca", "cp", "lg", "wa", "sh"];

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
  const [type, setType] = useState<PartType>(own ? "hr" : "ch");
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const { styles, palette } = WARDROBE[type];
  const worn = parts[type];
  const firstOf = (choices: object) => Number(Object.keys(choices)[0]);
  const wear = (change: Partial<Part>) => {
    const part = { model: firstOf(styles), colour: firstOf(palette), ...worn, ...change };
    setParts({ ...parts, [type]: part });
  };
  const figure = spellFigure(parts);
  const { hd, hr } = parseFigure(look.figure);

  return (
    <dialog ref={dialog} class="plaza-wardrobe" aria-label={title} onClose={close}>
      <form method="dialog" onSubmit={() => save(gender, figure)}>
        <div class="plaza-mirror">
          <h2>{title}</h2>
          <Preview figure={own ? figure : spellFigure({ hd, hr, ...parts })} gender={gender} />
        </div>
        <div class="plaza-racks">
          {own && (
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
                choose={() => setParts({ ...parts, [type]: undefined })}
              />
            )}
            {Object.entries(styles).map(([model, style]) => (
              <Choice
                key={model}
                group="style"
                label={style}
                chosen={worn?.model === Number(model)}
                choose={() => wear({ model: Number(model) })}
              />
            ))}
          </Rack>
          <Rack title="Colour">
            {Object.entries(palette).map(([colour, { name, hex }]) => (
              <Choice
                key={colour}
                group="colour"
                label={name}
                swatch={hex}
                chosen={worn?.colour === Number(colour)}
                choose={() => wear({ colour: Number(colour) })}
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
  chosen: boolean;
  choose(): void;
}

function Choice({ group, label, swatch, chosen, choose }: ChoiceProps) {
  return (
    <label class={swatch ? "plaza-choice plaza-swatch" : "plaza-choice"} title={swatch && label}>
      <input type="radio" name={group} aria-label={label} checked={chosen} onChange={choose} />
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
