/** The tournament's chat, which only someone with a name can follow. */

import { Channel } from "../channel";
import { asPlayer, chosenName, nameProblem, phase } from "../login";
import { ChannelPanel } from "../ui/channel-panel";
import { showLogin } from "../ui/login-dialog";

/** They outlast the page, so that a draft is still there after a match. */
const channels = new Map<string, Channel>();

export function Chat({ name }: { name: string }) {
  if (phase.value !== "known") return <Invitation />;
  const channel = channels.get(name) ?? new Channel(name);
  channels.set(name, channel);
  return <ChannelPanel channel={channel} title="Tournament chat" />;
}

function Invitation() {
  return (
    <section class="panel side-panel chat-invitation" aria-label="Tournament chat">
      <h2>Tournament chat</h2>
      <button type="button" onClick={() => asPlayer(() => {})}>
        <span>
          Chat as <bdi>{chosenName.value}</bdi>
        </span>
      </button>
      {nameProblem.value && <p>{nameProblem.value}</p>}
      <button type="button" class="text-link" onClick={showLogin}>
        Use your password
      </button>
    </section>
  );
}
