import { html, nothing } from "lit-html";
import { figurePoint, figureSize } from "../figures.js";
import { icon, swatch } from "../icons.js";
import { grouped } from "../prose.js";
import { menu } from "./controls.js";

/** @import { ChartName, View } from "../regret-lab.js" */
/** @import { Session } from "../session.js" */

/** @type {[ChartName, string][]} */
export const CHARTS = [
  ["regret", "Regret"],
  ["average", "Regret ÷ t"],
  ["log", "Regret, log–log"],
  ["dynamic", "Dynamic regret"],
  ["wealth", "Wealth"],
  ["position", "First coordinate"],
  ["tuning", "Final regret, by step"],
  ["horizon", "Final regret, by horizon"],
  ["gap", "Gap to the bound"],
];
const BOUNDS = [
  ["theorem", "Theorem’s bound"],
  ["sharper", "Sharpest bound"],
  ["none", "No bounds"],
];

/** The values under the pointer. @param {Session} session @param {ChartName} name */
function readout(session, name) {
  const canvas = session.hover?.chart === name && session.root.querySelector(`canvas[data-figure=${name}]:hover`);
  if (!canvas || !session.hover) return nothing;
  const [[width, height], x] = [figureSize(session, canvas), session.hover.x];
  const values = session.lab.readout(name, width, height, x);
  const side = x > width / 2 ? `right: ${100 - (100 * x) / width}%` : `left: ${(100 * x) / width}%`;
  const row = (/** @type {string[]} */ [color, title, value]) =>
    html`<p><i .style=${`background: ${color}`}></i><span>${title}</span><b>${value}</b></p>`;
  return values
    ? html`<div class="readout" .style=${side}><b>${values.heading}</b>${values.rows.map(row)}</div>`
    : nothing;
}

/** @param {Session} session @param {ChartName} name */
function table(session, name) {
  const { caption, header, rows } = session.lab.table(name);
  return html`
    <div class="numbers" tabindex="0" role="group" aria-label="The chart’s numbers">
      <table>
        <caption>${caption}</caption>
        <thead><tr>${header.map((title) => html`<th scope="col">${title}</th>`)}</tr></thead>
        <tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
      </table>
    </div>`;
}

/** A chart, which can also be read as a table. @param {Session} session @param {ChartName} name */
export function chart(session, name) {
  /** @param {PointerEvent | MouseEvent} event */
  function point(event) {
    const [[x], size] = [
      figurePoint(session, event),
      figureSize(session, /** @type {Element} */ (event.currentTarget)),
    ];
    const isScrubbing = event.type === "pointermove" && event.buttons === 1 && name !== "tuning";
    session.hover = { chart: name, x };
    if ((event.type === "click" || isScrubbing) && session.options.controls.has("play"))
      session.act((lab) => lab.pick(name, ...size, x));
    session.refresh();
  }
  const [title, isTable] = [CHARTS.find(([other]) => other === name)?.[1], session.opened.has(`table ${name}`)];
  const picture = html`<canvas data-figure=${name} role="img" aria-label="Chart: ${title}" @pointermove=${point} @click=${point} @pointerleave=${() => session.refresh()}></canvas>`;
  return html`
    <figure class="chart">
      <div class="paper">
        ${isTable ? table(session, name) : picture}${readout(session, name)}
        <button class="plain as-table" title="Show as a table" aria-label="${title} as a table" aria-pressed=${isTable} @click=${() => session.toggle(`table ${name}`)}>${icon("table")}</button>
      </div>
      <figcaption class="note">${session.lab.note(name)}</figcaption>
    </figure>`;
}

/** The chart's legend, with each learner's score. @param {Session} session */
function scores(session) {
  const { setup, now, view } = session;
  const against = !setup.canPin ? ", against the pinned u" : view.chart === "dynamic" ? ", against one fixed u" : "";
  const row = (/** @type {typeof setup.learners[0]} */ learner, /** @type {number} */ index) => html`
    <tr class=${index === view.focus ? "focus" : ""}>
      <th scope="row">
        <button class="name" aria-pressed=${index === view.focus} @click=${() => session.setView({ focus: index })}>${swatch(learner)}<span>${learner.name}</span></button>
      </th>
      <td class="regret">${now.scores[index]?.regret}</td>
      <td title=${now.scores[index]?.trouble || nothing}>${now.scores[index]?.bound}</td>
    </tr>`;
  return html`
    <div class="scores">
      <table>
        <thead><tr><th scope="col">after round ${grouped(now.scoredRound)}${against}</th><th scope="col">regret</th><th scope="col">bound</th></tr></thead>
        <tbody>${setup.learners.map(row)}</tbody>
      </table>
    </div>`;
}

/** @param {Session} session */
export const regretPanel = (session) => html`
  <section class="regret-panel" aria-label="Regret">
    <div class="row">
      ${menu("Chart", session.view.chart, CHARTS, (name) => session.setView({ chart: /** @type {ChartName} */ (name) }))}
      ${menu("Bounds", session.view.bounds, BOUNDS, (name) => session.setView({ bounds: /** @type {View["bounds"]} */ (name) }))}
    </div>
    ${chart(session, session.view.chart)}${scores(session)}
  </section>`;
