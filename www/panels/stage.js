import { html, nothing } from "lit-html";
import { icon, iconButton } from "../icons.js";
import { zoomBy } from "../keys.js";
import { stageListeners } from "../pointer.js";
import { prose } from "../prose.js";
import { checkbox, faultAt, menu } from "./controls.js";
import { gameBar, gameHint } from "./game.js";
import { stageKeys } from "./help.js";
import { closePopup } from "./overlays.js";
import { teachingFigure } from "./teaching.js";

/** @import { Layer } from "../regret-lab.js" */
/** @import { Session } from "../session.js" */

/** Groups of tools: each tool's name, its word, and what it does. @type {[string, string[][]][]} */
const TOOLS = [
  ["", [["move", "Move", "Move things"]]],
  [
    "Domain",
    [
      ["corners", "Corners", "Click out a polygon"],
      ["sketch", "Sketch", "Sketch a domain freehand"],
    ],
  ],
  [
    "Losses",
    [
      ["arrow", "Arrow", "Draw a linear loss"],
      ["target", "Target", "Place a quadratic loss"],
      ["line", "Line", "Draw a regression loss"],
      ["plus", "+1", "Place an example labelled +1"],
      ["minus", "−1", "Place an example labelled −1"],
    ],
  ],
];

/** @type {Record<Layer, string>} */
const LAYERS = {
  grid: "Grid and axes",
  levels: "Level sets of this round’s loss",
  losses: "The drawn losses",
  trails: "Learners’ trails",
  step: "Gradient, step and projection",
  ghost: "Euclidean projection, to compare",
  comparator: "The comparator u",
  labels: "Labels",
};

/** @type {WeakMap<Session, ReturnType<typeof stageListeners>>} */
const listeners = new WeakMap();

/** @param {Session} session */
function toolbar(session) {
  /** @param {string[]} tool */
  const button = ([name, word, title]) => html`
    <button class="tool" title=${title} aria-pressed=${session.setup.tool === name} @click=${() => session.command("tool", name)}>
      ${icon(name)}<span>${word}</span>
    </button>`;
  const group = (/** @type {[string, string[][]]} */ [title, tools]) => html`
    <div class="tools" role="group" aria-label=${title || "Select"}>${title ? html`<span class="caption">${title}</span>` : nothing}${tools.map(button)}</div>`;
  const toggle = html`<button class="tool editor-toggle" aria-expanded=${session.opened.has("editor")} @click=${() => session.toggle("editor")}>${icon("sliders")}<span>Set-up</span></button>`;
  return html`<div class="toolbar">${session.options.show.has("editor") ? toggle : nothing}${TOOLS.map(group)}</div>`;
}

/** The choice of family that goes with the present tool. @param {Session} session */
function familyChoice(session) {
  const { tool, usesLogistic, usesAbsolute } = session.setup;
  const [usual, other, isOther] =
    tool === "line" ? ["square", "absolute", usesAbsolute] : ["hinge", "logistic", usesLogistic];
  const options = [usual, other].map((name) => [name, `${name} loss`]);
  const choice = menu("Loss to draw", isOther ? other : usual, options, (name) =>
    session.command(other, name === other),
  );
  return ["line", "plus", "minus"].includes(tool) ? choice : nothing;
}

/** @param {Session} session */
function layers(session) {
  const { hidden, conceal } = session.view;
  /** @param {Layer} layer */
  const toggle = (layer) =>
    checkbox(LAYERS[layer], !hidden.includes(layer), (isOn) =>
      session.setView({ hidden: isOn ? hidden.filter((other) => other !== layer) : [...hidden, layer] }),
    );
  return html`
    <details class="layers" @focusout=${closePopup} @keydown=${closePopup}>
      <summary class="plain" title="Layers" aria-label="Layers">${icon("layers")}</summary>
      <div class="popup" tabindex="-1">
        ${/** @type {Layer[]} */ (session.catalogue.layers).map(toggle)}
        ${checkbox("Conceal what is to come", conceal, (isOn) => session.setView({ conceal: isOn }))}
      </div>
    </details>`;
}

/** @param {Session} session */
export function stage(session) {
  const { setup, now, options } = session;
  const on = listeners.get(session) ?? stageListeners(session);
  listeners.set(session, on);
  if (session.view.figure) return teachingFigure(session, on);
  const canEdit = options.controls.has("edit") && !now.game;
  const undoing = html`
    <div class="floating left">
      ${iconButton("undo", "Undo", () => session.command("undo"), !setup.canUndo)}
      ${iconButton("redo", "Redo", () => session.command("redo"), !setup.canRedo)}
    </div>`;
  // A fault with a field on show is written beside that field.
  const isBesideField = [...session.root.querySelectorAll(".field")].some(
    (field) =>
      setup.fault &&
      field instanceof HTMLElement &&
      faultAt(session, field.dataset.path ?? "") &&
      field.checkVisibility(),
  );
  return html`
    <section class="stage" aria-label="Stage">
      ${canEdit ? toolbar(session) : gameBar(session)}
      <div class="papers">
        <div class="paper">
          <canvas data-figure="stage" tabindex="0" role="img" aria-label="The stage" aria-describedby="description"
            class=${now.isOverHandle ? "grab" : setup.tool === "move" && !now.game?.aim ? "" : "draw"}
            @pointerdown=${on.down} @pointermove=${on.move} @pointerup=${on.up} @pointercancel=${on.cancel}
            @pointerleave=${on.leave} @touchstart=${on.touch} @wheel=${on.wheel}
            @dblclick=${() => canEdit && setup.tool === "move" && session.command("delete")}></canvas>
          ${canEdit ? undoing : nothing}
          <div class="floating right">
            ${iconButton("less", "Zoom out", () => zoomBy(session, 0.8))}
            ${iconButton("add", "Zoom in", () => zoomBy(session, 1.25))}
            ${iconButton("fit", "Fit to view", () => session.command("fit"))}
            ${layers(session)}
          </div>
          ${now.progress === null ? nothing : html`<progress aria-label="Running" .value=${now.progress}></progress>`}
          ${setup.fault && !isBesideField ? html`<p class="fault" role="alert">${setup.fault[1]}</p>` : nothing}
        </div>
        ${now.hasDual ? html`<div class="paper dual"><canvas data-figure="dual" role="img" aria-label="The same step in the dual space"></canvas></div>` : nothing}
      </div>
      <div class="hint">
        ${now.game ? html`<p>${gameHint(session)}</p>` : html`<p>${canEdit ? prose(setup.hint) : nothing} ${setup.tool === "move" ? now.arrows : nothing}</p>${stageKeys(session)}`}
        ${familyChoice(session)}
      </div>
      <p class="unseen" id="description" aria-live="polite">${now.description}</p>
    </section>`;
}
