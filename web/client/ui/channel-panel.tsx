import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Channel } from "../channel";
import { me } from "../login";
import { mutePrompt } from "../sanctions";
import { Stored } from "../stored";
import { LineFlag, Log } from "./chat-log";
import { IconButton } from "./icons";
import { PlayerName } from "./player-name";

const choice = new Stored("localStorage", "chat");

interface PanelProps {
  channel: Channel;
  title: string;
  /** Whether it starts folded for someone who has never chosen. */
  folded?: boolean;
}

/** A public channel's chat. While it is folded away, none of it is fetched. */
export function ChannelPanel({ channel, title, folded = false }: PanelProps) {
  const shown = useSignal(choice.value ? choice.value === "shown" : !folded);
  function toggle() {
    shown.value = !shown.value;
    choice.value = shown.value ? "shown" : "hidden";
  }
  return (
    <section class="panel side-panel channel-panel" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <button type="button" class="text-link" aria-expanded={shown.value} onClick={toggle}>
          {shown.value ? "Hide" : "Show"}
        </button>
      </header>
      {shown.value && <Lines channel={channel} />}
    </section>
  );
}

function Lines({ channel }: { channel: Channel }) {
  useLayoutEffect(() => channel.follow(), [channel]);
  const { lines, draft, problem } = channel;
  return (
    <>
      <Log label="Recent lines">
        {lines.value?.map(({ id, name, text }, index, all) => (
          <p key={id}>
            <LineFlag line={id} name={name} text={text} among={all} index={index} />
            <PlayerName name={name} coloured /> <span dir="auto">{text}</span>
          </p>
        )) ?? <p />}
      </Log>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          channel.sendDraft();
        }}
      >
        <input
          aria-label="Write to everyone"
          placeholder={mutePrompt.value || "Write to everyone"}
          value={draft.value}
          onInput={(event) => (draft.value = event.currentTarget.value)}
          maxLength={me.value?.chat_characters}
          autocomplete="off"
          enterkeyhint="send"
        />
        <IconButton type="submit" icon="send" label="Post" />
      </form>
      {problem.value && (
        <div class="form-problem" role="alert">
          {problem.value}
        </div>
      )}
    </>
  );
}
