import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { chosenName, nameProblem, phase } from "../login";
import { suggestName } from "../names";
import { IconButton } from "./icons";
import { showLogin } from "./login-dialog";
import { OtherGuests } from "./other-guests";

function choose(name: string) {
  chosenName.value = name;
  nameProblem.value = "";
}

export function NameForm({ action, onSubmit }: { action: string; onSubmit: () => void }) {
  const input = useRef<HTMLInputElement>(null);
  useSignalEffect(() => {
    if (nameProblem.value) input.current?.focus();
  });
  return (
    <form
      class="name-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit();
      }}
    >
      <label for="player-name">Your name</label>
      <div class="name-field">
        <input
          id="player-name"
          ref={input}
          value={chosenName.value}
          onInput={(event) => choose(event.currentTarget.value)}
          onFocus={(event) => event.currentTarget.select()}
          aria-invalid={nameProblem.value !== ""}
          aria-describedby="name-problem"
          autocomplete="nickname"
          enterkeyhint="go"
          spellcheck={false}
          maxLength={100}
          required
        />
        <IconButton icon="dice" label="Suggest another" onClick={() => choose(suggestName())} />
      </div>
      <button type="submit" class="primary" aria-busy={phase.value === "checking-name"}>
        {action}
      </button>
      <p id="name-problem" class="form-problem" role="alert">
        {nameProblem.value}
      </p>
      <p class="login-offer">
        Have a password?{" "}
        <button type="button" class="text-link" onClick={showLogin}>
          Log in
        </button>
      </p>
      <OtherGuests />
    </form>
  );
}
