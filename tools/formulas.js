import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import temml from "temml";
import { root } from "./shell.js";

/** @param {string} folder @param {string} ending */
function sources(folder, ending) {
  const names = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
  return names
    .filter((name) => name.endsWith(ending))
    .sort()
    .map((name) => readFileSync(join(root, folder, name), "utf8"));
}

/** Every string in a JSON value, apart from scenarios, whose text is never typeset. @param {unknown} value @returns {string[]} */
function strings(value) {
  if (typeof value === "string") return [value];
  const entries = typeof value === "object" && value ? Object.entries(value) : [];
  return entries.flatMap(([key, inner]) => (key === "scenario" ? [] : strings(inner)));
}

/** The lessons, in course order. @returns {unknown[]} */
export function readLessons() {
  return sources("www/lessons", ".json").map((text) => JSON.parse(text));
}

/** MathML for every piece of TeX in the lessons and in Rust's raw strings, by its source. */
export function typesetFormulas() {
  const raw = sources("src", ".rs").flatMap((code) => [...code.matchAll(/\br"([^"]*)"/g)].map((match) => match[1]));
  const pieces = [...raw, ...strings(readLessons())].flatMap((text) => text.split("$").filter((_, index) => index % 2));
  /** @param {string} tex */
  const typeset = (tex) =>
    temml
      .renderToString(tex, { throwOnError: true, wrap: "=" })
      // The classes are for Temml's style sheet, which the page does without.
      .replaceAll(/ class="[^"]*"/g, "")
      // A host's Content Security Policy may bar style attributes.
      .replaceAll('style="math-depth:0;"', 'scriptlevel="0"');
  return Object.fromEntries([...new Set(pieces)].map((tex) => [tex, typeset(tex)]));
}
