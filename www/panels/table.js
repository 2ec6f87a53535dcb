import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { chooseFile } from "../files.js";
import { checkbox, inputOf, menu } from "./controls.js";
import { dialog } from "./overlays.js";

/** @import { Core } from "../../build/core.js" */
/** @import { Session } from "../session.js" */

const KINDS = [
  ["linear", "Gradients"],
  ["quadratic", "Targets"],
  ["square", "Regression rows, square loss"],
  ["absolute", "Regression rows, absolute loss"],
  ["hinge", "Labelled points, hinge loss"],
  ["logistic", "Labelled points, logistic loss"],
  ["portfolio", "Assets: prices or relatives"],
];
/** The options that are worked out unless they are chosen. @type {Record<string, [unknown, string][]>} */
const CHOICES = {
  values: [
    ["prices", "prices"],
    ["relatives", "relatives"],
  ],
  delimiter: [
    [",", "comma"],
    [";", "semicolon"],
    ["\t", "tab"],
    ["|", "bar"],
    [" ", "spaces"],
  ],
  decimal: [
    [".", "point: 1.5"],
    [",", "comma: 1,5"],
  ],
  header: [
    [true, "yes"],
    [false, "none"],
    ...Array.from({ length: 30 }, (_, i) => /** @type {[number, string]} */ ([i + 1, `row ${i + 1}`])),
  ],
};
/** A text box is slow with more. */
const LONGEST_SHOWN = 200_000;

/**
 * The table in the dialog, which is modal, so that a page has only one.
 * @type {{ text: string, name: string, fit: boolean, options: Record<string, unknown>, picked?: (number | null)[], preview?: Core.Preview }}
 */
let table = { text: "", name: "", fit: true, options: { loss: "linear" } };

/** @param {Session} session @param {Partial<typeof table>} change @param {Record<string, unknown>} [options] */
function update(session, change, options) {
  table = { ...table, ...change, options: { ...table.options, ...options } };
  // Until each role that needs a column has one, the reader goes by its own choice.
  const isWhole = table.picked?.every((column, role) => column !== null || table.preview?.roles[role].optional);
  table.options.columns = isWhole ? table.picked?.filter((column) => column !== null) : undefined;
  table.preview = table.text.trim()
    ? session.act((lab) => lab.previewTable(table.text, table.options, table.fit))
    : undefined;
  session.refresh();
}

/** Opens the dialog on a table. Of the choices made for the last one, only its kind stays. @param {Session} session */
export function openTable(session, text = "", name = "") {
  table = { text, name, fit: true, options: { loss: table.options.loss } };
  update(session, {});
  session.toggle("bring", true);
}

/** A control under its name, marked if the error asks for it. @param {string} title @param {string} option @param {unknown} control */
function labelled(title, option, control) {
  const isAsked = new RegExp(`option (\\w+ or )?${option}\\b`).test(table.preview?.error ?? "");
  return html`<label class="choice ${isAsked ? "asked" : ""}"><span class="note">${title}</span>${control}</label>`;
}

/** @param {Session} session @param {string} option */
function optionMenu(session, option, choices = CHOICES[option]) {
  const [title, all] = [option[0].toUpperCase() + option.slice(1), [[null, "automatic"], ...choices]];
  const options = all.map(([value, words]) => [JSON.stringify(value), String(words)]);
  const choose = (/** @type {string} */ json) =>
    update(session, CHOICES[option] && option !== "values" ? { picked: undefined } : {}, {
      [option]: JSON.parse(json),
    });
  return labelled(title, option, menu(title, JSON.stringify(table.options[option] ?? null), options, choose));
}

/** @param {Session} session @param {Core.Preview} preview */
function reading(session, { columns, rows, roles, labels, notes, error }) {
  const picked = table.picked ?? roles.map(({ column }) => column ?? null);
  const names = columns.map((name, index) => [String(index), name]);
  const roleMenu = (/** @type {Core.Role} */ { name, optional }, /** @type {number} */ role) => {
    /** A column that another role has changes places with it. @param {string} value */
    function choose(value) {
      const chosen = value ? Number(value) : null;
      const swapped = picked.map((column, other) =>
        other === role ? chosen : chosen !== null && column === chosen ? picked[role] : column,
      );
      update(session, { picked: swapped }, name === "label" ? { positive: null } : {});
    }
    return labelled(
      name,
      "columns",
      menu(
        name,
        String(picked[role] ?? ""),
        optional ? [["", "none"], ...names] : names,
        choose,
        optional ? "" : "choose…",
      ),
    );
  };
  const use = (/** @type {number} */ column) => (picked.includes(column) ? "used" : "");
  return html`
    <div class="choices">
      ${columns.length ? roles.map(roleMenu) : nothing}
      ${table.options.loss === "portfolio" ? optionMenu(session, "values") : nothing}
      ${
        labels.length
          ? optionMenu(
              session,
              "positive",
              labels.map((label) => [label, label]),
            )
          : nothing
      }
    </div>
    <div class="first-rows" tabindex="0" role="group" aria-label="The first rows" ?hidden=${!columns.length}>
      <table>
        <thead><tr>${columns.map((name, i) => html`<th scope="col" class=${use(i)}><small>${roles[picked.indexOf(i)]?.name}</small>${name}</th>`)}</tr></thead>
        <tbody>${rows.map((row) => html`<tr>${row.map((cell, i) => html`<td class=${use(i)}>${cell}</td>`)}</tr>`)}</tbody>
      </table>
    </div>
    ${error ? html`<p class="fault" role="alert">${error}</p>` : nothing}
    <p class="note">${notes.join(" ")}</p>
    <div class="choices">${["delimiter", "decimal", "header"].map((option) => optionMenu(session, option))}</div>`;
}

/** @param {Session} session */
function body(session) {
  const { text, name, fit, options, picked, preview } = table;
  const [isLong, isReady] = [text.length > LONGEST_SHOWN, preview && !preview.error && (!picked || options.columns)];
  const rows =
    isReady && preview && preview.rowCount > 1 ? `${preview.rowCount.toLocaleString("en")} rows` : "the table";
  /** @param {Event} event */
  function accept(event) {
    if (!isReady) return;
    inputOf(event).closest("dialog")?.close();
    session.act((lab) => lab.takeTable(text, options, fit));
  }
  return html`
    <div class="choices">
      ${labelled(
        "The rows are",
        "loss",
        menu("The rows are", String(options.loss), KINDS, (loss) =>
          update(session, { picked: undefined }, { loss, positive: null, values: null }),
        ),
      )}
      <button @click=${() => chooseFile(session, (text, name) => openTable(session, text, name))}>Open a table…</button>
      <span class="note file-name">${name}</span>
    </div>
    <textarea aria-label="The table" rows="5" wrap="off" spellcheck="false" autofocus
      placeholder=${isLong ? "This table is too long to edit here. Paste another to replace it." : "Paste a table here: from a spreadsheet, pandas or R, or as CSV."}
      .value=${live(isLong ? "" : text)} @input=${(/** @type {Event} */ event) => update(session, { text: inputOf(event).value, name: "", picked: undefined })}></textarea>
    ${preview ? reading(session, preview) : nothing}
    <div class="actions">
      ${options.loss === "portfolio" ? nothing : checkbox("Standardise features", Boolean(options.standardize), (standardize) => update(session, {}, { standardize }))}
      ${checkbox("Fit the domain", fit, (fit) => update(session, { fit }))}
      <button class="primary" aria-disabled=${!isReady} @click=${accept}>Use ${rows} as losses</button>
    </div>`;
}

/** @param {Session} session */
export const tableDialog = (session) => dialog(session, "bring", "Bring data", () => body(session));
