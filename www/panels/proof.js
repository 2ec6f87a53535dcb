import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { grouped, prose } from "../prose.js";
import { chart } from "./charts.js";

/** @import { Core } from "../../build/core.js" */
/** @import { Session } from "../session.js" */

/** Something that lights a shape on the stage while it is pointed at or has the focus. @param {Session} session @param {number} spot @param {string} kind @param {unknown} content */
function lighting(session, spot, kind, content, click = () => {}) {
  const [on, off] = [() => session.act((lab) => lab.light(spot)), () => session.act((lab) => lab.light(undefined))];
  return html`<button class=${kind} @pointerenter=${on} @pointerleave=${off} @focus=${on} @blur=${off} @click=${click}>${content}</button>`;
}

/** @param {Session} session @param {Core.TermCard[]} terms */
const side = (session, terms) =>
  terms.map(
    ({ formula, value, subtracted, spot }, index) => html`
    <span class="summand">${subtracted || index ? html`<span class="sign">${subtracted ? "−" : "+"}</span>` : nothing}
      ${lighting(session, spot, "term", html`<span>${prose(formula)}</span><span class="value">${value}</span>`)}
    </span>`,
  );

/** Scrolls a newly lit link into its panel. `scrollIntoView` would move the host's page too. @param {Element | undefined} link */
const reveal = (link) =>
  queueMicrotask(() => {
    const sheet = link?.closest(".sheet");
    if (!link || !sheet) return;
    const [inner, outer] = [link.getBoundingClientRect(), sheet.getBoundingClientRect()];
    if (inner.top < outer.top || inner.bottom > outer.bottom)
      sheet.scrollTop += inner.top - outer.top - outer.height / 4;
  });

/** @param {Session} session @param {Core.LinkCard} link @param {boolean} withTerms */
function card(session, link, withTerms) {
  const { title, relation, totals, slack, share, holds, failure, color } = link;
  const isLit = session.view.link === title;
  const bar = `width: ${100 * share}%; ${holds && color ? `background: ${color}` : ""}`;
  const keepLit = () => session.setView({ link: isLit ? false : title });
  const terms = html`<div class="terms">${side(session, link.left)}<span class="sign">${relation}</span>${side(session, link.right)}</div>`;
  const sides = html`<span class="sides">${totals[0]} ${relation} ${totals[1]}</span>
    <span class="bar"><i .style=${bar}></i></span><span class="slack">${relation === "=" ? "identity" : `slack ${slack}`}</span>`;
  return html`
    <li class="link ${holds ? "" : "broken"} ${failure ? "void" : ""} ${isLit && withTerms ? "lit" : ""}" data-link=${title} ${ref(isLit && withTerms ? reveal : undefined)}>
      <div class="summary">
        ${lighting(session, link.spot, "title", html`${color ? html`<i .style=${`background: ${color}`}></i>` : nothing}${title}`, keepLit)}
        ${totals.includes("–") ? nothing : sides}
      </div>
      ${withTerms && !totals.includes("–") ? terms : nothing}
      ${failure ? html`<p class="trouble">Does not apply: ${failure}.</p>` : nothing}
    </li>`;
}

/** @param {Session} session */
export function proof(session) {
  const panel = session.lab.proof();
  if (!panel) return html`<p class="note">${session.lab.note("gap")}</p>`;
  const [round, isBehind] = [grouped(panel.round), panel.round !== session.view.round && !session.now.isPlaying];
  /** @param {Core.LinkCard[]} links @param {string} group */
  const cards = (links, group) =>
    html`<ol class="links ${group}">${links.map((link) => card(session, link, group !== "sums"))}</ol>`;
  return html`
    ${isBehind ? html`<p class="note behind" role="status">Working on round ${grouped(session.view.round)}…</p>` : nothing}
    <h3>In round ${round}, against u = ${panel.u}</h3>
    ${cards(panel.links, "each-round")}
    <p class="note">Each bar is a slack beside the largest of its group. Point at a term to see it on the stage; drag the star to move u. ${prose(panel.symbols.join(" "))}</p>
    <h3>Summed over rounds 1 to ${round}</h3>
    ${cards(panel.sums, "sums")}${cards(panel.closing, "closing")}
    ${session.view.chart === "gap" ? nothing : chart(session, "gap")}`;
}
