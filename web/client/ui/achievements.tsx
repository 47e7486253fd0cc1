import type { Achievement } from "../api";
import { titleOf } from "../directory";
import { Icon } from "./icons";

export function Achievements({ achievements }: { achievements: Achievement[] }) {
  return [...new Set(achievements.map(({ game }) => game))].map((game) => {
    const all = achievements.filter((achievement) => achievement.game === game);
    const untouched = all.filter(({ progress }) => !progress);
    return (
      <section key={game} class="profile-section achievement-list">
        <h3>{titleOf(game)} achievements</h3>
        <List achievements={all.filter(({ progress }) => progress)} />
        {untouched.length > 0 && (
          <details>
            <summary>{untouched.length} to try</summary>
            <List achievements={untouched} />
          </details>
        )}
      </section>
    );
  });
}

function List({ achievements }: { achievements: Achievement[] }) {
  return (
    <ul>
      {achievements.map((achievement) => (
        <Row key={achievement.name} {...achievement} />
      ))}
    </ul>
  );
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
