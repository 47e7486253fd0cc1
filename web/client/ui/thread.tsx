import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { type Conversation, type Line, TEAM } from "../conversation";
import { me } from "../login";
import { mutePrompt } from "../sanctions";
import { Action } from "./action";
import { LineFlag } from "./chat-log";
import { IconButton } from "./icons";
import { PlayerName } from "./player-name";

const PAUSE_SECONDS = 15 * 60;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A line is dated if it comes first, or after a pause. */
function whenOf({ at }: Line, previous?: Line): string | undefined {
  return at - (previous?.at ?? 0) > PAUSE_SECONDS ? WHEN.format(at * 1000) : undefined;
}

interface ThreadProps {
  conversation: Conversation;
  focused?: boolean;
}

/** A conversation's lines, and the box to add one. */
export function Thread({ conversation, focused = false }: ThreadProps) {
  const input = useRef<HTMLInputElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  useEffect(() => conversation.read(), [conversation]);
  useLayoutEffect(() => {
    if (focused) input.current?.focus();
  }, [conversation, focused]);
  const { player, lines, more, draft, deleted } = conversation;
  const name = conversation.name.value;
  const team = player === TEAM;
  const prompt = `Message ${team ? "your team" : name}`;
  const senderOf = (line: Line) => line.sender ?? (line.yours ? (me.value?.name ?? "") : name);
  const named = lines.value.map((line) => ({ ...line, name: senderOf(line) }));
  return (
    <div class="thread">
      {/* The outer box is reversed, which keeps it scrolled to the latest line. */}
      <div ref={scroller}>
        <div role="log" aria-label={team ? "Team chat" : `Messages with ${name}`}>
          {named.map((line, i) => (
            <p key={line.line || i} data-when={team ? undefined : whenOf(line, lines.value[i - 1])}>
              <LineFlag {...line} direct={!team} among={named} index={i} />
              <PlayerName name={line.name} coloured /> <span dir="auto">{line.text}</span>
            </p>
          ))}
        </div>
        {more.value && (
          <Action class="text-link" onClick={() => conversation.fetchEarlier()}>
            Earlier messages
          </Action>
        )}
        {deleted && <small>This account has been deleted, and its messages with it.</small>}
        {!deleted && !lines.value.length && (
          <small>Only {team ? "your team" : "the two of you"} can read this.</small>
        )}
      </div>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          conversation.sendDraft();
          scroller.current?.scrollTo(0, 0);
        }}
      >
        <input
          ref={input}
          aria-label={prompt}
          placeholder={mutePrompt.value || prompt}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          readOnly={deleted}
          maxLength={me.value?.chat_characters}
          autocomplete="off"
          enterkeyhint="send"
        />
        <IconButton type="submit" icon="send" label="Send the message" disabled={deleted} />
      </form>
    </div>
  );
}
