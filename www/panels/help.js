import { html } from "lit-html";
import { icon, iconButton } from "../icons.js";
import { isPresenting, present } from "../presenting.js";
import { dialog } from "./overlays.js";

/** @import { Session } from "../session.js" */

/** Groups of keys: a title, then the keys, with spaces between them, and what they do. @type {[string, string[][]][]} */
const KEYS = [
  [
    "Playing",
    [
      ["Space", "Play or pause"],
      ["PageDown PageUp", "Next or previous phase, then lesson step"],
      [". ,", "Next or previous phase"],
      ["→ ←", "Next or previous round; ten with Shift"],
      ["Home End", "First or last round"],
    ],
  ],
  [
    "Looking",
    [
      ["P", "Present, or stop"],
      ["C", "Conceal or reveal what is to come"],
      ["+ − 0", "Zoom in, zoom out, fit"],
      ["W A S D", "Look up, left, down, right"],
      ["?", "This list"],
    ],
  ],
  [
    "Editing on the stage",
    [
      ["] [", "Select the next or previous handle"],
      ["← ↑ ↓ →", "Move it; further with Shift"],
      ["Delete", "Delete it"],
      ["Enter", "Draw with the chosen tool"],
      ["Esc", "Put down the tool or the handle"],
      ["Ctrl+Z Ctrl+Y", "Undo, redo"],
    ],
  ],
  [
    "Playing by hand",
    [
      ["← ↑ ↓ →", "Aim; further with Shift"],
      ["Enter", "Make the move"],
      ["Backspace", "Take it back"],
    ],
  ],
];

/** @param {string} keys */
const caps = (keys) => keys.split(" ").map((key) => html`<kbd>${key}</kbd>`);

/** Shown in place of the hint while the stage has the keyboard's focus. @param {Session} session */
export const stageKeys = ({ setup, options }) => html`
  <p class="stage-keys">${
    options.controls.has("edit")
      ? setup.tool === "move"
        ? html`${caps("[ ]")} select a handle, ${caps("← ↑ ↓ →")} move it, ${caps("Delete")} removes it.`
        : html`${caps("Enter")} draws with this tool; the arrow keys then move what it drew.`
      : ""
  } ${caps("?")} lists all keys.</p>`;

/** @param {Session} session */
export function keysDialog(session) {
  const group = (/** @type {typeof KEYS[0]} */ [title, keys]) =>
    html`<section><h3>${title}</h3><dl>${keys.map(([names, effect]) => html`<dt>${caps(names)}</dt><dd>${effect}</dd>`)}</dl></section>`;
  return dialog(session, "keys", "Keys", () => KEYS.map(group));
}

/** @param {Session} session */
export const presentButton = (session) =>
  html`<button class="present-toggle" @click=${() => present(session)}>${icon("screen")}<span>${isPresenting(session) ? "Stop presenting" : "Present"}</span></button>`;

/** The light switch, and the list of keys. @param {Session} session */
export function helpButtons(session) {
  const { isDark } = session.options;
  function switchTheme() {
    session.prefersDark = !isDark;
    session.configure(session.options);
  }
  return html`
    ${iconButton(isDark ? "sun" : "moon", isDark ? "Light theme" : "Dark theme", switchTheme)}
    ${iconButton("question", "Keys", () => session.toggle("keys"))}`;
}
