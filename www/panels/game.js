import { html, nothing } from "lit-html";
import { focusStage } from "../focus.js";
import { inputOf } from "./controls.js";
import { dropdown } from "./overlays.js";

/** @import { Session } from "../session.js" */

/** The focus goes to the stage, where moves are made. @param {Session} session @param {string} name @param {string} [side] */
function order(session, name, side) {
  session.command(name, side);
  focusStage(session);
}

/** @param {Session} session @param {string} side */
function start(session, side) {
  session.notice = "";
  order(session, "start-game", side);
  // A game is a piece of work of its own, and must not be autosaved over the scenario that it began from.
  if (!session.notice) session.dispatchEvent(new Event("open"));
}

/** @param {Session} session */
export function gameMenu(session) {
  const { controls, show } = session.options;
  if (!controls.has("edit") || !controls.has("play") || !show.has("stage")) return nothing;
  return dropdown("Play by hand", [
    ["Be the adversary: choose the losses", () => start(session, "adversary")],
    ["Be the learner: choose the points", () => start(session, "learner")],
  ]);
}

/** Whose move it is, the score, and the ways out. It takes the toolbar's place. @param {Session} session */
export function gameBar(session) {
  const { game } = session.now;
  if (!game) return nothing;
  /** @param {string} label @param {string} name @param {number} value */
  function term(label, name, value) {
    /** @param {Event} event */
    function declare(event) {
      const input = inputOf(event);
      session.notice = "";
      if (!session.command(name, Number(input.value) || input.value)) input.value = String(value);
    }
    return html`<label>${label} <input type="text" inputmode="decimal" .value=${String(value)} @change=${declare}></label>`;
  }
  /** @param {string} label @param {string} name @param {string} title */
  const button = (label, name, title) =>
    html`<button class=${name === "finish-game" && game.isOver ? "ready" : ""} title=${title} @click=${() => order(session, name)}>${label}</button>`;
  const opening = html`${term("rounds", "game-rounds", game.rounds)}${game.side === "adversary" ? term("G", "game-cap", game.cap) : nothing}`;
  const underWay = html`
    ${button("Take back", "undo", "Take back the last move")}${button("Replay", "replay", "Watch the rounds so far")}
    ${button("Finish", "finish-game", "Keep these rounds as a scenario, to edit or save")}`;
  return html`
    <div class="game" role="group" aria-label="Game">
      <div role="status"><p class="turn">${game.turn}</p><p class="score">${game.score}</p></div>
      <div class="row">
        <span class="share">${game.share === null ? nothing : html`<meter aria-label="Share of the bound" .value=${game.share}></meter>`}</span>
        ${game.played ? underWay : opening}${button("Quit", "quit-game", "Go back to the scenario from before")}
      </div>
    </div>`;
}

/** How to move, for under the stage. @param {Session} session */
export function gameHint({ now: { game, arrows } }) {
  if (game?.isOver) return "Finish keeps the game as a scenario to edit or save; Undo then brings back your own.";
  const how =
    game?.side === "adversary"
      ? `Drag an arrow from its next point, or use arrow keys and Enter. ${arrows}`
      : "Click your point, or use arrow keys and Enter. Only then is the loss revealed.";
  return html`${how} <span class="aim" aria-live="polite">${game?.aim ? `Your move: ${game.aim}` : nothing}</span>`;
}
