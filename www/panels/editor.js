import { html, nothing } from "lit-html";
import { iconButton, swatch } from "../icons.js";
import { grouped, prose } from "../prose.js";
import { checkbox, field, inputOf, menu } from "./controls.js";

/** @import { Core } from "../../build/core.js" */
/** @import { Session } from "../session.js" */

/**
 * Picks one of many things by its number.
 * @param {Session} session
 * @param {string} label
 * @param {string} command
 * @param {number | null | undefined} index
 * @param {number} count
 */
function picker(session, label, command, index, count) {
  /** @param {Event} event */
  const pick = (event) =>
    inputOf(event).value &&
    inputOf(event).reportValidity() &&
    session.command(command, inputOf(event).valueAsNumber - 1);
  return html`
    <label class="picker">${label}
      <input type="number" min="1" max=${count} .value=${index == null ? "" : String(index + 1)} @change=${pick}>
      of ${grouped(count)}
    </label>`;
}

/** @param {Session} session */
function domain(session) {
  const { preset, domain, corners, cornerCount, selectedCorner, points, canPin, snaps } = session.setup;
  /** @param {number} index */
  const remove = (index) => session.command("select-corner", index) && session.command("delete");
  const corner = (/** @type {[number, Core.Control]} */ [index, control]) =>
    field(
      session,
      control,
      iconButton("close", `Delete corner ${index + 1}`, () => remove(index), cornerCount === 1),
    );
  return html`
    <section>
      <h2>Domain</h2>
      <div class="row">
        ${menu("Domain preset", preset, session.catalogue.presets, (name) => session.command("preset", name), "Your own")}
        ${checkbox("snap", snaps, (isOn) => session.command("snap", isOn))}
      </div>
      <details>
        <summary>Exact numbers, start and comparator</summary>
        ${cornerCount > corners.length ? picker(session, "Corner", "select-corner", selectedCorner, cornerCount) : nothing}
        ${corners.map(corner)}${[...domain, ...points].map((control) => field(session, control))}
        <div class="row">
          ${cornerCount ? html`<button @click=${() => session.command("add-corner")}>Add a corner</button>` : nothing}
          ${canPin ? html`<button @click=${() => session.command("pin")}>Pin u</button>` : nothing}
        </div>
      </details>
    </section>`;
}

/** @param {Session} session */
function selectedLoss(session) {
  const { selected, count, formula, controls } = session.setup.strip;
  if (selected == null)
    return html`<p class="note">${count ? "Select a loss, on the stage or the strip, to type its numbers." : "No losses yet: pick a tool above the stage and draw."}</p>`;
  return html`
    <div class="card">
      <div class="row">
        ${picker(session, "Loss", "select-loss", selected, count)}
      </div>
      <p class="note">${prose(formula)}</p>
      ${controls.map((control) => field(session, control))}
      <div class="row">
        ${iconButton("back", "Move earlier", () => session.command("move-loss", [selected, selected - 1]), selected === 0)}
        ${iconButton("forward", "Move later", () => session.command("move-loss", [selected, selected + 1]), selected === count - 1)}
        ${iconButton("copy", "Duplicate", () => session.command("duplicate-loss", selected))}
        <button @click=${() => session.command("delete")}>Delete</button>
      </div>
    </div>`;
}

/** @param {Session} session */
function losses(session) {
  const { source, aboutSource, losses, roundsControl } = session.setup;
  const list = html`
    <div class="row">
      ${menu("Add a loss", "", session.catalogue.families, (name) => session.command("add-loss", name), "Add a loss…")}
      <button @click=${() => session.command("clear-losses")}>Clear</button>
    </div>
    ${selectedLoss(session)}`;
  const generated = html`
    <p class="note">${aboutSource}</p>
    ${losses.map((control) => field(session, control))}
    <button @click=${() => session.command("source", "list")}>Turn into an editable list</button>`;
  return html`
    <section>
      <h2>Losses</h2>
      <div class="row">${menu("Source of losses", source, session.catalogue.sources, (name) => session.command("source", name))}</div>
      ${source === "list" ? list : generated}
      ${field(session, roundsControl)}
    </section>`;
}

/** @param {Session} session @param {Core.LearnerCard} learner @param {number} index */
function learner(session, learner, index) {
  const isFocus = index === session.view.focus;
  const body = () => html`
    <p class="note">${learner.method}</p>
    ${learner.controls.map((control) => field(session, control))}
    ${
      learner.bestMetrics.length
        ? html`
      <details>
        <summary>Best metric in hindsight</summary>
        ${learner.bestMetrics.map((title, choice) => html`<button class="wide" @click=${() => session.command("best-metric", choice)}>${prose(title)}</button>`)}
      </details>`
        : nothing
    }
    <label class="field"><span class="title">label</span>
      <input type="text" maxlength="200" .value=${learner.label} placeholder=${learner.name}
        @change=${(/** @type {Event} */ event) => session.set(`learners[${index}].label`, inputOf(event).value || null)}>
    </label>`;
  return html`
    <li class=${isFocus ? "card" : ""}>
      <div class="row">
        <button class="name" aria-expanded=${isFocus} @click=${() => session.setView({ focus: index })}>${swatch(learner)}<span>${learner.name}</span></button>
        ${iconButton("close", `Remove ${learner.name}`, () => session.command("remove-learner", index), session.setup.learners.length === 1)}
      </div>
      ${isFocus ? body() : nothing}
    </li>`;
}

/** The scenario as a form. @param {Session} session */
export function editor(session) {
  const { setup, catalogue } = session;
  if (!session.frames.shown.editor) return html`<section class="editor"></section>`;
  const adder = menu(
    "Add a learner",
    "",
    catalogue.learners,
    (name) => session.command("add-learner", name),
    "Add a learner…",
  );
  return html`
    <section class="editor" aria-label="Set-up">
      ${domain(session)}${losses(session)}
      <section>
        <h2>Learners</h2>
        <ul class="learners">${setup.learners.map((card, index) => learner(session, card, index))}</ul>
        <div class="row">${setup.learners.length < catalogue.maxLearners ? adder : html`<p class="note">Eight is the most that can race.</p>`}</div>
      </section>
    </section>`;
}
