import { html, nothing } from "lit-html";
import { example } from "../example.js";
import { appCode, chooseFile, readFile, savePage, saveScenario } from "../files.js";
import { iconButton } from "../icons.js";
import { autosave, drafts, openDraft } from "../persistence.js";
import { grouped } from "../prose.js";
import { dialog, dropdown } from "./overlays.js";
import { openTable } from "./table.js";

/** @import { Draft } from "../persistence.js" */
/** @import { Session } from "../session.js" */

/** The drafts as they were when their list was opened. @type {Draft[]} */
let listed = [];

/** Opens a scenario as the person's work, which a reload comes back to. @param {Session} session @param {unknown} scenario */
function startOn(session, scenario, view = {}) {
  if (!session.open(scenario, view)) throw new Error(session.notice);
  if (session.options.isApp) autosave(session);
}

/** What takes a file's text: as a scenario, or else as a table. @param {Session} session */
const opener = (session) => (/** @type {string} */ text, /** @type {string} */ name) => {
  if (!/\.json$/i.test(name) && !/^\s*\{/.test(text)) return openTable(session, text, name);
  for (const open of session.root.querySelectorAll("dialog")) open.close();
  startOn(session, session.engine.readFile(text));
};

/** Takes a file that is dropped anywhere on the lab. @param {Session} session @param {DragEvent} event */
export function onDrag(session, event) {
  if (!session.options.show.has("header") || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  session.toggle("drop", event.type === "dragover");
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) readFile(session, file, opener(session));
}

/** @param {Draft} draft @param {Draft} other */
const isSame = (draft, other) => JSON.stringify(draft.scenario) === JSON.stringify(other.scenario);

/** @param {Session} session */
function listDrafts(session) {
  listed = drafts().filter((draft, index, all) => all.findIndex((other) => isSame(draft, other)) === index);
  session.toggle("drafts", true);
}

/** @param {Session} session @param {Draft} draft */
function draftRow(session, draft) {
  const { title, learners, rounds } = draft.scenario;
  const when = new Date(draft.time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  const names = learners.map(
    ({ label, type }) => label || session.catalogue.learners.find(([name]) => name === type)?.[1],
  );
  function open() {
    session.root.querySelector("dialog")?.close();
    if (openDraft(session, draft)) autosave(session);
  }
  function remove() {
    for (const other of drafts()) if (isSame(draft, other)) localStorage.removeItem(other.key);
    listDrafts(session);
  }
  return html`
    <li class="row">
      <button @click=${open}><b>${title || "Untitled"}</b><span class="note">${when} · ${rounds && grouped(rounds)} rounds · ${names.join(", ")}</span></button>
      <button class="note" aria-label="Delete ${title || "Untitled"}, ${when}" @click=${remove}>Delete</button>
    </li>`;
}

/** @param {Session} session */
export function fileMenu(session) {
  /** @type {[string, () => unknown, unknown][]} */
  const actions = [
    ["Open…", () => chooseFile(session, opener(session)), true],
    ["Earlier work…", () => listDrafts(session), session.options.isApp],
    ["Bring data…", () => openTable(session), session.options.controls.has("edit")],
    ["Save", () => saveScenario(session), true],
    ["Download as one page", () => savePage(session), appCode()],
    ["Start over from the example", () => startOn(session, example.scenario, example.view), true],
  ];
  return dropdown(
    "File",
    actions.flatMap(([label, action, isOffered]) => (isOffered ? [[label, action]] : [])),
  );
}

/** @param {Session} session */
export const fileOverlays = (session) => html`
  ${dialog(
    session,
    "drafts",
    "Earlier work",
    () => html`
    <p class="note">${listed.length ? "Everything that you have edited is kept in this browser until you delete it." : "Nothing yet. What you edit is kept in this browser, and listed here."}</p>
    <ul>${listed.map((draft) => draftRow(session, draft))}</ul>`,
  )}
  ${session.opened.has("drop") ? html`<p class="drop">Drop a scenario or a table</p>` : nothing}
  ${session.opened.has("unsaved") ? html`<p class="unsaved row" role="status">This browser cannot autosave your work. Keep it with File › Save.${iconButton("close", "Dismiss", () => session.toggle("unsaved", false))}</p>` : nothing}`;
