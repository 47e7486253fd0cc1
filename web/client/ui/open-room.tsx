import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Game, OptionSchema } from "../api";
import { online } from "../connection";
import { gameNamed, games } from "../directory";
import { awaited, forgetOrder, isOrdering, openingProblem, openRoom } from "../navigation";
import { Cover } from "./cover";
import { Modal } from "./modal";
import { changedOptions, Field, OptionFields, schemasOf } from "./option-fields";

const BOTS: OptionSchema = {
  type: "integer",
  title: "Bots",
  description: "Seats that bots keep filled until people come.",
  minimum: 0,
  maximum: 255,
};

const PRIVATE: OptionSchema = {
  type: "boolean",
  title: "Private",
  description: "Unlisted: only people with your invite link get in.",
};

function submit(game: Game, form: FormData): void {
  openRoom({
    type: "Open",
    game: game.name,
    options: changedOptions(schemasOf(game, "hosted"), form),
    private: form.has("private"),
    bots: Number(form.get("bots")),
  });
}

export function OpenRoomDialog({ first, onClose }: { first: string; onClose: () => void }) {
  const chosen = useSignal(first);
  useEffect(() => forgetOrder, []);
  const game = gameNamed(chosen.value) ?? games.value[0];
  if (!game) return null;
  return (
    <Modal title="Open a room" onClose={onClose}>
      <form
        class="open-form"
        onSubmit={(event) => {
          event.preventDefault();
          if (!awaited.value) submit(game, new FormData(event.currentTarget));
        }}
      >
        <div role="radiogroup" aria-label="Game">
          {games.value.map(({ name, title, blurb }) => (
            <label key={name} class="game-choice">
              <Cover game={name} />
              <span>
                <strong>{title}</strong>
                <small>{blurb}</small>
              </span>
              <input
                type="radio"
                name="game"
                checked={name === game.name}
                onChange={() => (chosen.value = name)}
              />
            </label>
          ))}
        </div>
        <OptionFields key={game.name} game={game.name} schemas={schemasOf(game, "hosted")}>
          <Field name="bots" schema={{ ...BOTS, default: game.bots }} />
          <Field name="private" schema={PRIVATE} />
        </OptionFields>
        <p class="form-problem" role="alert">
          {openingProblem.value}
        </p>
        <button type="submit" class="primary" disabled={!online.value} aria-busy={isOrdering()}>
          Open and play
        </button>
      </form>
    </Modal>
  );
}
