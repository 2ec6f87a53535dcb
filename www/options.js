/** @import { Options } from "./session.js" */

export const PANELS = ["header", "editor", "stage", "regret", "details"];
export const darkScheme = globalThis.matchMedia?.("(prefers-color-scheme: dark)");

/** What an element's attributes ask for. @param {HTMLElement} element @returns {Options} */
export function readOptions(element) {
  const isApp = element.hasAttribute("app");
  /** @param {string} name @param {string[]} otherwise */
  const words = (name, otherwise) => new Set(element.getAttribute(name)?.split(/[\s,]+/) ?? otherwise);
  const theme = element.getAttribute("theme") ?? (isApp ? "auto" : "light");
  return {
    isApp,
    show: words("show", isApp ? PANELS : ["stage", "regret", "details"]),
    controls: words("controls", ["play", "edit"]),
    isDark: theme === "dark" || (theme === "auto" && darkScheme.matches),
  };
}
