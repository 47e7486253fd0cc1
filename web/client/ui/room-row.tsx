import type { ComponentChildren } from "preact";
import { Icon } from "./icons";
import { plural } from "./plural";

interface RoomRowProps {
  room: { name: string; players: number };
  detail: ComponentChildren;
  /** Its buttons. */
  children: ComponentChildren;
}

export function RoomRow({ room: { name, players }, detail, children }: RoomRowProps) {
  return (
    <li>
      <div>
        <strong>
          <bdi>{name}</bdi>
        </strong>
        <small>
          {detail}
          {players > 0 && (
            <span class="lively">
              <Icon name="person" />
              {plural(players, "person", "people")}
            </span>
          )}
        </small>
      </div>
      {children}
    </li>
  );
}
