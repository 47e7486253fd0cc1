/** The links that a director hands out. */

import type { ComponentChildren } from "preact";
import { CopyField } from "../../ui/copy-field";
import { screenPath, tournamentPath } from "../address";
import type { Tournament } from "../documents";
import { QrCode } from "../qr-code";

export function Links({ tournament, signUpKey }: { tournament: Tournament; signUpKey: string }) {
  const { id, watch_key, settings } = tournament;
  const page = (key: string) => location.origin + tournamentPath({ id, key });
  const screen = location.origin + screenPath(id, signUpKey);
  const local = /^(localhost|127\.|\[::1\])/.test(location.hostname);
  return (
    <div class="desk-links">
      <QrCode link={page(signUpKey)} label="QR code of the sign-up link" />
      <div>
        <Link title="Sign-up link" to={page(signUpKey)}>
          {local
            ? "It works only on this computer. Open this page at the address that your players use."
            : "Send it to your players, or let them scan the code."}
        </Link>
        <Link title="Big screen’s link" to={screen}>
          For the room’s projector: the sign-up code, and then the liveliest match.
          {settings.listed && " It is also your link for watching only."}
        </Link>
        {!settings.listed && (
          <Link title="Watch-only link" to={page(watch_key)}>
            It needs no login, and never gives a seat.
          </Link>
        )}
      </div>
    </div>
  );
}

function Link({ title, to, children }: { title: string; to: string; children: ComponentChildren }) {
  return (
    <div class="desk-link">
      <strong>{title}</strong>
      <CopyField label={title} text={to} unasked />
      <small>{children}</small>
    </div>
  );
}
