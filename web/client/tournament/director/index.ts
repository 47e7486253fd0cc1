/** What is fetched only for a director or a moderator. */

import "../page"; // See bundle.py.

export { CreateDialog } from "./create";
export { Desk } from "./desk";
export { Moderation } from "./moderation";
export { Rulings } from "./rulings";
