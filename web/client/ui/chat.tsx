import { useLayoutEffect, useRef } from "preact/hooks";
import { me } from "../login";
import { mutePrompt } from "../sanctions";
import type { Visit } from "../visit";
import { LineFlag, Log } from "./chat-log";
import { IconButton } from "./icons";
import { PlayerName } from "./player-name";

export function ChatLog({ visit }: { visit: Visit }) {
  return (
    <Log label="Messages">
      {visit.lines.value.map(({ line, seat, name, text, team }, index, all) => (
        <p key={line} class={team ? "for-team" : undefined}>
          <LineFlag line={line} name={name} text={text} among={all} index={index} />
          <PlayerName name={name} coloured />{" "}
          {seat === 0 && <span class="name-mark">watching</span>}{" "}
          {team && <span class="name-mark">team</span>} <span dir="auto">{text}</span>
        </p>
      ))}
    </Log>
  );
}

function meansToChat({ key, target, defaultPrevented }: KeyboardEvent): boolean {
  const controls = "a, button, input, select, textarea, summary, dialog";
  return key === "Enter" && !defaultPrevented && !(target as Element).closest(controls);
}

export function ChatBar({ visit }: { visit: Visit }) {
  const input = useRef<HTMLInputElement>(null);
  const { audience } = visit.link.value;
  const toTeam = audience.value === "team";
  useLayoutEffect(() => {
    function focusOnEnter(event: KeyboardEvent) {
      if (!meansToChat(event)) return;
      event.preventDefault();
      input.current?.focus();
    }
    addEventListener("keydown", focusOnEnter);
    return () => removeEventListener("keydown", focusOnEnter);
  }, []);
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        if (visit.draft.value.trim()) visit.sayDraft();
        else input.current?.blur();
      }}
    >
      {audience.value && (
        <button
          type="button"
          class={toTeam ? "chat-audience for-team" : "chat-audience"}
          aria-label={toTeam ? "Team: switch to everyone" : "Everyone: switch to team"}
          onClick={() => {
            audience.value = toTeam ? "everyone" : "team";
            input.current?.focus();
          }}
        >
          {toTeam ? "Team" : "Everyone"}
        </button>
      )}
      <input
        ref={input}
        aria-label="Chat"
        placeholder={mutePrompt.value || (toTeam ? "Tell your team" : "Say something")}
        value={visit.draft.value}
        onInput={(event) => (visit.draft.value = event.currentTarget.value)}
        onKeyDown={(event) => {
          // Typing must not steer the game.
          event.stopPropagation();
          if (event.key === "Escape") event.currentTarget.blur();
        }}
        maxLength={me.value?.chat_characters}
        autocomplete="off"
        enterkeyhint="send"
      />
      <IconButton type="submit" icon="send" label="Send" />
    </form>
  );
}
