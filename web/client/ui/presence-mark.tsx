import type { ComponentChildren } from "preact";

/** Whether someone is here. `children` may say more than "Online". */
export function PresenceMark(props: { online: boolean; children?: ComponentChildren }) {
  if (!props.online) return <span class="presence">Offline</span>;
  return <span class="presence online">{props.children || "Online"}</span>;
}
