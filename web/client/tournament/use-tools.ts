import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { notify } from "../notices";

const tools = signal<typeof import("./director") | null>(null);

/** The director's and the moderators' parts of the page, once they are `wanted` and have come. */
export function useTools(wanted: boolean) {
  useEffect(() => {
    if (!wanted) return;
    import("./director").then(
      (module) => (tools.value = module),
      () => notify("A part of this page could not be loaded. Reload the page to try again."),
    );
  }, [wanted]);
  return tools.value;
}
