import { plural } from "../ui/plural";
import { TextField } from "../ui/text-field";
import { type Action, ActionButton, DAY } from "./action-dialog";
import { unban, unmute } from "./actions";
import { Loaded, Mark, Rows, Section, Who } from "./parts";
import { type Term, TermText } from "./sanctions";
import { ask, isAdmin, useAsked } from "./server";

type Ban = Term & { target: string; kind: "player" | "address"; addresses: number };
type Mute = Term & { name: string; guests: number };

/** The server takes anything else for a player's name. */
const ADDRESS = /^(\d+(\.\d+){3}|[\da-f]*:[\da-f]*:[\da-f:.]*)(\/[\d.]+)?$/i;

const banAddress: Action = {
  verb: "Ban",
  object: "an address",
  reason: "",
  seconds: DAY,
  grave: true,
  effect: "Everyone at that address or in that range is shut out, and many may share one.",
  fields: <TextField label="Address or range" name="target" placeholder="203.0.113.0/24" />,
  async run({ reason, seconds, field }) {
    const target = field("target").trim();
    if (!ADDRESS.test(target))
      throw new Error("That is not an address. To ban a player, find them under Players.");
    const removed = await ask<string[]>("ban", { target, seconds, reason });
    return `Banned. Removed: ${removed.join(", ") || "nobody"}.`;
  },
};

export function BansTab() {
  return (
    <>
      <header>
        <h1>Bans and mutes</h1>
        {isAdmin() && <ActionButton action={banAddress} label="Ban an address" />}
      </header>
      <Section title="Banned">
        <Loaded asked={useAsked<Ban[]>("bans")}>
          {(bans) => (
            <Rows of={[...bans].reverse()} none="Nobody is banned.">
              {(ban) => <BanRow ban={ban} />}
            </Rows>
          )}
        </Loaded>
      </Section>
      <Section title="Muted">
        <Loaded asked={useAsked<Mute[]>("mutes")}>
          {(mutes) => (
            <Rows of={[...mutes].reverse()} none="Nobody is muted.">
              {(mute) => (
                <>
                  <div>
                    <strong>
                      <Who name={mute.name} />{" "}
                      {mute.guests > 0 && <Mark>and {plural(mute.guests, "later guest")}</Mark>}
                    </strong>
                    <TermText {...mute} />
                  </div>
                  <ActionButton action={unmute(mute.name)} />
                </>
              )}
            </Rows>
          )}
        </Loaded>
      </Section>
    </>
  );
}

function BanRow({ ban }: { ban: Ban }) {
  const ofPlayer = ban.kind === "player";
  return (
    <>
      <div>
        <strong>
          {ofPlayer ? <Who name={ban.target} /> : ban.target}{" "}
          {ban.addresses > 0 && <Mark>and {plural(ban.addresses, "address", "addresses")}</Mark>}
        </strong>
        <TermText {...ban} />
      </div>
      <ActionButton action={unban(ban.target, ofPlayer)} />
    </>
  );
}
