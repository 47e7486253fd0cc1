import { useSignal } from "@preact/signals";
import type { Game } from "../api";
import { send } from "../connection";
import { gameNamed, teamGames } from "../directory";
import { Action } from "./action";
import { ChallengeForm } from "./challenge";
import { GameSwitch } from "./game-switch";
import { Modal } from "./modal";

interface DuelProps {
  name: string;
  onDone: () => void;
}

/** Challenges one player, at a game and with options of one's choice. */
export function DuelButton({ name, onDone }: DuelProps) {
  const choosing = useSignal(false);
  if (!teamGames.value.length) return null;
  const title = (
    <span>
      Challenge <bdi>{name}</bdi>
    </span>
  );
  return (
    <>
      <Action icon="swords" onClick={() => (choosing.value = true)}>
        One on one
      </Action>
      {choosing.value && (
        <Modal title={title} onClose={() => (choosing.value = false)}>
          <Terms name={name} onDone={onDone} />
        </Modal>
      )}
    </>
  );
}

function needsBots({ teams }: Game): boolean {
  return !!teams && (teams.least > 1 || teams.least_sides > 2);
}

function Terms({ name, onDone }: DuelProps) {
  const games = teamGames.value;
  const chosen = useSignal((games.find((one) => !needsBots(one)) ?? games[0])?.name ?? "");
  const game = chosen.value;
  const sizes = gameNamed(game)?.teams;
  // The form itself says so if bots make up whole sides.
  const fillsSides = sizes?.least_sides === 2 && sizes.least > 1;
  return (
    <div class="duel-terms">
      <GameSwitch games={games} chosen={game} onChoose={(other) => (chosen.value = other)} />
      {fillsSides && <small>Bots fill both sides, so the match is unrated.</small>}
      <ChallengeForm
        key={game}
        game={game}
        onSend={(options) => {
          send({ type: "Duel", name, game, options });
          onDone();
        }}
      />
    </div>
  );
}
