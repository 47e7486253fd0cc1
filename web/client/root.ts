/** The path that gamed is served under: `/`, or one such as `/play/` that a proxy has chosen. */
export const ROOT = new URL("..", import.meta.url).pathname; // The shell is in its static/.

export const LOGO = `${ROOT}logo`;

/** The page's path after the root, such as `room/7`. */
export function currentPath(): string {
  return location.pathname.slice(ROOT.length);
}
