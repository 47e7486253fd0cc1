import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Conversation } from "../conversations";
import { me } from "../login";
import { IconButton } from "./icons";
import { PlayerName } from "./player-name";

interface ThreadProps {
  conversation: Conversation;
  focused?: boolean;
}

/** A conversation's lines, and the box to add one. */
export function Thread({ conversation, focused = false }: ThreadProps) {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => conversation.read(), [conversation]);
  useLayoutEffect(() => {
    if (focused) input.current?.focus();
  }, [conversation, focused]);
  const { name, lines, draft } = conversation;
  const prompt = name ? `Message ${name}` : "Message your team";
  return (
    <div class="thread">
      {/* The outer box is reversed, which keeps it scrolled to the latest line. */}
      <div>
        <div role="log" aria-label={name ? `Messages with ${name}` : "Team chat"}>
          {lines.value.map(({ number, sender, text }) => (
            <p key={number}>
              <PlayerName name={sender} coloured /> <span dir="auto">{text}</span>
            </p>
          ))}
        </div>
        {!lines.value.length && (
          <small>Only {name ? "the two of you" : "your team"} can read this.</small>
        )}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          conversation.sendDraft();
        }}
      >
        <input
          ref={input}
          aria-label={prompt}
          placeholder={prompt}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          maxLength={me.value?.chat_characters}
          autocomplete="off"
          enterkeyhint="send"
        />
        <IconButton type="submit" icon="send" label="Send the message" />
      </form>
    </div>
  );
}
