/** The page at /replay/ID. It needs no login, and opens no socket. */

import "../ui/app"; // See bundle.py.
import { render } from "preact";
import { refreshDirectory } from "../directory";
import { Toasts } from "../ui/overlays";
import { ProfileDialog } from "../ui/profile";
import { Waiting } from "../ui/waiting";
import type { ReplayAddress } from "./address";
import { load } from "./load";
import { Playback } from "./playback";
import { Theatre } from "./theatre";
import { Trouble } from "./trouble";

export async function showReplay(address: ReplayAddress): Promise<void> {
  render(
    <main class="solo-page">
      <Waiting>Fetching the replay</Waiting>
    </main>,
    document.body,
  );
  const [loaded] = await Promise.all([load(address), refreshDirectory()]);
  render(
    <>
      {"problem" in loaded ? (
        <Trouble {...loaded} />
      ) : (
        <Theatre match={loaded.match} playback={new Playback(loaded.recording, loaded.match)} />
      )}
      <ProfileDialog />
      <Toasts />
    </>,
    document.body,
  );
}
