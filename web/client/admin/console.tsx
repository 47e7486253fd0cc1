import { useEffect } from "preact/hooks";
import { LOGO, ROOT } from "../root";
import { setTitle } from "../site";
import { Icon, IconButton, type IconName } from "../ui/icons";
import { PlayerName } from "../ui/player-name";
import { ActionDialog, Outcome } from "./action-dialog";
import { AnnounceTab } from "./announce";
import { AuditTab } from "./audit";
import { BansTab } from "./bans";
import { LoadTab } from "./load";
import { Link, pathTo, place } from "./place";
import { PlayersTab } from "./players";
import { RaidTab } from "./raid";
import { REPORTS_PAGE, REPORTS_POLL_MS, ReportsTab } from "./reports";
import { RoomsTab } from "./rooms";
import { officer, refresh, useAsked } from "./server";

const TABS = [
  { tab: "reports", title: "Reports", icon: "flag", Page: ReportsTab },
  { tab: "players", title: "Players", icon: "search", Page: PlayersTab },
  { tab: "rooms", title: "Rooms", icon: "eye", Page: RoomsTab },
  { tab: "bans", title: "Bans", icon: "block", Page: BansTab },
  { tab: "raid", title: "Raid", icon: "bolt", Page: RaidTab },
  { tab: "announce", title: "Announce", icon: "speech", Page: AnnounceTab },
  { tab: "load", title: "Load", icon: "chart", Page: LoadTab },
  { tab: "audit", title: "Audit log", icon: "list", Page: AuditTab },
] satisfies { icon: IconName; [other: string]: unknown }[];

export function Console() {
  const current = TABS.find(({ tab }) => tab === place.value.tab);
  const open = useAsked<unknown[]>("reports", {}, REPORTS_POLL_MS).answer?.length ?? 0;
  const count = open < REPORTS_PAGE ? `${open}` : `${open}+`;
  useEffect(() => {
    setTitle(`${open ? `(${count}) ` : ""}${current?.title ?? "Console"}`);
  });
  return (
    <div class="console">
      <header>
        <a class="wordmark" href={ROOT} title="To the lobby">
          <img src={LOGO} alt="" width="32" height="32" />
          Console
        </a>
        <span>
          <PlayerName name={officer.name} />
        </span>
        <IconButton icon="again" label="Refresh" onClick={refresh} />
      </header>
      <nav aria-label="Console">
        {TABS.map(({ tab, title, icon }) => (
          <Link key={tab} to={pathTo(tab)} aria-current={tab === current?.tab ? "page" : undefined}>
            <Icon name={icon} />
            {title}
            {tab === "reports" && open > 0 && <span class="unread-count">{count}</span>}
          </Link>
        ))}
      </nav>
      <main>{current ? <current.Page /> : <h1>The console has no such page</h1>}</main>
      <ActionDialog />
      <Outcome />
    </div>
  );
}
