/** What wants the player's attention, in the lobby and in a room alike. */

import { previews } from "../conversation";
import { openConversation } from "../conversations";
import { gameNamed, titleOf } from "../directory";
import { me } from "../login";
import type { Request, Told } from "../messages.gen";
import { readyCheck } from "../queue";
import { answer, requests, situationTime, waiting } from "../situation";
import { Action } from "./action";
import { Clock } from "./clock";
import { Face } from "./face";
import { NameList } from "./name-list";
import { describeOption } from "./option-fields";
import { PlayerName } from "./player-name";
import { showProfile } from "./profile";
import { TournamentCards } from "./tournament-card";
import { ReadyPrompt, WaitCard } from "./wait-card";

export function Dock() {
  return (
    <section class="shell-dock" aria-label="Requests" aria-live="polite">
      {waiting.value && <WaitCard {...waiting.value} />}
      {readyCheck.value && <ReadyPrompt {...readyCheck.value} />}
      <TournamentCards />
      {requests.value.map((request) => (
        <RequestCard key={request.id} {...request} />
      ))}
      {previews.shown.value.map(({ key, item }) => (
        <Preview key={key} told={item} onOpen={() => openConversation(Number(key))} />
      ))}
    </section>
  );
}

function wordsFor({ kind, game, askers, asked, outgoing }: Request) {
  const title = titleOf(game);
  const others = <NameList names={outgoing ? asked : askers} />;
  if (outgoing && kind === "invite") return ["You invited ", others, ` to your ${title} team`];
  if (outgoing && kind === "join") return ["You asked to join ", others, ` in ${title}`];
  if (outgoing) return ["You challenged ", others, ` to ${title}`];
  const s = askers.length === 1 ? "s" : "";
  if (kind === "invite") return [others, ` invite${s} you to their ${title} team`];
  if (kind === "join") return [others, ` ask${s} to join your ${title} team`];
  return [others, ` challenge${s} you to ${title}`];
}

function RequestCard(request: Request) {
  const { game, askers, asked, outgoing, options, seconds } = request;
  const [own, other = ""] = outgoing ? [askers[0], asked[0]] : [asked[0], askers[0]];
  const decides = own === me.value?.name;
  return (
    <article class={outgoing ? "panel dock-card" : "panel dock-card incoming"}>
      <button
        type="button"
        class="quiet"
        aria-label={`Profile of ${other}`}
        onClick={() => showProfile(other)}
      >
        <Face name={other} />
      </button>
      <div>
        <p>{wordsFor(request)}</p>
        {options.map((option) => (
          <small key={option.name}>{describeOption(gameNamed(game), option)}</small>
        ))}
        {!decides && !outgoing && <small>Your captain answers.</small>}
      </div>
      <Clock since={situationTime.value} seconds={seconds} step={-1} />
      {decides && (
        <footer>
          {!outgoing && (
            <Action class="primary" onClick={() => answer(request, true)}>
              Accept
            </Action>
          )}
          <Action onClick={() => answer(request, false)}>
            {outgoing ? "Take back" : "Decline"}
          </Action>
        </footer>
      )}
    </article>
  );
}

function Preview({ told: { sender, to, text }, onOpen }: { told: Told; onOpen: () => void }) {
  return (
    <button type="button" class="panel dock-card message-preview" onClick={onOpen}>
      <Face name={sender} />
      <span>
        <small>
          <PlayerName name={sender} /> to {to ? "you" : "the team"}
        </small>
        <span dir="auto">{text}</span>
      </span>
      <small>Reply</small>
    </button>
  );
}
