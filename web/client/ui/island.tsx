/** The lobby's picture: four players on a floating board. */

const SIDE = 5;
const TILES = Array.from({ length: SIDE * SIDE }, (_, i) => [i % SIDE, Math.floor(i / SIDE)]);
const LIT: Record<string, string> = {
  "0,3": "#ff8a96",
  "0,4": "#ff8a96",
  "1,4": "#ff8a96",
  "3,0": "#6fe3b0",
  "4,0": "#6fe3b0",
  "4,1": "#6fe3b0",
};
const PLAYERS = [
  { x: 0.5, y: 0.5, colour: "#c9a2ff", gaze: 1 },
  { x: 3.5, y: 0.6, colour: "#52d69b", gaze: -3 },
  { x: 0.6, y: 3.4, colour: "#ff6b7a", gaze: 3 },
  { x: 2.6, y: 2.9, colour: "#ffcb47", gaze: 3 },
];
const SPARKS = ["-170 10", "-96 -38", "104 -44", "176 22", "150 186", "-158 180"];

function at(x: number, y: number): string {
  return `translate(${(x - y) * 40} ${(x + y) * 20})`;
}

export function Island() {
  return (
    <svg class="island-art" viewBox="-210 -60 420 300" aria-hidden="true">
      {SPARKS.map((place) => (
        <path
          key={place}
          transform={`translate(${place})`}
          d="M0-7Q1-1 7 0 1 1 0 7-1 1-7 0-1-1 0-7Z"
          fill="#aab3dc"
        />
      ))}
      <path d="M-200 100 0 200v26l-200-100Z" fill="#3f4bb0" />
      <path d="M200 100 0 200v26l200-100Z" fill="#2f3888" />
      {TILES.map(([x = 0, y = 0]) => (
        <path
          key={`${x},${y}`}
          transform={at(x, y)}
          d="M0 0 40 20 0 40-40 20Z"
          fill={LIT[`${x},${y}`] ?? ((x + y) % 2 ? "#6b7bf0" : "#7c8cff")}
          stroke="#5966d6"
        />
      ))}
      {PLAYERS.map(({ x, y, colour, gaze }) => (
        <g key={colour} class="island-piece" transform={at(x, y)}>
          <ellipse rx="24" ry="11" fill="#141a33" opacity="0.3" />
          <g>
            <path d="M-10-8v6M10-8v6" stroke="#141a33" stroke-width="9" stroke-linecap="round" />
            <path
              d="M-22-24l-9 5M22-24l8-9"
              stroke={colour}
              stroke-width="8"
              stroke-linecap="round"
            />
            <rect x="-24" y="-52" width="48" height="46" rx="17" fill={colour} />
            <g fill="#141a33" transform={`translate(${gaze} 0)`}>
              <ellipse cx="-7" cy="-33" rx="2.8" ry="4" />
              <ellipse cx="7" cy="-33" rx="2.8" ry="4" />
              <path d="M-6-24H6a6 6 0 0 1-12 0Z" />
            </g>
          </g>
        </g>
      ))}
      <g class="island-piece" transform={at(4.1, 2.8)}>
        <ellipse rx="12" ry="6" fill="#141a33" opacity="0.3" />
        <g>
          <circle cy="-12" r="12" fill="#f3f5ff" />
          <path d="M-11-17q13 0 17 15l4-4Q6-20-7-22Z" fill="#ff6b7a" />
        </g>
      </g>
    </svg>
  );
}
