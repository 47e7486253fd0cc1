import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Achievement, get, type Profile } from "../api";
import { gameNamed } from "../directory";
import { Face } from "./face";
import { Icon } from "./icons";
import { Modal } from "./modal";
import { Waiting } from "./waiting";

const shown = signal("");

export function showProfile(name: string): void {
  shown.value = name;
}

export function ProfileDialog() {
  const name = shown.value;
  if (!name) return null;
  const title = (
    <>
      <Face name={name} />
      <bdi>{name}</bdi>
    </>
  );
  return (
    <Modal key={name} title={title} onClose={() => showProfile("")}>
      <Achievements name={name} />
    </Modal>
  );
}

function Achievements({ name }: { name: string }) {
  const profile = useSignal<Profile | "loading" | "failed">("loading");
  useEffect(() => {
    get<Profile>(`players/${encodeURIComponent(name)}`).then(
      (loaded) => (profile.value = loaded),
      () => (profile.value = "failed"),
    );
  }, [name]);
  if (profile.value === "loading") return <Waiting>Fetching achievements</Waiting>;
  if (profile.value === "failed") return <p role="alert">The profile could not be loaded.</p>;
  const { achievements } = profile.value;
  if (!achievements.length) return <p>No achievements yet.</p>;
  return [...new Set(achievements.map(({ game }) => game))].map((game) => (
    <section key={game} class="achievement-list">
      <h3>{gameNamed(game)?.title ?? game} achievements</h3>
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
