import { ROOT } from "./root";

/** Adds one of the shell's other stylesheets to the page. */
export function loadStyles(name: string): Promise<unknown> {
  return new Promise((onload) => {
    const link = { rel: "stylesheet", href: `${ROOT}static/${name}.css`, onload, onerror: onload };
    document.head.append(Object.assign(document.createElement("link"), link));
  });
}
