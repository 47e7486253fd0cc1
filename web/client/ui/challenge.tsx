import { gameNamed } from "../directory";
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
  const known = gameNamed(game);
  const schemas = known ? schemasOf(known, "arranged") : [];
  const title = (
    <span>
      Challenge <bdi>{captain}</bdi>’s team
    </span>
  );
  return (
    <Modal title={title} onClose={onClose}>
      <form
        class="open-form"
        onSubmit={(event) => {
          event.preventDefault();
          ask("challenge", captain, changedOptions(schemas, new FormData(event.currentTarget)));
          onClose();
        }}
      >
        <OptionFields game={game} schemas={schemas} />
        <Action type="submit" icon="swords" class="primary">
          Send the challenge
        </Action>
      </form>
    </Modal>
  );
}
