/** What MDN's compatibility data says of the oldest browsers that package.json names. */

import { createRequire } from "node:module";

/** @import { CompatStatement, BrowserName } from "@mdn/browser-compat-data" */

const require = createRequire(import.meta.url);
/** @type {Record<string, any>} */
const DATA = require("@mdn/browser-compat-data");
const { Chrome, Firefox, Safari } = require("../../package.json").oldestBrowsers;

const { compare } = new Intl.Collator("en", { numeric: true });

const OLDEST = /** @type {[BrowserName, string][]} */ (
  Object.entries({
    chrome: Chrome,
    chrome_android: Chrome,
    firefox: Firefox,
    firefox_android: Firefox,
    safari: Safari,
    safari_ios: Safari,
  })
);

/**
 * A place that uses a feature. `prefixes` are those that it is also written with there.
 * @typedef {{ place: string, feature: string, prefixes?: string[] }} Use
 */

/**
 * The first of these features, such as `css.properties.gap`, that MDN knows.
 * @param {string[]} features
 */
export function firstKnown(features) {
  return features.find((feature) => entryOf(feature)?.__compat);
}

/**
 * The names directly under a feature or a group of them.
 * @param {string} group
 */
export function namesIn(group) {
  return Object.keys(entryOf(group)).filter((name) => name !== "__compat");
}

/**
 * Those of the oldest browsers that lack a feature.
 * @param {string} feature
 * @param {string[]} prefixes
 */
export function lacking(feature, prefixes = []) {
  /** @type {CompatStatement | undefined} */
  const compat = entryOf(feature)?.__compat;
  return OLDEST.filter(([browser, version]) => {
    /** @param {unknown} release */
    const reached = (release) =>
      typeof release === "string" && compare(release.replace("≤", ""), version) <= 0;
    const ways = [compat?.support[browser] ?? []].flat();
    const works = ways.some(
      (way) =>
        reached(way.version_added) &&
        !(reached(way.version_removed) || way.flags || way.alternative_name) &&
        (!way.prefix || prefixes.includes(way.prefix)),
    );
    return ways.length > 0 && !works;
  }).map((browser) => browser.join(" "));
}

/** @param {string} feature */
function entryOf(feature) {
  return feature.split(".").reduce((entry, name) => entry?.[name], DATA);
}
