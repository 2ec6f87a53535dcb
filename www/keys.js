import { figureSize, stageCanvas } from "./figures.js";
import { isPresenting, present, walk } from "./presenting.js";

/** @import { Session } from "./session.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** How far each key slides the paper, in pixels. @type {Record<string, [number, number]>} */
const PANS = { w: [0, 40], a: [40, 0], s: [0, -40], d: [-40, 0] };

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
function obey(session, { key, repeat, shiftKey, ctrlKey, metaKey }, target) {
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
  const letter = key.length === 1 ? key.toLowerCase() : key;
  if (isOnStage && letter in PANS) return session.act((lab) => lab.zoom(0, 0, 1, ...PANS[letter])) ?? true;
  switch (letter) {
    case "PageDown":
    case "PageUp":
      return walk(session, key === "PageDown" ? 1 : -1);
    case "p":
      return present(session);
    case "c":
      if (canPlay) session.setView({ conceal: !session.view.conceal });
      return canPlay;
    case "?":
      session.toggle("keys", true);
      return true;
    case "Enter":
      // A held key must not play a whole game.
      return isOnStage && !repeat && session.command("enter");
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
      return session.command("escape") || (isPresenting(session) && present(session));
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
  const isFreeKey = /^Page(Up|Down)$/.test(event.key) || (target.matches("[type=range]") && /^[ ?pc]$/.test(event.key));
  const isTaken = target.matches("dialog, dialog *") || (target.matches("input, select, textarea") && !isFreeKey);
  if (isTaken && !isShortcut) return event.stopPropagation();
  if (!event.altKey && obey(session, event, target)) {
    event.preventDefault();
    event.stopPropagation();
  }
}
