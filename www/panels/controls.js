import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { live } from "lit-html/directives/live.js";
import { iconButton } from "../icons.js";
import { prose } from "../prose.js";

/** @import { Core } from "../../build/core.js" */
/** @import { Session } from "../session.js" */

/** @param {Event} event */
export const inputOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** A number or a fraction. Other text is passed on as it is, for the core to refuse by name. @param {string} text */
function toNumber(text) {
  const parts = text
    .replaceAll("−", "-")
    .split("/")
    .map((part) => (part.trim() ? Number(part) : Number.NaN));
  const number = parts.length === 2 ? parts[0] / parts[1] : parts[0];
  return parts.length > 2 || Number.isNaN(number) ? text : number;
}

/**
 * A menu. With a `prompt`, it shows that until something is chosen.
 * @param {string} label
 * @param {string} value
 * @param {string[][]} options each a value and its title
 * @param {(value: string) => unknown} choose
 * @param {string} [prompt]
 */
export const menu = (label, value, options, choose, prompt) => html`
  <select aria-label=${label} @change=${(/** @type {Event} */ event) => choose(inputOf(event).value)}>
    ${prompt ? html`<option value="" disabled .selected=${live(value === "")}>${prompt}</option>` : nothing}
    ${options.map(([name, title]) => html`<option value=${name} .selected=${live(name === value)}>${title}</option>`)}
  </select>`;

/** @param {unknown} label @param {boolean} isOn @param {(isOn: boolean) => unknown} change */
export const checkbox = (label, isOn, change) => html`
  <label class="check">
    <input type="checkbox" .checked=${live(isOn)} @change=${(/** @type {Event} */ event) => change(inputOf(event).checked)}>${label}
  </label>`;

/** The fault of the last edit, if it is at `path` or below it. @param {Session} session @param {string} path */
export function faultAt({ setup: { fault } }, path) {
  return fault && (fault[0] === path || fault[0].startsWith(`${path}[`)) ? fault[1] : "";
}

/** @param {Session} session @param {Core.Control} control @param {string} id */
function cells(session, { path, kind, cells }, id) {
  /** @param {Event} event @param {number} row @param {number} column */
  function commit(event, row, column) {
    const inputs = [...(inputOf(event).parentElement?.querySelectorAll("input") ?? [])];
    if (kind === "symmetric") inputs[2 * column + row].value = inputOf(event).value;
    const rows = cells.map((line, i) => line.map((_, j) => toNumber(inputs[i * line.length + j].value)));
    const isCleared = kind === "number" && rows[0][0] === "";
    session.set(path, isCleared ? null : kind === "number" ? rows[0][0] : kind === "row" ? rows[0] : rows);
  }
  const isInvalid = faultAt(session, path) !== "";
  /** @param {string} text @param {number} row @param {number} column */
  const cell = (text, row, column) => {
    const place =
      kind === "number" ? "" : kind === "row" ? `entry ${column + 1}` : `row ${row + 1}, entry ${column + 1}`;
    // What was typed stays while it is at fault or has the focus; otherwise the scenario's value shows.
    const typed = /** @type {HTMLInputElement | null} */ (session.root.querySelector(`[id="${id}-${row}-${column}"]`));
    const keepsTyped = typed && (isInvalid || (typed.matches(":focus") && typed.defaultValue === text));
    return html`<input type="text" autocomplete="off" spellcheck="false" id="${id}-${row}-${column}" value=${text}
      aria-label=${place || nothing} aria-labelledby=${place ? `${id} ${id}-${row}-${column}` : id} aria-invalid=${isInvalid}
      .value=${live(keepsTyped ? typed.value : text)} @change=${(/** @type {Event} */ event) => commit(event, row, column)}>`;
  };
  return html`<span class="cells columns-${cells[0].length}">${cells.map((line, i) => line.map((text, j) => cell(text, i, j)))}</span>`;
}

/** A logarithmic slider, whose whole drag is one step to undo. @param {Session} session @param {Core.Control} control @param {string} id */
function slider(session, { path, slider, cells }, id) {
  if (!slider) return nothing;
  /** @param {Event} event */
  function slide(event) {
    const value = Number((10 ** inputOf(event).valueAsNumber).toPrecision(path === "rounds" ? 2 : 3));
    session.set(path, path === "rounds" ? Math.round(value) : value, event.type === "input");
  }
  const power = Math.max(slider[0], Math.log10(Number(cells[0][0])));
  return html`<input type="range" aria-labelledby=${id} aria-valuetext=${cells[0][0]} min=${slider[0]} max=${slider[1]} step="0.05"
    .value=${String(power)} @input=${slide} @change=${slide}>`;
}

/**
 * One field, as the core describes it.
 * @param {Session} session
 * @param {Core.Control} control
 * @param {unknown} [extra] goes at the end of its row
 */
export function field(session, control, extra = nothing, place = "") {
  const { path, title, kind, options, note, canReset } = control;
  const [value, id, fault] = [
    control.cells[0][0],
    `${place}field-${path.replace(/\W+/g, "-")}`,
    faultAt(session, path),
  ];
  if (kind === "flag") return checkbox(prose(title), value === "1", (isOn) => session.set(path, isOn));
  /** @param {string} name */
  const choose = (name) => session.set(path, kind === "index" ? Number(name) : name);
  return keyed(
    path,
    html`
    <div class="field" data-path=${path}>
      <span class="title" id=${id}>${prose(title)}</span>
      ${canReset ? iconButton("reset", "Back to the default", () => session.set(path, null)) : nothing}
      ${options.length ? menu(title.split("$")[0], value, options, choose) : cells(session, control, id)}${extra}
      ${slider(session, control, id)}
      ${fault ? html`<p class="fault" role="alert">${fault}</p>` : note ? html`<p class="note">${prose(note)}</p>` : nothing}
    </div>`,
  );
}
