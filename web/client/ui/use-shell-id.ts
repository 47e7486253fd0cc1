import { useId } from "preact/hooks";

/** A game bundles a Preact of its own, whose ids count from the same start. */
export function useShellId(): string {
  return `shell-${useId()}`;
}
