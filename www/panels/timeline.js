import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { live } from "lit-html/directives/live.js";
import { icon, iconButton } from "../icons.js";
import { togglePlay } from "../keys.js";
import { grouped } from "../prose.js";
import { inputOf } from "./controls.js";

/** @import { Core } from "../../build/core.js" */
/** @import { Session } from "../session.js" */

export const PHASES = ["play", "loss", "gradient", "step", "project"];

/** @param {number} speed rounds a second */
const speedInWords = (speed) =>
  speed < 0.95
    ? `${Number((1 / speed).toPrecision(2))} s a round`
    : `${grouped(Number(speed.toPrecision(2)))} a second`;

/** The listed losses, to select and to drag into another order. @param {Session} session */
function strip(session) {
  const { chips, count, selected } = session.setup.strip;
  /** @param {Core.Chip} chip */
  function chip({ index, icon: name, turn, repeat, description }) {
    /** @param {DragEvent} event */
    function drop(event) {
      const from = event.dataTransfer?.getData("application/x-loss");
      event.preventDefault();
      if (from) session.command("move-loss", [Number(from), index]);
    }
    return html`
      <button class="chip ${index === session.now.item ? "playing" : ""}" title=${description} aria-label=${description}
        aria-pressed=${index === selected} draggable="true" @click=${() => session.command("select-loss", index)}
        @dragstart=${(/** @type {DragEvent} */ event) => event.dataTransfer?.setData("application/x-loss", String(index))}
        @dragover=${(/** @type {DragEvent} */ event) => event.preventDefault()} @drop=${drop}>
        <small>${index + 1}</small>${icon(name, turn)}${repeat > 1 ? html`<small>×${repeat}</small>` : nothing}
      </button>`;
  }
  /** @param {number} index @param {string} text */
  const more = (index, text) =>
    index >= 0 && index < count
      ? html`<button class="chip" @click=${() => session.command("select-loss", index)}>${text}</button>`
      : nothing;
  return count
    ? html`
    <div class="strip" role="group" aria-label="The sequence of losses">
      <span class="caption">Sequence</span>
      ${more(chips[0].index - 1, "earlier…")}${chips.map(chip)}${more(chips[0].index + chips.length, "later…")}
    </div>`
    : nothing;
}

/** @param {Session} session */
export function timeline(session) {
  const { view, now, setup, options } = session;
  /** @param {Event} event */
  function seek(event) {
    const round = Math.max(1, Math.min(setup.rounds, Math.round(inputOf(event).valueAsNumber) || 1));
    // If the round stays the same, nothing else would replace what was typed.
    inputOf(event).valueAsNumber = round;
    session.setView({ round });
  }
  /** @param {PointerEvent} event */
  function hold(event) {
    session.isScrubbing = event.type === "pointerdown";
    session.refresh();
  }
  /** @param {string} name @param {number} phase */
  const pill = (name, phase) =>
    html`<button aria-pressed=${!now.isGliding && phase === view.phase} @click=${() => session.command("pause") && session.setView({ phase })}>${name}</button>`;
  const isEditing = options.controls.has("edit") && options.show.has("editor") && !now.game;
  return html`
    <section class="timeline" aria-label="Timeline">
      <div class="transport">
        ${iconButton("first", "First round", () => session.command("step", -1e9))}
        ${iconButton("back", "Previous round", () => session.command("step", -1))}
        <button class="play" aria-label=${now.isPlaying ? "Pause" : "Play"} @click=${() => togglePlay(session)}>${icon(now.isPlaying ? "pause" : "play")}</button>
        ${iconButton("forward", "Next round", () => session.command("step", 1))}
        ${iconButton("last", "Last round", () => session.command("step", 1e9))}
      </div>
      <input class="scrubber" type="range" aria-label="Scrub" min="1" max=${setup.rounds} .value=${live(String(view.round))}
        @input=${seek} @pointerdown=${hold} @pointerup=${hold} @pointercancel=${hold}>
      <label class="round">round
        <input type="number" min="1" max=${setup.rounds} .value=${String(view.round)} @change=${seek}>
        / ${grouped(setup.rounds)}
      </label>
      <label class="speed">
        <input type="range" aria-label="Speed" aria-valuetext=${speedInWords(view.speed)} min="-0.9" max=${Math.log10(Math.max(setup.rounds, 10)) + 0.3} step="0.1"
          .value=${live(Math.log10(view.speed).toFixed(1))} @input=${(/** @type {Event} */ event) => session.setView({ speed: 10 ** inputOf(event).valueAsNumber })}>
        <span>${speedInWords(view.speed)}</span>
      </label>
      <div class="second-row">
        <div class="phases" role="group" aria-label="Phase of the round">
          ${iconButton("back", "Previous phase", () => session.command("phase", -1))}${PHASES.map(pill)}
          ${iconButton("forward", "Next phase", () => session.command("phase", 1))}
        </div>
        ${isEditing ? guard([setup, now.item], () => strip(session)) : nothing}
      </div>
    </section>`;
}
