/** The features that a built stylesheet uses without asking `@supports`. */

import { readFileSync } from "node:fs";
import postcss from "postcss";
import { firstKnown, namesIn } from "./support.js";

const TYPES = ["css.types", ...namesIn("css.types").map((type) => `css.types.${type}`)];

/**
 * @param {string} place
 * @returns {import("./support.js").Use[]}
 */
export function usesInStyles(place) {
  /** @type {import("./support.js").Use[]} */
  const uses = [];
  const sheet = postcss.parse(readFileSync(place));
  sheet.walkAtRules("supports", (rule) => void rule.remove());
  sheet.walk((node) => {
    const prefixes = node.type === "decl" ? prefixesBeside(node) : [];
    for (const feature of featuresOf(node)) if (feature) uses.push({ place, feature, prefixes });
  });
  return uses;
}

/** @param {postcss.ChildNode} node */
function featuresOf(node) {
  if (node.type === "rule") {
    return all(/:([a-z][\w-]*)/g, node.selector).map((name) => `css.selectors.${name}`);
  }
  if (node.type === "atrule") {
    const rule = `css.at-rules.${node.name}`;
    return [rule, ...all(/\(([\w-]+)/g, node.params).map((name) => `${rule}.${name}`)];
  }
  if (node.type !== "decl") return [];
  const property = `css.properties.${node.prop}`;
  const value = node.value.replace(/"[^"]*"|--[\w-]+|#\w+/g, "");
  return [
    property,
    ...all(/([a-z][\w-]*)/g, value).map((word) => `${property}.${word}`),
    ...all(/([\w-]+)\(/g, value).map((name) => firstKnown(TYPES.map((type) => `${type}.${name}`))),
    ...all(/(\w+)\(from /g, value).map((name) => `css.types.color.${name}.relative_syntax`),
    ...all(/\d([a-z]+)/g, value).map((unit) => `css.types.length.${unit}`),
  ];
}

/** @param {postcss.Declaration} declaration */
function prefixesBeside({ parent, prop }) {
  return ["-webkit-", "-moz-"].filter((prefix) =>
    parent?.some((node) => node.type === "decl" && node.prop === prefix + prop),
  );
}

/**
 * @param {RegExp} pattern
 * @param {string} text
 */
function all(pattern, text) {
  return [...text.matchAll(pattern)].map((match) => match[1]);
}
