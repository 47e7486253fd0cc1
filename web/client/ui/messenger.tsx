/** Private messages, in a panel that leaves the lobby or the game behind it in play. */

import { conversations, opened } from "../conversations";
import { IconButton } from "./icons";
import { PlayerButton } from "./player-button";
import { Thread } from "./thread";

const BUTTON_ID = "messenger-button";

function close(): void {
  opened.value = null;
  document.getElementById(BUTTON_ID)?.focus();
}

function open(): void {
  const unread = conversations.value.find(({ unread }) => unread.value);
  opened.value = unread?.name ?? "";
}

function Unread({ count }: { count: number }) {
  return count > 0 && <span class="unread-count">{count > 9 ? "9+" : count}</span>;
}

export function MessengerButton() {
  const isOpen = opened.value !== null;
  return (
    <IconButton
      id={BUTTON_ID}
      icon="mail"
      label="Private messages"
      aria-expanded={isOpen}
      onClick={isOpen ? close : open}
    >
      <Unread count={conversations.value.reduce((sum, { unread }) => sum + unread.value, 0)} />
    </IconButton>
  );
}

export function Messenger() {
  if (opened.value === null) return null;
  const all = conversations.value;
  const current = all.find(({ name }) => name === opened.value) ?? all[0];
  return (
    <section
      class="panel messenger"
      aria-label="Private messages"
      onKeyDown={(event) => {
        // Typing must not steer the game.
        event.stopPropagation();
        if (event.key === "Escape") close();
      }}
    >
      <header>
        {current?.name ? (
          <PlayerButton name={current.name} />
        ) : (
          <h2>{current ? "Your team" : "Messages"}</h2>
        )}
        <IconButton icon="close" label="Close messages" onClick={close} />
      </header>
      {all.length > 1 && (
        <nav aria-label="Conversations">
          {all.map(({ name, unread }) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === current?.name}
              onClick={() => (opened.value = name)}
            >
              <bdi>{name || "Your team"}</bdi>
              <Unread count={unread.value} />
            </button>
          ))}
        </nav>
      )}
      {current ? (
        <Thread conversation={current} focused />
      ) : (
        <p>None yet. Pick a player to write to them.</p>
      )}
    </section>
  );
}
