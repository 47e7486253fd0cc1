/** Logs in on each socket that a connection opens, and knows which goodbyes are for good. */

import type { Goodbye, Welcome } from "../messages.gen.js";
import type { Connection } from "./connection.js";
import { FINAL } from "./line.js";
import { hello, type Proof } from "./proof.js";

/** To say the same again would not help. */
const HOPELESS = [
  "version",
  "bad_key",
  "bad_name",
  "name_characters",
  "name_taken",
  "no_new_guests",
];
/** These come before a password is looked at. */
const PASSING = ["busy", "stopping"];

/** Whoever is logging in, and where their secrets are kept. */
export interface Identity {
  readonly token: { value: string };
  key(): string;
  /** What begins a new login, or null to go on with the one that the token and the key are of. */
  proof(): Proof | null;
  welcomed(welcome: Welcome): void;
  /** The proof was refused, or the login has ended. The connection has been hung up. */
  dismissed(goodbye: Goodbye): void;
}

export function keepLoggedIn(connection: Connection, identity: Identity): void {
  const { token } = identity;

  function heed(goodbye: Goodbye): void {
    const { reason, detail } = goodbye;
    const proof = identity.proof();
    const badPassword = proof && "password" in proof && !PASSING.includes(reason);
    if (reason === "expired") {
      token.value = "";
      connection.connect();
    } else if (badPassword || FINAL.includes(reason) || HOPELESS.includes(reason)) {
      if (!proof && FINAL.includes(reason)) token.value = "";
      connection.hangUp();
      identity.dismissed(goodbye);
    } else connection.retry(detail);
  }

  connection.listen((happening) => {
    if (happening.type === "Opened") {
      const known = token.value ? { token: token.value } : { key: identity.key() };
      connection.send(hello(identity.proof() ?? known));
    }
    if (happening.type === "Welcome") {
      token.value = happening.token;
      identity.welcomed(happening);
    }
    if (happening.type === "Goodbye") heed(happening);
  });
}
