import { gameNamed } from "../directory";
import type { Option } from "../messages.gen";
import { ask } from "../situation";
import { Action } from "./action";
import { Modal } from "./modal";
import { changedOptions, OptionFields, schemasOf } from "./option-fields";

interface ChallengeProps {
  game: string;
  captain: string;
  onClose: () => void;
}

export function ChallengeDialog({ game, captain, onClose }: ChallengeProps) {
  const title = (
    <span>
      Challenge <bdi>{captain}</bdi>’s team
    </span>
  );
  function challenge(options: Option[]) {
    ask("challenge", captain, options);
    onClose();
  }
  return (
    <Modal title={title} onClose={onClose}>
      <ChallengeForm game={game} onSend={challenge} />
    </Modal>
  );
}

interface FormProps {
  game: string;
  onSend: (options: Option[]) => void;
}

export function ChallengeForm({ game, onSend }: FormProps) {
  const known = gameNamed(game);
  const schemas = known ? schemasOf(known, "arranged") : [];
  const sides = known?.teams?.least_sides ?? 2;
  return (
    <form
      class="open-form"
      onSubmit={(event) => {
        event.preventDefault();
        onSend(changedOptions(schemas, new FormData(event.currentTarget)));
      }}
    >
      {sides > 2 && (
        <small>It takes {sides} sides, so bots join in and the match is unrated.</small>
      )}
      <OptionFields game={game} schemas={schemas} />
      <Action type="submit" icon="swords" class="primary">
        Send the challenge
      </Action>
    </form>
  );
}
