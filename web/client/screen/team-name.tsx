import type { ScreenTeam } from "../messages.gen";
import { Icon } from "../ui/icons";

export function TeamName({ team }: { team?: ScreenTeam }) {
  return (
    <span class="screen-name">
      <bdi>{team?.name}</bdi>
      {team?.bots && (
        <span role="img" aria-label="bots">
          <Icon name="bot" />
        </span>
      )}
    </span>
  );
}
