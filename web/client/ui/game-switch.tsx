interface GameSwitchProps {
  games: { name: string; title: string }[];
  chosen: string;
  onChoose: (game: string) => void;
}

export function GameSwitch({ games, chosen, onChoose }: GameSwitchProps) {
  return (
    <div class="game-switch">
      {games.map(({ name, title }) => (
        <button
          key={name}
          type="button"
          aria-pressed={name === chosen}
          onClick={() => onChoose(name)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
