import { guests } from "../guests";
import { currentKey } from "../keys";
import { phase, playAs } from "../login";
import { afterWarning } from "../stakes";
import { Face } from "./face";

/** The way back to each guest who has played in this browser. */
export function OtherGuests({ onChoose }: { onChoose?: () => void }) {
  const playing = phase.value === "known" || phase.value === "replaced";
  const others = guests.value.filter(({ key }) => !playing || key !== currentKey());
  if (!others.length) return null;
  const choose = (key: string) => {
    onChoose?.();
    afterWarning(() => playAs(key));
  };
  return (
    <div class="other-guests">
      {others.map(({ key, name }) => (
        <button key={key} type="button" onClick={() => choose(key)}>
          <Face name={name} />
          <span>
            Play as <bdi>{name}</bdi>
          </span>
        </button>
      ))}
    </div>
  );
}
