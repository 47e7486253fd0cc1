import { me } from "../login";
import { ROOT } from "../root";
import { openReports, roleOf } from "../staff";
import { Icon } from "./icons";
import { plural } from "./plural";

/** For those with a role. It opens another tab, so that a match goes on. */
export function ConsoleLink() {
  if (!roleOf(me.value?.name)) return null;
  const count = openReports.value;
  const label = count ? `Console: ${plural(count, "open report")}` : "Console";
  return (
    <a
      class="icon-only console-link"
      href={`${ROOT}admin`}
      target="_blank"
      rel="noopener opener"
      aria-label={label}
      title={label}
    >
      <Icon name="shield" />
      {count > 0 && <span class="unread-count">{count > 9 ? "9+" : count}</span>}
    </a>
  );
}
