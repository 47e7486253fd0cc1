/** Holds back a step that would part the player from their team or a friend, until they agree. */

import { effect, signal } from "@preact/signals";
import { me } from "./login";

export interface Question {
  title: string;
  text: string;
  /** What the button that goes ahead says. */
  yes: string;
  no?: string;
  action: () => void;
}

export const question = signal<Question | null>(null);

effect(() => {
  if (!me.value) question.value = null;
});
