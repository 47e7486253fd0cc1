/** All about one pairing: its teams, its games and their replays. */

import type { ComponentChildren } from "preact";
import { Modal } from "../ui/modal";
import { LiveBox } from "./live";
import { Side, type ViewProps } from "./parts";
import { type Meeting, matchOf, pairingOf, remarkOf, teamOf } from "./results";
import { Replays } from "./rounds";
import { roundName } from "./words";

interface DialogProps extends ViewProps {
  meeting: Meeting;
  onClose: () => void;
  /** What the director can do to it. */
  children?: ComponentChildren;
}

export function PairingDialog({ tournament, live, own, meeting, onClose, children }: DialogProps) {
  const pairing = pairingOf(tournament, meeting);
  if (!pairing) return null;
  const match = pairing.by ? undefined : matchOf(live, meeting);
  const title = tournament.format === "arena" ? "Match" : roundName(tournament, meeting.round);
  return (
    <Modal title={title} onClose={onClose}>
      <div class="pairing-details">
        {match && live ? (
          <LiveBox tournament={tournament} match={match} own={own} at={live.at} />
        ) : (
          <div class="pairing-box">
            {pairing.team_ids.map((id) => {
              const team = teamOf(tournament, id);
              return team && <Side key={id} team={team} own={own} pairing={pairing} />;
            })}
          </div>
        )}
        {remarkOf(pairing) && <p>{remarkOf(pairing)}.</p>}
        <ol aria-label="Games">
          {pairing.games.map(({ match, scores, winner_id }, i) => (
            <li key={match}>
              <span>
                Game {i + 1}: <strong>{scores.join("–")}</strong>{" "}
                <small>
                  {winner_id ? <bdi>{teamOf(tournament, winner_id)?.name}</bdi> : "Nobody"} won
                </small>
              </span>
              <Replays tournament={tournament} matches={[match]} />
            </li>
          ))}
        </ol>
        {children}
      </div>
    </Modal>
  );
}
