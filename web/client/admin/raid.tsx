import { TextField } from "../ui/text-field";
import { type Action, ActionButton, HOUR } from "./action-dialog";
import { dated, Loaded, Mark, Rows } from "./parts";
import { PublicChat } from "./public-chat";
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

function titleOf(modes: Mode[]): string {
  return modes.length > 1 ? "all measures" : `${modes[0]?.title.toLowerCase()}`;
}

function start(chosen: Mode[]): Action {
  const modes = chosen.map(({ mode }) => mode);
  const pace = { name: "pace", type: "number", min: 1, max: 3600, defaultValue: "30" } as const;
  return {
    verb: "Turn on",
    object: titleOf(chosen),
    reason: "",
    seconds: HOUR,
    effect: `${chosen.map(({ effect }) => effect).join(" ")} Those who are stopped are told the reason.`,
    fields: modes.includes("slow") && <TextField label="Seconds between lines" {...pace} />,
    async run({ reason, seconds, field }) {
      const pace_seconds = Number(field("pace")) || undefined;
      await ask("raid", { modes, seconds, reason, pace_seconds });
      return `Turned on: ${titleOf(chosen)}.`;
    },
  };
}

function end(chosen: Mode[]): Action {
  const modes = chosen.map(({ mode }) => mode);
  return {
    verb: "Turn off",
    object: titleOf(chosen),
    effect: "That holds at once.",
    run: () => ask("raid", { modes, on: false }).then(() => `Turned off: ${titleOf(chosen)}.`),
  };
}

export function RaidTab() {
  const asked = useAsked<Measure[]>("raid_modes");
  const allOn = asked.answer?.length === MODES.length;
  return (
    <>
      <header>
        <h1>Raid</h1>
        <ActionButton
          action={allOn ? end(MODES) : start(MODES)}
          label={allOn ? "Turn all off" : "Turn all on"}
        />
      </header>
      <Loaded asked={asked}>
        {(measures) => (
          <Rows of={MODES} none="">
            {(each) => <Switch each={each} on={measures.find(({ mode }) => mode === each.mode)} />}
          </Rows>
        )}
      </Loaded>
      <PublicChat />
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
      <ActionButton action={on ? end([each]) : start([each])} />
    </>
  );
}
