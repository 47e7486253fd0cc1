/**
 * Fails if the client uses a feature that one of the oldest supported browsers lacks.
 * Its arguments are built stylesheets and tsconfig files.
 */

import { OPTIONAL } from "./optional.js";
import { usesInScripts } from "./scripts.js";
import { usesInStyles } from "./styles.js";
import { lacking } from "./support.js";

const faults = process.argv
  .slice(2)
  .flatMap((path) => (path.endsWith(".css") ? usesInStyles(path) : usesInScripts(path)))
  .filter(({ feature }) => !OPTIONAL.some((name) => `${feature}.`.startsWith(`${name}.`)))
  .flatMap(({ place, feature, prefixes }) => {
    const browsers = lacking(feature, prefixes).join(", ");
    return browsers ? [`${place}: ${feature} is not in ${browsers}`] : [];
  });

if (faults.length) {
  console.log([...new Set(faults)].join("\n"));
  console.error("Do without these, or say in tools/compat/optional.js how a browser gets by.");
  process.exitCode = 1;
}
