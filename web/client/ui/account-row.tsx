import type { ComponentChildren } from "preact";

interface RowProps {
  title: string;
  help: ComponentChildren;
  /** Its button. */
  children: ComponentChildren;
}

/** One thing that can be done in the account dialog. */
export function AccountRow({ title, help, children }: RowProps) {
  return (
    <div class="account-row">
      <div>
        <h3>{title}</h3>
        <small>{help}</small>
      </div>
      {children}
    </div>
  );
}
