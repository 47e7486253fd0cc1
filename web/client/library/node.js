/** The package as Node sees it. Node 18 and 20 have no WebSocket, so every Node uses that of `ws`. */

import { WebSocket } from "ws";
import { Client as Portable } from "./build/web/client/library/index.js";

export * from "./build/web/client/library/index.js";

export class Client extends Portable {
  constructor(site, options) {
    super(site, { WebSocket, ...options });
  }
}
