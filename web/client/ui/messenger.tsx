/** Private messages, in a panel that leaves the lobby or the game behind it in play. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { online, send } from "../connection";
import { type Conversation, TEAM } from "../conversation";
import { conversations, fetchEarlierThreads, inbox, opened } from "../conversations";
import type { Threads } from "../messages.gen";
import { Action } from "./action";
import { Face } from "./face";
import { Icon, IconButton } from "./icons";
import { PlayerButton } from "./player-button";
import { PlayerName } from "./player-name";
import { plural } from "./plural";
import { Thread } from "./thread";
import { Unread } from "./unread";

const BUTTON_ID = "messenger-button";

function close(): void {
  opened.value = null;
  document.getElementById(BUTTON_ID)?.focus();
}

/** Straight to a conversation, if there is no doubt which. */
function open(): void {
  const unread = conversations.value.filter(({ unread }) => unread.value);
  const [first, second] = unread.length ? unread : conversations.value;
  opened.value = first && !second ? first : "list";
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
  const shown = opened.value;
  if (!shown) return null;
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
        {shown === "list" ? <h2>Messages</h2> : <ThreadTitle conversation={shown} />}
        <IconButton icon="close" label="Close messages" onClick={close} />
      </header>
      {shown === "list" ? <List /> : <Thread conversation={shown} focused />}
    </section>
  );
}

function ThreadTitle({ conversation }: { conversation: Conversation }) {
  const name = conversation.name.value;
  const others = conversations.value.filter((other) => other !== conversation);
  return (
    <>
      <IconButton icon="back" label="All conversations" onClick={() => (opened.value = "list")}>
        <Unread count={others.reduce((sum, { unread }) => sum + unread.value, 0)} />
      </IconButton>
      {name && <PlayerButton name={name} />}
      {!name && <h2>{conversation.player === TEAM ? "Your team" : "(deleted)"}</h2>}
    </>
  );
}

function List() {
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => list.current?.focus(), []);
  const all = conversations.value;
  return (
    <>
      <nav ref={list} aria-label="Conversations" tabIndex={-1}>
        {!all.length && <p class="form-help">None yet. Pick a player to write to them.</p>}
        {all.map((conversation) => (
          <Row key={conversation.player} conversation={conversation} />
        ))}
        {inbox.value?.more && (
          <Action class="text-link" onClick={fetchEarlierThreads}>
            Earlier conversations
          </Action>
        )}
      </nav>
      {inbox.value && <Settings {...inbox.value} />}
    </>
  );
}

function Row({ conversation }: { conversation: Conversation }) {
  const name = conversation.name.value;
  return (
    <button type="button" class="quiet player-button" onClick={() => (opened.value = conversation)}>
      {name ? (
        <Face name={name} />
      ) : (
        <span class="player-face">
          <Icon name="people" />
        </span>
      )}
      {name ? <PlayerName name={name} /> : "Your team"}
      <Unread count={conversation.unread.value} />
    </button>
  );
}

function Settings({ friends_only, days }: Threads) {
  return (
    <footer>
      <label>
        <input
          type="checkbox"
          checked={friends_only}
          disabled={!online.value}
          onChange={(event) => send({ type: "SetFriendsOnly", on: event.currentTarget.checked })}
        />
        Only friends can write to me
      </label>
      <small>Messages are kept for {plural(days, "day")}.</small>
    </footer>
  );
}
