// What an element of the page does besides its action, by the name in its `data-is`.
import { actionListener, controlBehaviours, ownerOf } from "./controls.js";
import { deskBehaviours, watchFit } from "./desk.js";
import { onDrag } from "./files.js";
import { releaseFocus } from "./focus.js";
import { queuePicture } from "./gallery.js";
import { guardLongTable, pasteLongTable } from "./long-table.js";
import { finderListeners, startExample } from "./methods.js";
import { pointerBehaviours } from "./pointer.js";
import { fillPreview } from "./share.js";
import { symbolListeners } from "./symbols.js";
import { typingBehaviours } from "./typing.js";

/** @import { Props } from "./dom.js" */
/** @import { Session } from "./session.js" */

/** Does something once an element is in the page. @template {Element} T @param {(element: T) => unknown} action */
const onceShown = (action) => (/** @type {T | null} */ element) =>
  queueMicrotask(() => element?.isConnected && action(element));

/** A popup closes when the focus leaves it, on Escape, and when one of its buttons is pressed. @param {FocusEvent | KeyboardEvent | MouseEvent} event */
function closePopup(event) {
  const popup = /** @type {HTMLDetailsElement} */ (event.currentTarget);
  if (event instanceof FocusEvent) {
    if (!popup.contains(/** @type {Node | null} */ (event.relatedTarget))) popup.open = false;
    return;
  }
  const isEscape = event instanceof KeyboardEvent && event.key === "Escape" && popup.open;
  if (isEscape) event.stopPropagation();
  else if (event.type !== "click" || !(/** @type {Element} */ (event.target).closest("button"))) return;
  popup.querySelector("summary")?.focus();
  popup.open = false;
}

/** Scrolls a link of the proof into its panel. `scrollIntoView` would move the host's page too. @param {Element} link */
function reveal(link) {
  const sheet = /** @type {Element} */ (link.closest(".sheet"));
  const [inner, outer] = [link.getBoundingClientRect(), sheet.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) sheet.scrollTop += inner.top - outer.top - outer.height / 4;
}

/** Choosing a lesson closes the list of them. @param {Session} session @param {MouseEvent} event */
function leaveGallery(session, event) {
  /** @type {Element} */ (event.target).closest("button")?.closest("dialog")?.close();
  releaseFocus(session, event);
}

/** @param {Session} session @returns {(node: HTMLElement) => Props} */
export function listenersFor(session) {
  const drag = (/** @type {DragEvent} */ event) => onDrag(session, event);
  const symbols = symbolListeners(session);
  /** @type {Record<string, Props>} */
  const behaviours = {
    ...controlBehaviours(session),
    ...deskBehaviours(session),
    ...pointerBehaviours(session),
    ...typingBehaviours(session),
    lab: { ondragover: drag, ondragleave: drag, ondrop: drag, ...symbols.lab },
    symbols: symbols.list,
    table: {
      onpaste: (/** @type {ClipboardEvent} */ event) => pasteLongTable(session, event),
      onbeforeinput: guardLongTable,
      // So that the next table that is pasted takes the place of the last.
      ref: onceShown((/** @type {HTMLTextAreaElement} */ box) =>
        box.setSelectionRange(0, box.value.length, "backward"),
      ),
    },
    lit: { ref: onceShown(reveal) },
    // Before the button's action, which may move the focus on.
    popup: { onfocusout: closePopup, onkeydown: closePopup, onclickCapture: closePopup },
    dialog: {
      ref: onceShown((/** @type {HTMLDialogElement} */ dialog) => dialog.showModal()),
      onclose: (/** @type {Event} */ event) => session.perform(ownerOf(event).dataset.close ?? ""),
      onpointerdown: (/** @type {Event} */ { target }) => target instanceof HTMLDialogElement && target.close(),
    },
    lesson: { ref: onceShown(watchFit), onclick: (/** @type {MouseEvent} */ event) => releaseFocus(session, event) },
    gallery: { onclick: (/** @type {MouseEvent} */ event) => leaveGallery(session, event) },
    picture: { ref: onceShown((/** @type {HTMLCanvasElement} */ canvas) => queuePicture(session, canvas)) },
    finder: finderListeners(session),
    example: { ref: onceShown((/** @type {HTMLElement} */ box) => startExample(session, box)) },
    // It has taken the place of what had the focus.
    arrival: { ref: onceShown((/** @type {HTMLElement} */ button) => button.focus()) },
    preview: {
      ref: onceShown((element) => session.attempt(() => fillPreview(session, element))),
      onkeydown: (/** @type {Event} */ event) => event.stopPropagation(),
    },
  };
  return (node) => ({ ...actionListener(session, node), ...behaviours[node.dataset.is ?? ""] });
}
