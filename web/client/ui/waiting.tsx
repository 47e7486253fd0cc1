export function Waiting({ children }: { children: string }) {
  return (
    <p class="waiting-note" role="status">
      <img src="/static/logo.svg" alt="" width="48" height="48" />
      {children}…
    </p>
  );
}
