import type { Entry } from "../messages.gen";
import { Icon, type IconName } from "./icons";

export const ENTRIES: Record<Entry, { title: string; icon: IconName; help: string }> = {
  everyone: { title: "Everyone", icon: "people", help: "It is listed in the lobby." },
  link: { title: "By link", icon: "link", help: "Friends, and anyone with its link." },
  friends: { title: "Friends", icon: "lock", help: "Only the players you name." },
};

interface EntryFieldProps {
  initial: Entry;
  onChoose?: (entry: Entry) => void;
}

/** The form field `entry`. */
export function EntryField({ initial, onChoose }: EntryFieldProps) {
  return (
    <fieldset class="choice-tiles entry-field">
      <legend>Who may enter</legend>
      {Object.entries(ENTRIES).map(([entry, { title, icon, help }]) => (
        <label key={entry}>
          <input
            type="radio"
            name="entry"
            value={entry}
            defaultChecked={entry === initial}
            onChange={() => onChoose?.(entry as Entry)}
          />
          <strong>
            <Icon name={icon} />
            {title}
          </strong>
          <small>{help}</small>
        </label>
      ))}
    </fieldset>
  );
}
