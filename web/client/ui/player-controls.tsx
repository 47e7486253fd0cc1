import { me } from "../login";
import { muted, toggleMute } from "../sound";
import { darkOnly, light, toggleTheme } from "../theme";
import { ConsoleLink } from "./console-link";
import { Face } from "./face";
import { IconButton } from "./icons";
import { MessengerButton } from "./messenger";
import { showProfile } from "./profile";

/** The end of every page's top bar. */
export function PlayerControls() {
  const name = me.value?.name;
  return (
    <div class="player-controls">
      {!darkOnly.value && (
        <IconButton
          icon={light.value ? "sun" : "moon"}
          label="Light theme"
          aria-pressed={light.value}
          onClick={toggleTheme}
        />
      )}
      <IconButton
        icon={muted.value ? "muted" : "sound"}
        label="Mute"
        aria-pressed={muted.value}
        onClick={toggleMute}
      />
      <ConsoleLink />
      {name && <MessengerButton />}
      {name && (
        <button
          type="button"
          class="quiet"
          aria-label={`Your profile: ${name}`}
          onClick={() => showProfile(name)}
        >
          <Face name={name} />
          <bdi>{name}</bdi>
        </button>
      )}
    </div>
  );
}
