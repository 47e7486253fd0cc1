import type { ComponentChildren } from "preact";
import { IconButton } from "../ui/icons";
import { propose } from "./action-dialog";
import { removeLine } from "./actions";
import { Mark } from "./parts";

export interface Line {
  line: number;
  at: number;
  name: string;
  text: string;
  /** In evidence, the author's id. */
  author?: number;
  place?: string;
  reported?: boolean;
}

interface LineRowProps {
  line: Line;
  /** Whether its author is under suspicion. */
  theirs: boolean;
  removable: boolean;
  tick?: ComponentChildren;
  /** The author's name. */
  children: ComponentChildren;
}

/** A line of chat, with a button that removes it. */
export function LineRow({ line: whole, theirs, removable, tick, children }: LineRowProps) {
  const { line, at, name, text, place, reported } = whole;
  return (
    <li class={reported ? "reported" : theirs ? "theirs" : ""}>
      {tick}
      <div>
        <small>
          {children} {new Date(at * 1000).toLocaleTimeString()}{" "}
          {reported && <Mark tone="bad">reported</Mark>}
        </small>
        <p dir="auto">{text}</p>
      </div>
      {removable && line > 0 && (
        <IconButton
          icon="bin"
          label={`Remove: ${text}`}
          onClick={() => propose(removeLine(line, name, text, place === "private"))}
        />
      )}
    </li>
  );
}
