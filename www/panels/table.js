import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { chooseFile } from "../files.js";
import { checkbox, inputOf, menu } from "./controls.js";
import { dialog } from "./overlays.js";

/** @import { Core } from "../../build/core.js" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function openTable(session, text = "", name = "") {
  session.act((lab) => lab.openTable(text, name));
  session.toggle("bring", true);
}

/** @param {Session} session */
function body(session) {
  const { text, name, kind, meaning, spelling, columns, rows, notes, error, standardize, fit, ready } =
    session.lab.tablePanel();
  const set = (/** @type {string} */ name, /** @type {unknown} */ value) =>
    session.act((lab) => lab.setTable(name, value));
  /** @param {Core.TableMenu} control */
  const choice = ({ name, title, value, options, isAsked }) => html`
    <label class="choice ${isAsked ? "asked" : ""}">
      <span class="note">${title}</span>${menu(title, value, options, (json) => set(name, JSON.parse(json)))}
    </label>`;
  /** @param {Event} event */
  function accept(event) {
    inputOf(event).closest("dialog")?.close();
    session.act((lab) => lab.takeTable());
  }
  return html`
    <div class="choices">
      ${choice(kind)}
      <button @click=${() => chooseFile(session, (text, name) => openTable(session, text, name))}>Open a table…</button>
      <span class="note file-name">${name}</span>
    </div>
    <textarea aria-label="The table" rows="5" wrap="off" spellcheck="false" autofocus .value=${live(text ?? "")}
      placeholder=${text === "" ? "Paste a table here: from a spreadsheet, pandas or R, or as CSV." : "This table is too long to edit here."}
      @input=${(/** @type {Event} */ event) => set("text", inputOf(event).value)}></textarea>
    <div class="choices">${meaning.map(choice)}</div>
    <div class="first-rows" tabindex="0" role="group" aria-label="The first rows" ?hidden=${!columns.length}>
      <table>
        <thead><tr>${columns.map(([role, name]) => html`<th scope="col" class=${role && "used"}><small>${role}</small>${name}</th>`)}</tr></thead>
        <tbody>${rows.map((row) => html`<tr>${row.map((cell, i) => html`<td class=${columns[i][0] && "used"}>${cell}</td>`)}</tr>`)}</tbody>
      </table>
    </div>
    ${error ? html`<p class="fault" role="alert">${error}</p>` : nothing}
    <p class="note" ?hidden=${!notes}>${notes}</p>
    <div class="choices">${spelling.map(choice)}</div>
    <div class="actions">
      ${typeof standardize === "boolean" ? checkbox("Standardise features", standardize, (isOn) => set("standardize", isOn)) : nothing}
      ${checkbox("Fit the domain", fit, (isOn) => set("fit", isOn))}
      <button class="primary" aria-disabled=${!ready} @click=${ready ? accept : nothing}>Use ${ready || "the rows"} as losses</button>
    </div>`;
}

/** @param {Session} session */
export const tableDialog = (session) => dialog(session, "bring", "Bring data", () => body(session));
