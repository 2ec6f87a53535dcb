import { figureSize, stageCanvas } from "./figures.js";

/** @import { Session } from "./session.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** @param {Session} session */
export const togglePlay = (session) => session.command(session.act((lab) => lab.isPlaying()) ? "pause" : "play");

/** Zooms about the middle of the stage. @param {Session} session @param {number} factor */
export function zoomBy(session, factor) {
  const canvas = stageCanvas(session);
  if (!canvas) return false;
  const [width, height] = figureSize(session, canvas);
  session.act((lab) => lab.zoom(width / 2, height / 2, factor, 0, 0));
  return true;
}

/**
 * Carries out a key, and returns whether it did anything.
 * @param {Session} session
 * @param {KeyboardEvent} event
 * @param {HTMLElement} target
 */
function obey(session, { key, shiftKey, ctrlKey, metaKey }, target) {
  if (ctrlKey || metaKey) {
    const command = { z: shiftKey ? "redo" : "undo", y: "redo" }[key.toLowerCase()];
    return command !== undefined && session.command(command);
  }
  const [canPlay, stride] = [session.options.controls.has("play"), shiftKey ? 10 : 1];
  const isOnStage = target.matches("canvas, body, .lab");
  if (key in ARROWS) {
    const [across, up] = ARROWS[key];
    if (isOnStage && session.command("nudge", [across * stride, up * stride])) return true;
    return canPlay && across !== 0 && session.command("step", across * stride);
  }
  switch (key) {
    case " ":
      return canPlay && !target.matches("button, summary, a") && togglePlay(session);
    case ".":
    case ",":
      return canPlay && session.command("phase", key === "." ? 1 : -1);
    case "Home":
    case "End":
      return canPlay && session.command("step", key === "End" ? 1e9 : -1e9);
    case "]":
    case "[":
      return session.command("select-next", key === "]" ? 1 : -1);
    case "Delete":
    case "Backspace":
      return session.command("delete");
    case "Escape":
      return session.command("escape");
    case "+":
    case "=":
    case "-":
      return zoomBy(session, key === "-" ? 0.8 : 1.25);
    case "0":
      return session.command("fit");
    default:
      return false;
  }
}

/** A key that the lab uses goes no further, so that a slide deck or a book does not act on it too. @param {Session} session @param {KeyboardEvent} event */
export function onKey(session, event) {
  const target = /** @type {HTMLElement} */ (event.composedPath()[0]);
  const isShortcut = (event.ctrlKey || event.metaKey) && !target.matches("input[type=text], textarea");
  if (target.matches("input, select, textarea, dialog, dialog *") && !isShortcut) return event.stopPropagation();
  if (!event.altKey && obey(session, event, target)) {
    event.preventDefault();
    event.stopPropagation();
  }
}
