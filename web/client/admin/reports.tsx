import { Face } from "../ui/face";
import { GameSwitch } from "../ui/game-switch";
import { PlayerName } from "../ui/player-name";
import { plural } from "../ui/plural";
import { Loaded, Mark, Pages, Rows, When } from "./parts";
import { go, Link, pathTo, place } from "./place";
import { type Report, ReportPage } from "./report";
import { useAsked } from "./server";

export const REPORTS_PAGE = 25;
export const REPORTS_POLL_MS = 15_000;

const KINDS = [
  { name: "", title: "Open" },
  { name: "yes", title: "Closed" },
];

export function ReportsTab() {
  const { item } = place.value;
  return item ? <ReportPage key={item} id={item} /> : <Listing />;
}

function Listing() {
  const { closed = "", before } = place.value.query;
  const asked = useAsked<Report[]>("reports", { closed: Boolean(closed), before }, REPORTS_POLL_MS);
  return (
    <>
      <header>
        <h1>Reports</h1>
        <GameSwitch
          games={KINDS}
          chosen={closed}
          onChoose={(closed) => go(pathTo("reports", { closed }))}
        />
      </header>
      <Loaded asked={asked}>
        {(reports) => (
          <>
            <ReportRows reports={reports} none={closed ? "None is kept." : "No report is open."} />
            <Pages rows={reports} size={REPORTS_PAGE} />
          </>
        )}
      </Loaded>
    </>
  );
}

export function ReportRows({ reports, none }: { reports: Report[]; none: string }) {
  return (
    <Rows of={reports} none={none}>
      {({ id, name, room_name, offences, reporters, changed_at, outcome }) => (
        <Link class="console-whole" to={pathTo(`reports/${id}`)}>
          <Face name={name} />
          <div>
            <strong>
              <PlayerName name={name} />
              {room_name && (
                <>
                  ’s room <bdi>{room_name}</bdi>
                </>
              )}
            </strong>
            <small>
              {offences.join(", ")} · {plural(reporters, "reporter")} · <When at={changed_at} />
            </small>
          </div>
          <Mark tone={outcome ? "" : "bad"}>{outcome ?? "open"}</Mark>
        </Link>
      )}
    </Rows>
  );
}
