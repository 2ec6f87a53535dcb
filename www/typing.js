// The boxes that mathematics is typed in.
import { ownerOf } from "./controls.js";
import { ifPossible } from "./drafts.js";

/** @import { Props } from "./dom.js" */
/** @import { Session } from "./session.js" */

/** What keys do while names are offered. At other times the core passes them on. @type {Record<string, string>} */
const NAME_KEYS = { ArrowDown: "browse-names 1", ArrowUp: "browse-names -1", Tab: "complete", Escape: "close-names" };

/** The pixels under a box that its reading or its mistake may take. */
const ROOM_BELOW = 110;

/** Scrolls the set-up, and not the host's page, until there is that room. @param {Element} box */
function makeRoom(box) {
  const panel = box.closest(".editor");
  if (!panel) return;
  const [inner, outer] = [box.getBoundingClientRect(), panel.getBoundingClientRect()];
  panel.scrollTop += Math.max(0, Math.min(inner.bottom + ROOM_BELOW - outer.bottom, inner.top - outer.top));
}

/** @param {Session} session @returns {Record<string, Props>} */
export function typingBehaviours(session) {
  /** @param {Event} event */
  function oninput(event) {
    const { dataset, value, selectionStart } = ownerOf(event);
    session.perform(dataset.sends ?? "", [value, value.slice(0, selectionStart ?? 0)]);
    makeRoom(ownerOf(event));
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.isComposing) return;
    const isBrowsed = ownerOf(event)
      .getAttribute("aria-activedescendant")
      ?.match(/[1-9]$/);
    const action = event.key === "Enter" && isBrowsed ? "complete" : NAME_KEYS[event.key];
    if (action && !event.shiftKey && session.perform(action)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (/^(Arrow|Home|End)/.test(event.key)) session.perform("close-names");
  }
  return {
    typed: {
      oninput,
      onkeydown,
      onpointerdown: () => session.perform("close-names"),
      // A box is also left by being removed, in the middle of a frame.
      onblur: () => queueMicrotask(() => session.perform("stop-typing")),
    },
    // The box keeps the focus.
    names: { onmousedown: (/** @type {Event} */ event) => event.preventDefault() },
  };
}

/** @param {Session} session @param {string} place JSON: a box's path, its new text, and where the caret goes */
export function placeCaret({ root }, place) {
  const { path, text, caret } = JSON.parse(place);
  // A lesson may show the same box as the set-up.
  const owner = `.typed[data-path="${path}"]`;
  const box = (root.querySelector(`${owner}:focus-within`) ?? root.querySelector(owner))?.querySelector("textarea");
  if (!box) return;
  box.value = text;
  box.focus();
  box.setSelectionRange(caret, caret);
  // After the next frame, in which a new slider may push the box down.
  requestAnimationFrame(() => makeRoom(box));
}

const BROKEN = "regret-lab:broken-texts";

/** No scenario holds a text that does not read, so the tab keeps it over a reload. @param {Session} session @param {AbortSignal} signal */
export function keepBrokenTexts(session, signal) {
  /** @type {{ scenario: string, texts: [string, string][] } | undefined} */
  const kept = ifPossible(() => JSON.parse(sessionStorage.getItem(BROKEN) ?? "null"));
  if (kept && kept.scenario === session.text.whole())
    for (const [path, text] of kept.texts) session.perform(`type ${path}`, text);
  function keep() {
    const texts = session.lab.brokenTexts();
    if (texts.length) sessionStorage.setItem(BROKEN, JSON.stringify({ scenario: session.text.whole(), texts }));
    else sessionStorage.removeItem(BROKEN);
  }
  addEventListener("pagehide", () => ifPossible(keep), { signal });
}
