import { roleOf } from "../staff";
import { colourOf } from "./face";
import { Icon } from "./icons";

interface PlayerNameProps {
  name: string;
  bot?: boolean;
  /** Whether it has a colour of its own, as in chat. */
  coloured?: boolean;
}

/** A player's name, and the badge of any role. The badge is drawn, so no text can pass for it. */
export function PlayerName({ name, bot = false, coloured = false }: PlayerNameProps) {
  const role = bot ? undefined : roleOf(name);
  return (
    <>
      <bdi style={coloured ? { color: colourOf(name) } : undefined}>{name}</bdi>
      {role && (
        <span class={`staff-badge ${role}`} role="img" aria-label={`Badge: ${role}`} title={role}>
          <Icon name="shield" />
        </span>
      )}
    </>
  );
}
