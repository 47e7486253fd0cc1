import type { Director } from "../director";
import { Emblem, Icon } from "./parts";

export function Markers({ director }: { director: Director }) {
  return (
    <div class="endgame-markers" aria-hidden="true">
      {director.markers.value.map(({ id, kind, team, label, detail, x, y, sight, ...room }) => (
        <div
          key={id}
          data-id={id}
          data-kind={kind}
          data-team={team}
          data-sight={sight}
          style={{
            translate: `${x.toFixed(1)}px ${y.toFixed(1)}px`,
            // An arrow's tag goes on the side away from its point.
            "--clear": y > 0 ? "calc(-100% - 16px)" : "16px",
            "--reach": `${Math.round(Math.min(Math.max(room.radius, 11), 160))}px`,
            "--headroom": `${Math.round(room.headroom)}px`,
          }}
        >
          <i style={{ rotate: sight === "outside" ? `${Math.atan2(y, x).toFixed(2)}rad` : "" }} />
          <span class="endgame-sign">
            {team !== undefined && <Emblem team={team} />}
            {(kind === "box" || kind === "life") && <Icon name={kind} />}
            {kind === "doom" && <Icon name="flame" />}
          </span>
          <span class="endgame-tag">
            <bdi>{label}</bdi> <small>{detail}</small>
          </span>
        </div>
      ))}
    </div>
  );
}
