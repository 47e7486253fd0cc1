import type { ComponentChildren } from "preact";
import { Island } from "./island";
import { SiteFooter } from "./site-footer";

/** A page of one small panel. */
export function Solo({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <main class="solo-page">
      <Island />
      <div class="panel">
        <h1>{title}</h1>
        {children}
      </div>
      <SiteFooter />
    </main>
  );
}
