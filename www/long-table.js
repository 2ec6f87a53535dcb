// A table that is too long to hand to the core in one go.
import { yieldToPage } from "./jobs.js";

/** @import { Session } from "./session.js" */

/** Bytes. */
export const PIECE = 1 << 19;
/** Characters. */
const LONG_PASTE = 200_000;

/** The file that is on its way in. @type {WeakMap<Session, File>} */
const arriving = new WeakMap();

/** It gives up if the person stops it, or opens another table. @param {Session} session @param {File} file */
export async function openLongTable(session, file) {
  const decoder = new TextDecoder();
  arriving.set(session, file);
  session.perform(`expect-table ${file.size} ${file.name}`);
  try {
    for (let start = 0; start < file.size; start += PIECE) {
      const bytes = await file.slice(start, start + PIECE).arrayBuffer();
      const text = decoder.decode(bytes, { stream: start + PIECE < file.size });
      if (arriving.get(session) !== file || !session.perform("table-piece", text)) return;
      await yieldToPage();
    }
  } catch (error) {
    session.perform("stop-table");
    throw error;
  }
  if (arriving.get(session) === file) session.perform("table-arrived");
}

/** A text area takes seconds to lay out a long table, so that goes the way of a file. @param {Session} session @param {ClipboardEvent} event */
export function pasteLongTable(session, event) {
  const pasted = event.clipboardData?.getData("text/plain") ?? "";
  if (pasted.length <= LONG_PASTE) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = /** @type {HTMLTextAreaElement} */ (event.currentTarget);
  const file = new File([value.slice(0, selectionStart), pasted, value.slice(selectionEnd)], "");
  openLongTable(session, file).catch((error) => session.fail(error));
}

/** The box of a long table is empty, and a stray key would take the table's place. @param {InputEvent} event */
export function guardLongTable(event) {
  const isLong = /** @type {Element} */ (event.currentTarget).hasAttribute("data-is-long");
  if (isLong && !event.inputType.startsWith("insertFrom")) event.preventDefault();
}
