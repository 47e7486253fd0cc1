/** The place beside the room for the builder's bench, which is loaded when it is first wanted. */

import { useEffect, useState } from "preact/hooks";
import type { Director } from "../director";
import type { Controls } from "../input/controls";

export function Annex({ director, controls }: { director: Director; controls: Controls }) {
  const [loaded, setLoaded] = useState<typeof import("../workshop/bench")>();
  const { building, workshop, host } = director;
  useEffect(() => {
    if (!building.value) return;
    import("../workshop/bench").then(setLoaded, () => {
      building.value = false;
      host.notify("The building tools could not be loaded. Reload the page to try again.");
    });
  }, [building.value]);
  if (!building.value || !workshop.value || !loaded) return null;
  return <loaded.Bench director={director} controls={controls} workshop={workshop.value} />;
}
