import { TextField } from "../ui/text-field";
import { type Action, ActionButton, HOUR } from "./action-dialog";
import { dated, Loaded, Mark, Rows, Section } from "./parts";
import { type Line, Lines } from "./report";
import { ask, useAsked } from "./server";

interface Measure {
  mode: string;
  until: number | null;
}

const MODES = [
  { mode: "slow", title: "Slow mode", effect: "Each player must wait between lines." },
  { mode: "no-new-chat", title: "No chat for new players", effect: "New accounts cannot write." },
  {
    mode: "no-new-guests",
    title: "No new guests",
    effect: "Only those who have an account already can come in.",
  },
];

type Mode = (typeof MODES)[number];

function start({ mode, title, effect }: Mode): Action {
  const pace = { name: "pace", type: "number", min: 1, max: 3600, defaultValue: "30" } as const;
  return {
    verb: "Turn on",
    object: title.toLowerCase(),
    reason: "",
    seconds: HOUR,
    effect: `${effect} Those whom it stops are told the reason.`,
    fields: mode === "slow" && <TextField label="Seconds between lines" {...pace} />,
    async run({ reason, seconds, field }) {
      const pace_seconds = Number(field("pace")) || undefined;
      await ask("raid", { modes: [mode], seconds, reason, pace_seconds });
      return `${title} is on.`;
    },
  };
}

function end({ mode, title }: Mode): Action {
  return {
    verb: "Turn off",
    object: title.toLowerCase(),
    effect: "It ends at once.",
    run: () => ask("raid", { modes: [mode], on: false }).then(() => `${title} is off.`),
  };
}

export function RaidTab() {
  return (
    <>
      <h1>Raid</h1>
      <Loaded asked={useAsked<Measure[]>("raid_modes")}>
        {(measures) => (
          <Rows of={MODES} none="">
            {(each) => <Switch each={each} on={measures.find(({ mode }) => mode === each.mode)} />}
          </Rows>
        )}
      </Loaded>
      <Section title="Public chat, newest first">
        <Loaded asked={useAsked<Line[]>("chat")}>
          {(lines) =>
            lines.length ? (
              <div class="panel console-complaint">
                <Lines lines={[...lines].reverse()} />
              </div>
            ) : (
              <p class="console-none">Nobody has spoken lately.</p>
            )
          }
        </Loaded>
      </Section>
    </>
  );
}

function Switch({ each, on }: { each: Mode; on?: Measure }) {
  return (
    <>
      <div>
        <strong>
          {each.title} {on && <Mark tone="bad">on</Mark>}
        </strong>
        <small>{on ? (on.until ? `Until ${dated(on.until)}` : "No end") : each.effect}</small>
      </div>
      <ActionButton action={on ? end(each) : start(each)} />
    </>
  );
}
