import { useEffect, useState } from "preact/hooks";
import { get } from "../api";

/** What the API has at `path`. While another path is fetched, the last answer stays. */
export function useFetched<T extends object | null>(path: string): T | "loading" | "failed" {
  const [fetched, setFetched] = useState<T | "loading" | "failed">("loading");
  useEffect(() => {
    let wanted = true;
    get<T>(path).then(
      (answer) => wanted && setFetched(answer),
      () => wanted && setFetched("failed"),
    );
    return () => (wanted = false);
  }, [path]);
  return fetched;
}
