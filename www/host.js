// How a lab shares the keyboard and the screen with the page around it.
import { isFramed } from "./options.js";

/** @import { Session } from "./session.js" */

/** What a presenter's clicker sends, and reveal.js's name for it. @type {Record<string, string>} */
const CLICKER = { PageDown: "next", PageUp: "prev" };

/** A key that the lab uses goes no further, so that a slide deck or a book does not act on it too. @param {Session} session @param {KeyboardEvent} event @param {Element} target */
function offerKey(session, event, target) {
  const [{ key, shiftKey, repeat }, control] = [event, event.ctrlKey || event.metaKey];
  // A box keeps Ctrl+Z only for text that the scenario has not taken.
  const box = /** @type {HTMLInputElement} */ (target);
  const isSpent =
    /^[zy]$/i.test(key) && box.value === box.defaultValue && !box.matches("[aria-invalid=true], dialog *");
  const isShortcut = control && (isSpent || !target.matches("input[type=text], textarea"));
  const isFreeKey = key in CLICKER || (target.matches("[type=range]") && /^[ ?pc]$/.test(key));
  const isTaken = target.matches("dialog, dialog *") || (target.matches("input, select, textarea") && !isFreeKey);
  if (isTaken && !isShortcut) return event.stopPropagation();
  const [isOnStage, isOnButton] = [target.matches("canvas, body, .lab"), target.matches("button, summary, a")];
  if (!event.altKey && session.act((lab) => lab.pressKey(key, shiftKey, control, repeat, isOnStage, isOnButton))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

/** @param {Session} session @param {KeyboardEvent} event */
function shareKey(session, event) {
  const target = /** @type {Element} */ (event.composedPath()[0]);
  const isGuest = (isFramed || !session.options.isApp) && !session.isPresenting;
  const method = isGuest && !target.matches("textarea, dialog, dialog *") && CLICKER[event.key];
  if (method) {
    if (!isFramed) return;
    // Keys do not leave an iframe. The focus goes with the message, or it would stay on a slide that is gone.
    if (target.matches("input, select")) event.preventDefault();
    parent.postMessage(JSON.stringify({ method }), "*");
    parent.focus();
  } else if (session.isOnScreen) {
    offerKey(session, event, target);
    // One arrow too many, at the end of a run, must not turn the slide or the chapter.
    if (event.key.startsWith("Arrow") && session.options.controls.size) event.stopPropagation();
  }
}

/** Takes keys while the lab has the focus, and stops its frames while it is off screen. @param {Session} session @param {AbortSignal} signal */
export function joinHost(session, signal) {
  const keyTarget = session.options.isApp ? document : session.root;
  keyTarget.addEventListener("keydown", (event) => shareKey(session, /** @type {KeyboardEvent} */ (event)), { signal });
  const sightings = new IntersectionObserver((entries) => {
    session.isOnScreen = entries[entries.length - 1].isIntersecting;
    session.refresh();
  });
  // Not the element: while presenting, the root leaves its place in the page.
  sightings.observe(session.root);
  signal.addEventListener("abort", () => sightings.disconnect());
}
