import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { me } from "../login";
import { startReport } from "../reports";
import { IconButton } from "./icons";

const NEAR_END_PIXELS = 24;

/** A box of lines that stays at the newest. Someone who has scrolled up to read is left there. */
export function Log({ label, children }: { label: string; children: ComponentChildren }) {
  const log = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });
  return (
    <div
      ref={log}
      class="room-log"
      role="log"
      aria-label={label}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        following.current = scrollHeight - scrollTop - clientHeight < NEAR_END_PIXELS;
      }}
    >
      {children}
    </div>
  );
}

interface FlagProps {
  line: number;
  name: string;
  text: string;
  /** Whether it was told to this player alone. */
  direct?: boolean;
  /** Every line of its log. */
  among: { name: string }[];
  index: number;
}

/** Reports someone else's line. Tab stops only at a log's last flag, and arrows go to the rest. */
export function LineFlag({ line, name, text, direct = false, among, index }: FlagProps) {
  const own = me.value?.name;
  if (name === own) return null;
  return (
    <IconButton
      icon="flag"
      class="quiet line-flag"
      label="Report this line"
      tabIndex={index === among.findLastIndex((other) => other.name !== own) ? 0 : -1}
      onKeyDown={moveByArrow}
      onClick={() => startReport({ type: "ReportLine", name, line, text, private: direct })}
    />
  );
}

function moveByArrow(event: KeyboardEvent & { currentTarget: HTMLElement }): void {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const log = event.currentTarget.closest("[role=log]");
  if (!step || !log) return;
  event.preventDefault();
  event.stopPropagation();
  const flags = [...log.querySelectorAll<HTMLElement>(".line-flag")];
  flags[flags.indexOf(event.currentTarget) + step]?.focus();
}
