import { html, nothing } from "lit-html";

/** @import { stageListeners } from "../pointer.js" */
/** @import { Session } from "../session.js" */

/** The figures that have points to drag, and how. @type {Record<string, string>} */
const HINTS = {
  bregman: "Drag x and y along the curve. The left and right arrow keys move one; up and down pick the other.",
  "exp-concavity": "Drag x along the loss, or move it with the left and right arrow keys.",
};

/** A teaching figure in the place of the stage. @param {Session} session @param {ReturnType<typeof stageListeners>} on */
export function teachingFigure(session, on) {
  const hint = HINTS[session.view.figure || ""];
  const isStranded = session.options.isApp && !session.lesson;
  const wayBack = html`<button @click=${() => session.setView({ figure: false })}>Show the stage</button>`;
  return html`
    <section class="stage teaching" aria-label="Figure">
      <div class="papers">
        <div class="paper">
          <canvas data-figure="stage" tabindex="0" role="img" aria-label="The figure" aria-describedby="description" class=${hint ? "grab" : ""}
            @pointerdown=${on.down} @pointermove=${on.move} @pointerup=${on.up} @pointercancel=${on.cancel} @touchstart=${on.touch}></canvas>
        </div>
      </div>
      ${hint || isStranded ? html`<div class="hint"><p>${hint}</p>${isStranded ? wayBack : nothing}</div>` : nothing}
      <p class="unseen" id="description" aria-live="polite">${session.now.description}</p>
    </section>`;
}
