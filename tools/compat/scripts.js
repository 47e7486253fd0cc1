/** The built-ins, DOM APIs, events, elements and attributes that a TypeScript project uses. */

import { relative, resolve } from "node:path";
import * as ast from "typescript/ast";
import { API } from "typescript/sync";
import { firstKnown, lacking, namesIn } from "./support.js";

/** @import { Checker } from "typescript/sync" */

const GROUPS = ["api", "javascript.builtins", "javascript.builtins.Intl"];
// TypeScript declares some members in mixins, which MDN lists under what they are mixed into.
const HOSTS = ["Element", "HTMLElement", "Document", "Window"];

/** Only these names are worth the question of whose member they are. */
const DOUBTFUL = new Set(
  GROUPS.flatMap(inside)
    .flatMap((feature) => [feature, ...inside(feature)])
    .filter((feature) => lacking(feature).length)
    .map((feature) => feature.replace(/.*\.|_static$/g, "")),
);

/**
 * @param {string} config
 * @returns {import("./support.js").Use[]}
 */
export function usesInScripts(config) {
  /** @type {import("./support.js").Use[]} */
  const uses = [];
  const api = new API();
  const [project] = api.createSnapshot({ openProjects: [resolve(config)] }).getProjects();
  for (const name of project.parsedCommandLine.fileNames) {
    const file = project.program.getSourceFile(name);
    file?.forEachChild(function visit(node) {
      for (const feature of featuresOf(node, project.checker)) {
        const { line } = file.getLineAndCharacterOfPosition(node.getStart());
        if (feature) uses.push({ place: `${relative(".", name)}:${line + 1}`, feature });
      }
      node.forEachChild(visit);
    });
  }
  api.close();
  return uses;
}

/**
 * @param {ast.Node} node
 * @param {Checker} checker
 */
function featuresOf(node, checker) {
  if (ast.isJsxOpeningElement(node) || ast.isJsxSelfClosingElement(node)) return markup(node);
  if (ast.isIdentifier(node) && DOUBTFUL.has(node.text)) return [builtIn(node, checker)];
  if (ast.isCallExpression(node) && node.expression.getText().endsWith("addEventListener")) {
    return node.arguments.filter(ast.isStringLiteral).map(({ text }) => event(text));
  }
  return [];
}

/** @param {ast.JsxOpeningElement | ast.JsxSelfClosingElement} element */
function markup({ tagName, attributes }) {
  const tag = firstKnown(["html", "svg"].map((kind) => `${kind}.elements.${tagName.getText()}`));
  if (!tag) return [];
  const used = attributes.properties.filter(ast.isJsxAttribute).flatMap(({ name, initializer }) => {
    const word = name.getText().toLowerCase();
    if (word.startsWith("on")) return [event(word.slice(2))];
    const attribute = firstKnown([`${tag}.${word}`, `html.global_attributes.${word}`]);
    const value = initializer && ast.isStringLiteral(initializer) ? initializer.text : "";
    return [attribute, firstKnown([`${attribute}.${value}`, `${tag}.${word}_${value}`])];
  });
  return [tag, ...used];
}

/** @param {string} name */
function event(name) {
  return firstKnown(HOSTS.map((host) => `api.${host}.${name}_event`));
}

/**
 * @param {ast.Identifier} node
 * @param {Checker} checker
 */
function builtIn(node, checker) {
  const { parent, text } = node;
  if (ast.isTypeReferenceNode(parent)) return undefined;
  const symbol = checker.getSymbolAtLocation(node);
  if (!symbol?.declarations.some(({ path }) => /\/lib\.[\w.]+\.d\.ts$/.test(path)))
    return undefined;
  const declarer = symbol.getParent()?.name.replace(/^Readonly|Constructor$/, "");
  const isMember = ast.isPropertyAccessExpression(parent) && parent.name === node;
  const object = isMember ? parent.expression : undefined;
  const type = object && checker.getNonNullableType(checker.getTypeAtLocation(object));
  const owners = [declarer, type?.getSymbol()?.name, object?.getText(), ...HOSTS];
  const names = owners.flatMap((owner) => [`${owner}.${text}`, `${owner}.${text}_static`]);
  if (!declarer) names.unshift(text);
  return firstKnown(names.flatMap((name) => GROUPS.map((group) => `${group}.${name}`)));
}

/** @param {string} group */
function inside(group) {
  return namesIn(group).map((name) => `${group}.${name}`);
}
