import { useLayoutEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import { GameSwitch } from "../ui/game-switch";
import { Loaded } from "./parts";
import { go, pathTo, place } from "./place";
import { useAsked } from "./server";

const POLL_MS = 10_000;
const HEIGHT = 150;

const SPANS = [
  { name: "hour", title: "Hour" },
  { name: "day", title: "Day" },
];
const CHARTS = {
  players: "Players",
  matches: "Matches under way",
  cpu_percent: "Processor, % of a core",
  tick_lateness_p99_ms: "Tick lateness, p99 in ms",
  rooms: "Open rooms",
  rss_mb: "Memory, MB",
  sent_kb_per_second: "Sent, kB a second",
  refusals_per_minute: "Refusals a minute",
};

type Sample = Record<keyof typeof CHARTS | "at", number> & { node?: string };
type Field = keyof typeof CHARTS;

/** In a cluster, the others are of the node that coordinates. */
const OF_THE_SITE = ["players", "matches", "rooms"];

export function LoadTab() {
  const { span = "hour" } = place.value.query;
  const wait =
    span === "day"
      ? "The day’s peaks are kept for each four minutes"
      : "Samples are ten seconds apart";
  return (
    <>
      <header>
        <h1>Load</h1>
        <GameSwitch games={SPANS} chosen={span} onChoose={(span) => go(pathTo("load", { span }))} />
      </header>
      <p class="form-help">{wait}, since the server last started.</p>
      <Loaded asked={useAsked<Sample[]>("load", { span }, POLL_MS)}>
        {(samples) =>
          samples.length < 2 ? (
            <p class="console-none">There are too few to draw yet.</p>
          ) : (
            <div class="console-charts">
              {Object.entries(CHARTS).map(([field, title]) => (
                <Chart
                  key={field}
                  title={titled(title, field, samples[0]?.node)}
                  samples={samples}
                  field={field as Field}
                />
              ))}
            </div>
          )
        }
      </Loaded>
    </>
  );
}

function titled(title: string, field: string, node?: string) {
  return node && !OF_THE_SITE.includes(field) ? `${title} (node ${node})` : title;
}

function Chart(props: { title: string; samples: Sample[]; field: Field }) {
  const { title, samples, field } = props;
  const holder = useRef<HTMLDivElement>(null);
  const values = samples.map((sample) => sample[field]);
  useLayoutEffect(() => {
    const element = holder.current;
    if (!element) return;
    const plot = new uPlot(options(element), [samples.map(({ at }) => at), values], element);
    const sizes = new ResizeObserver(() =>
      plot.setSize({ width: element.clientWidth, height: HEIGHT }),
    );
    sizes.observe(element);
    return () => {
      sizes.disconnect();
      plot.destroy();
    };
  }, [samples]);
  return (
    <figure class="panel">
      <figcaption>
        {title}
        <strong>{values.at(-1)}</strong>
        <small>peak {Math.max(...values)}</small>
      </figcaption>
      <div ref={holder} aria-hidden="true" />
    </figure>
  );
}

/** A canvas cannot read the theme's variables, so the colours come from its holder's style. */
function options(holder: HTMLElement): uPlot.Options {
  const { color, borderColor, outlineColor, fontFamily } = getComputedStyle(holder);
  const lines = { stroke: borderColor, width: 1 };
  const axis = { stroke: outlineColor, font: `12px ${fontFamily}`, ticks: { show: false } };
  const clock = (at: number) => new Date(at * 1000).toLocaleTimeString([], { timeStyle: "short" });
  return {
    width: holder.clientWidth,
    height: HEIGHT,
    legend: { show: false },
    cursor: { show: false },
    scales: { y: { range: (_, __, most) => [0, Math.max(most * 1.15, 4)] } },
    series: [{}, { stroke: color, width: 2, points: { show: false } }],
    axes: [
      {
        ...axis,
        size: 26,
        space: 80,
        grid: { show: false },
        incrs: [60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600, 43_200],
        values: (_, times) => times.map(clock),
      },
      { ...axis, size: 44, grid: lines },
    ],
  };
}
