import { useEffect, useState } from "preact/hooks";
import { get } from "../api";

/**
 * What the API has at `path`, or `missing` if it has nothing. It is fetched again for each
 * `edition`. Meanwhile, as for another path, the last answer stays.
 */
export function useFetched<T extends object | null>(
  path: string,
  missing: T | "failed" = "failed",
  edition: number | string = 0,
): T | "loading" | "failed" {
  const [fetched, setFetched] = useState<T | "loading" | "failed">("loading");
  useEffect(() => {
    let wanted = true;
    get<T>(path).then(
      (answer) => wanted && setFetched(answer),
      ({ cause }) => wanted && setFetched(cause === 404 ? missing : "failed"),
    );
    return () => (wanted = false);
  }, [path, edition]);
  return fetched;
}
