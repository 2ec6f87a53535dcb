import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { swatch } from "../icons.js";
import { prose } from "../prose.js";
import { chart } from "./charts.js";
import { field } from "./controls.js";
import { proof } from "./proof.js";
import { PHASES } from "./timeline.js";

/** @import { View } from "../regret-lab.js" */
/** @import { Session } from "../session.js" */

/** @type {[View["tab"], string][]} */
const TABS = [
  ["round", "This round"],
  ["proof", "Proof"],
  ["tuning", "Tuning"],
];

/** The focused learner's bound or why it has none, and the quantities that bounds are made of. @param {Session} session */
function guarantee({ now, view }) {
  /** @param {boolean} isUsed */
  const list = (isUsed) => html`
    <dl class="quantities">${now.quantities
      .filter((quantity) => quantity.isUsed === isUsed)
      .map(
        ({ symbol, value, meaning }) => html`
      <div><dt>${prose(symbol)}${value ? ` = ${value}` : nothing}</dt><dd>${prose(meaning)}</dd></div>`,
      )}
    </dl>`;
  return html`
    <div class="guarantee">
      ${now.guarantee ? html`<p class="formula">${prose(now.guarantee.text, now.guarantee.values)}</p>` : html`<p class="trouble">${now.scores[view.focus]?.trouble}</p>`}
      ${now.quantities.length ? html`${list(true)}<details><summary>Other measured quantities</summary>${list(false)}</details>` : nothing}
    </div>`;
}

/** The update, a line at a time. Lines of phases still to come are pale, or left out if the future is concealed. @param {Session} session */
function thisRound(session) {
  const { now, view } = session;
  const shown = now.isGliding ? PHASES.length : view.phase;
  const lines = now.lines.filter(({ phase }) => !view.conceal || phase <= shown);
  return html`
    <ol class="update">${lines.map(
      ({ phase, text, values }, index) => html`
      <li class=${phase === shown ? "present" : phase > shown ? "future" : ""}>
        <span class="caption">${lines[index - 1]?.phase === phase ? "" : PHASES[phase]}</span>
        <p class="formula">${prose(text, values)}</p>
      </li>`,
    )}
    </ol>
    ${guarantee(session)}`;
}

/** @param {Session} session */
const tuning = (session) => html`
  ${session.view.chart === "tuning" ? nothing : chart(session, "tuning")}
  ${session.options.controls.has("edit") ? field(session, session.setup.scaleControl) : nothing}
  ${session.view.chart === "horizon" ? nothing : chart(session, "horizon")}`;

/** @param {Session} session */
export function details(session) {
  const { view, setup } = session;
  const [learner, shown] = [setup.learners[view.focus], session.frames.shown.details];
  const tab = (/** @type {typeof TABS[0]} */ [name, title]) =>
    html`<button aria-pressed=${!view.second && view.tab === name} @click=${() => session.setView({ tab: name, second: false })}>${title}</button>`;
  const contents = { round: thisRound, tuning, proof: () => html`${proof(session)}${guarantee(session)}` };
  // A sheet of its own for each tab, so that one does not open where another was scrolled to.
  // Not by `keyed`, which never lets go of a discarded template that holds a `ref`, as the proof does.
  const sheet = html`
    <div class="sheet" tabindex="0" role="group" aria-label="Details of ${learner.name}">
      ${guard([shown], () => (!shown ? nothing : view.second ? chart(session, view.second) : contents[view.tab](session)))}
    </div>`;
  return html`
    <section class="details" aria-label="Details">
      <div class="tabs">${TABS.map(tab)}<span class="name">${swatch(learner)}<span>${learner.name}</span></span></div>
      ${TABS.map(([name]) => (name === view.tab ? sheet : nothing))}
    </section>`;
}
