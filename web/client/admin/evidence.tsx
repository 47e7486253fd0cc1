/** A report's complaints, and the chat that came with them. */

import { PlayerName } from "../ui/player-name";
import { type Line, LineRow } from "./line";
import { Mark, Rows, Section, When, Who } from "./parts";

export interface Complaint {
  reporter: string;
  at: number;
  offence: string;
  note: string;
  evidence: Line[];
}

/** Each line once, however many complaints quote it, under the place where it was said. */
function transcripts(complaints: Complaint[]): [string, Line[]][] {
  const places = new Map<string, Map<number, Line>>();
  for (const { reporter, evidence } of complaints) {
    for (const line of evidence) {
      const place = line.place === "private" ? `private, with ${reporter}` : `${line.place}`;
      const lines = places.get(place) ?? new Map<number, Line>();
      if (!lines.get(line.line)?.reported) places.set(place, lines.set(line.line, line));
    }
  }
  return [...places].map(([place, lines]) => [
    place,
    [...lines.values()].sort((a, b) => a.line - b.line),
  ]);
}

export function Evidence({ complaints, suspect }: { complaints: Complaint[]; suspect: number }) {
  const places = transcripts(complaints);
  return (
    <>
      <Section title="Complaints">
        <div class="console-complaints">
          <Rows of={complaints} none="None is left.">
            {({ reporter, at, offence, note, evidence }) => (
              <div>
                <span>
                  <Who name={reporter} /> <Mark>{offence}</Mark>{" "}
                  <small>
                    <When at={at} />
                  </small>
                </span>
                {note && <p dir="auto">{note}</p>}
                {evidence.map(
                  ({ line, text, reported }) =>
                    reported && (
                      <blockquote key={line} dir="auto">
                        {text}
                      </blockquote>
                    ),
                )}
              </div>
            )}
          </Rows>
        </div>
      </Section>
      <Section title="Evidence">
        {places.map(([place, lines]) => (
          <article key={place} class="panel console-transcript">
            <h3>{place}</h3>
            <ol class="console-lines">
              {lines.map((line) => (
                <LineRow
                  key={line.line}
                  line={line}
                  theirs={line.author === suspect}
                  removable={line.author === suspect}
                >
                  <PlayerName name={line.name} coloured />
                </LineRow>
              ))}
            </ol>
          </article>
        ))}
        {!places.length && <p class="console-none">The server had no chat to attach.</p>}
      </Section>
    </>
  );
}
