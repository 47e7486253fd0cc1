import { LOGO } from "../root";

export function Waiting({ children }: { children: string }) {
  return (
    <p class="waiting-note" role="status">
      <img src={LOGO} alt="" width="48" height="48" />
      {children}…
    </p>
  );
}
