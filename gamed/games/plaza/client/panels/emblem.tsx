/** A team's shape, as it is on its tiles and its shirts. */

const SHAPES: Record<string, string> = {
  red: "M8 1 16 15H0z",
  green: "M2 2h12v12H2z",
  blue: "M8 1a7 7 0 0 0 0 14A7 7 0 0 0 8 1",
  yellow: "m8 0 2.4 5.2 5.6.6-4.2 3.9L13 15.3 8 12.5l-5 2.8 1.2-5.6L0 5.8l5.6-.6z",
};

export function Emblem({ team }: { team: string }) {
  return (
    <svg class="plaza-emblem" viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[team]} />
    </svg>
  );
}
