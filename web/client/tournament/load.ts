/** Fetches the tournaments' styles, which a visit to the lobby does not need. */

import { loadStyles } from "../stylesheet";

let loading: Promise<unknown> | undefined;

/** Gives a module that is being imported, once it can be shown. */
export async function withStyles<T>(module: Promise<T>): Promise<T> {
  loading ??= loadStyles("tournament");
  return (await Promise.all([module, loading]))[0];
}
