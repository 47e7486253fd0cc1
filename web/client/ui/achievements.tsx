import type { Achievement } from "../api";
import { titleOf } from "../directory";
import { Icon } from "./icons";

export function Achievements({ achievements }: { achievements: Achievement[] }) {
  return [...new Set(achievements.map(({ game }) => game))].map((game) => (
    <section key={game} class="profile-section achievement-list">
      <h3>{titleOf(game)} achievements</h3>
      <ul>
        {achievements
          .filter((achievement) => achievement.game === game)
          .map((achievement) => (
            <Row key={achievement.name} {...achievement} />
          ))}
      </ul>
    </section>
  ));
}

function Row({ title, description, progress, level, levels, goal }: Achievement) {
  return (
    <li>
      <Medal earned={level > 0} />
      <div>
        <p>
          <strong>{title}</strong>
          <small>
            Level {level} of {levels}
          </small>
        </p>
        <small>{description}</small>
        <Progress title={title} progress={progress} goal={goal} />
      </div>
    </li>
  );
}

export function Medal({ earned }: { earned: boolean }) {
  return (
    <span class={earned ? "achievement-medal earned" : "achievement-medal"}>
      <Icon name="trophy" />
    </span>
  );
}

export function Progress({
  title,
  progress,
  goal,
}: Pick<Achievement, "title" | "progress" | "goal">) {
  return (
    <p class="achievement-progress">
      <progress aria-label={title} value={progress} max={goal || progress} />
      <small>{goal ? `${progress} / ${goal}` : "Complete"}</small>
    </p>
  );
}
