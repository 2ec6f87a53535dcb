/** @import { Core } from "../build/core.js" */

/** Losses that take a few milliseconds to write. */
const PIECE = 4000;
/** No title or label can hold this, since their quotes are escaped. */
const LIST_OPENS = '"losses":{"type":"list","items":[';

/**
 * A lab's scenario as compact JSON. A million losses take a second to write, so a list can be written a piece at a time,
 * and its text serves every edit that leaves it alone.
 */
export class ScenarioText {
  #lab;
  #list = { number: 0, written: 0, text: "" };

  /** @param {Core.LabHandle} lab */
  constructor(lab) {
    this.#lab = lab;
  }

  /** Writes one more piece, and returns whether that is all. @param {number} [most] characters, past which no more are wanted */
  advance(most = Number.POSITIVE_INFINITY) {
    const [number, count] = this.#lab.identifyList();
    if (number !== this.#list.number) this.#list = { number, written: 0, text: "" };
    const list = this.#list;
    const isDone = () => list.written >= count || list.text.length > most;
    if (isDone()) return true;
    list.text += (list.written ? "," : "") + this.#lab.saveItems(list.written, PIECE).slice(1, -1);
    list.written += PIECE;
    return isDone();
  }

  /** Writes whatever is left to write. */
  whole() {
    while (!this.advance());
    const text = this.#lab.saveUnlisted();
    const place = text.indexOf(LIST_OPENS) + LIST_OPENS.length;
    // Joined by `+`, the long text is shared and not copied.
    return this.#list.text ? text.slice(0, place) + this.#list.text + text.slice(place) : text;
  }

  /** The same, or nothing if the list has more than so many characters. @param {number} most */
  within(most) {
    while (!this.advance(most));
    return this.#list.text.length > most ? undefined : this.whole();
  }
}
