/** Loads a game's module, and is the `Host` that it is mounted with. */

import { signal } from "@preact/signals";
import type { Bytes } from "./codec";
import { sendToGame } from "./connection";
import { upload } from "./files";
import type { Audience, Company, GameModule, Host } from "./game";
import { invite } from "./invitation";
import type {
  Aborted,
  Deed,
  Entered,
  Event,
  InFixture,
  Paused,
  PlayingAs,
  Roster,
} from "./messages.gen";
import { notify } from "./notices";
import { ROOT } from "./root";
import { play } from "./sound";
import { darkOnly } from "./theme";
import { showProfile } from "./ui/profile";

type CoreListener = Parameters<Host["onCore"]>[0];
export type Pause = Paused & { heardAt: number };

const stylesheets = new Map<string, Promise<unknown>>();

/** A game need not have a stylesheet, so failing to load one is no error. */
function loadStylesheet(href: string): Promise<unknown> {
  const loading =
    stylesheets.get(href) ??
    new Promise((done) => {
      const link = { rel: "stylesheet", href, onload: done, onerror: done };
      document.head.append(Object.assign(document.createElement("link"), link));
    });
  stylesheets.set(href, loading);
  return loading;
}

export async function loadGame(name: string): Promise<GameModule> {
  const folder = `${ROOT}games/${name}`;
  const styled = loadStylesheet(`${folder}/index.css`);
  const [module] = await Promise.all([import(`${folder}/index.js`), styled]);
  return module;
}

export class GameLink implements Host {
  readonly state = signal<"loading" | "running" | "failed" | "ended">("loading");
  /** Whom the player's next line is for, or null if they have no team. */
  readonly audience = signal<Audience | null>(null);
  readonly company = signal<Company>("rivals");
  readonly roster = signal<Roster | null>(null);
  /** The game's own list of players, if it has one. */
  readonly ownRoster = signal<HTMLElement | null>(null);
  /** Set while the match that has ended is an aborted one. */
  readonly aborted = signal<Aborted | null>(null);
  readonly deed = signal<Deed | null>(null);
  /** In a tournament's match: the names of its two sides, and what the game calls them. */
  readonly fixture = signal<InFixture | null>(null);
  readonly playingAs = signal<PlayingAs | null>(null);
  readonly replay: boolean = false;
  readonly pause = signal<Pause | null>(null);
  readonly now = (): number => (this.#stoppedAt ?? performance.now()) - this.#timeStopped;
  readonly play = play;
  readonly notify = notify;
  readonly showProfile = showProfile;
  readonly #entered: Entered;
  readonly #messageListeners: ((payload: Bytes) => void)[] = [];
  readonly #coreListeners: CoreListener[] = [];
  readonly #backlog: Bytes[] = [];
  #usualAudience: Audience | null = null;
  #stoppedAt: number | null = null;
  #timeStopped = 0;

  constructor(entered: Entered) {
    this.#entered = entered;
  }

  /** A built room's name and key can change. */
  get room(): Entered {
    const { name, key } = this.deed.value ?? this.#entered;
    return { ...this.#entered, name, key };
  }

  readonly send = (payload: Bytes): void => {
    if (this.#alive) sendToGame(payload);
  };

  // Listeners catch up in a microtask, so that none is called before `mount` has returned.
  readonly onMessage = (listener: (payload: Bytes) => void): void => {
    this.#messageListeners.push(listener);
    queueMicrotask(() => this.#flush());
  };

  readonly onCore = (listener: CoreListener): void => {
    this.#coreListeners.push(listener);
    queueMicrotask(() => {
      for (const { value } of [this.roster, this.aborted, this.fixture, this.playingAs]) {
        if (value) listener(value);
      }
    });
  };

  readonly offerTeamChat = (usual: Audience | null): void => {
    if (usual !== this.#usualAudience) this.audience.value = this.#usualAudience = usual;
  };

  readonly playWith = (company: Company): void => {
    this.company.value = company;
  };

  readonly replaceRoster = (): HTMLElement => {
    this.ownRoster.value ??= document.createElement("div");
    return this.ownRoster.value;
  };

  readonly invite = (): void => void invite(this.room, this.deed.value);

  readonly upload = (file: File): Promise<string> => upload(this.room.room, file);

  /** Loads the game into `element`, and returns what ends it. */
  mount(element: HTMLElement): () => void {
    let unmount = () => {};
    loadGame(this.room.game)
      .then((game) => {
        if (!this.#alive) return;
        darkOnly.value = !game.themed;
        unmount = game.mount(element, this);
        this.state.value = "running";
      })
      .catch((error) => {
        console.error(error);
        this.state.value = "failed";
      });
    return () => {
      this.state.value = "ended";
      darkOnly.value = false;
      unmount();
    };
  }

  deliver(payload: Bytes): void {
    if (!this.#alive) return;
    this.#backlog.push(payload);
    this.#flush();
  }

  /** Returns whether a listener has shown the event. */
  tell(event: Event): boolean {
    if (event.type === "Roster") this.roster.value = event;
    if (event.type === "Deed") this.deed.value = event;
    if (event.type === "InFixture") this.fixture.value = event;
    if (event.type === "PlayingAs") this.playingAs.value = event;
    if (event.type === "Aborted") this.aborted.value = event;
    if (event.type === "Stakes") this.aborted.value = null;
    if (event.type === "Paused") this.#stop(event);
    if (event.type === "Resumed" || event.type === "Entered") this.#goOn();
    return this.#alive && this.#coreListeners.map((listener) => listener(event)).includes(true);
  }

  #stop(paused: Paused): void {
    this.pause.value = { ...paused, heardAt: performance.now() };
    this.#stoppedAt ??= performance.now();
  }

  #goOn(): void {
    if (this.#stoppedAt !== null) this.#timeStopped += performance.now() - this.#stoppedAt;
    this.pause.value = this.#stoppedAt = null;
  }

  get #alive(): boolean {
    return this.state.value === "loading" || this.state.value === "running";
  }

  #flush(): void {
    if (!this.#messageListeners.length) return;
    for (const payload of this.#backlog.splice(0)) {
      for (const listener of this.#messageListeners) listener(payload);
    }
  }
}
