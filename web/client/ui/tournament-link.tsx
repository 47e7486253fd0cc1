import type { ComponentProps } from "preact";
import { goToPage } from "../navigation";
import { type TournamentAddress, tournamentPath } from "../tournament/address";

type LinkProps = { to: TournamentAddress } & Pick<
  ComponentProps<"a">,
  "class" | "dir" | "children"
>;

/** A link that a plain click follows without a reload, so that the player stays connected. */
export function TournamentLink({ to, ...rest }: LinkProps) {
  function follow(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goToPage({ id: to.id, key: to.key });
  }
  return <a href={tournamentPath(to)} onClick={follow} {...rest} />;
}
