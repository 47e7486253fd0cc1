import { useEffect, useState } from "preact/hooks";

const SETTLE_MS = 400;

/** False just after `subject` appears or changes, when a thumb may be aiming at something else. */
export function useSettled(subject = ""): boolean {
  const [settled, settle] = useState<string | null>(null);
  useEffect(() => {
    const timer = setTimeout(() => settle(subject), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [subject]);
  return settled === subject;
}
