import { html, nothing } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { iconButton } from "../icons.js";

/** @import { Session } from "../session.js" */

/** It can be shown only once it is in the page. @param {Element | undefined} element */
const showModal = (element) =>
  element instanceof HTMLDialogElement && queueMicrotask(() => element.isConnected && element.showModal());

/** @param {Event} event */
const closeDialog = (event) => /** @type {Element} */ (event.target).closest("dialog")?.close();

/**
 * A modal dialog, which `session.toggle(name)` opens. Its body is made only while it is open.
 * @param {Session} session
 * @param {string} name
 * @param {string} title
 * @param {() => unknown} body
 */
export function dialog(session, name, title, body) {
  if (!session.opened.has(name)) return nothing;
  return html`
    <dialog class=${name} aria-label=${title} ${ref(showModal)} @close=${() => session.toggle(name, false)}
      @pointerdown=${(/** @type {Event} */ event) => event.target instanceof HTMLDialogElement && closeDialog(event)}>
      <div class="heading"><h2>${title}</h2><form method="dialog">${iconButton("close", "Close", () => {})}</form></div>
      <div class="body">${body()}</div>
    </dialog>`;
}

/** A popup closes when the focus leaves it, and on Escape. @param {FocusEvent | KeyboardEvent} event */
export function closePopup(event) {
  const popup = /** @type {HTMLDetailsElement} */ (event.currentTarget);
  if (event instanceof KeyboardEvent && event.key === "Escape" && popup.open) {
    popup.querySelector("summary")?.focus();
    event.stopPropagation();
  } else if (!(event instanceof FocusEvent) || popup.contains(/** @type {Node | null} */ (event.relatedTarget))) return;
  popup.open = false;
}

/**
 * A button that unfolds a list of actions.
 * @param {string} title
 * @param {[string, () => unknown][]} actions
 */
export function dropdown(title, actions) {
  /** @param {Event} event @param {() => unknown} action */
  function choose(event, action) {
    const popup = /** @type {HTMLDetailsElement} */ (/** @type {Element} */ (event.target).closest("details"));
    popup.querySelector("summary")?.focus();
    popup.open = false;
    action();
  }
  const item = (/** @type {typeof actions[0]} */ [label, action]) =>
    html`<button @click=${(/** @type {Event} */ event) => choose(event, action)}>${label}</button>`;
  return html`
    <details class="dropdown" @focusout=${closePopup} @keydown=${closePopup}>
      <summary>${title}</summary>
      <div class="popup" tabindex="-1">${actions.map(item)}</div>
    </details>`;
}
