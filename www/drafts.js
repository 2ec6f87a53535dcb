// Drafts in the browser's storage. A draft is written only by the writer that made it, and removed only after Delete.

/** @import { Scenario, View } from "./regret-lab.js" */
/** @import { Session } from "./session.js" */

/**
 * A game played by hand, as the core saves it.
 * @typedef {{ from: Scenario, rounds: number, moves: unknown[] }} SavedGame
 */

/**
 * @typedef {object} Draft
 * @property {string} key
 * @property {number} time of its last edit
 * @property {Scenario} scenario
 * @property {Partial<View>} view
 * @property {Session["lesson"]} lesson
 * @property {SavedGame} [game] if one is under way; the scenario then holds the rounds played
 * @property {boolean} isFramed whether it was made in an iframe, as a figure in someone's notes
 */

/**
 * How a draft was last looked at. It holds no work, so any tab may write it.
 * @typedef {object} Showing
 * @property {number} edited the time of the draft that the view fits
 * @property {number} time when the person last turned to it
 * @property {Partial<View>} view
 */

/** The characters that a browser lets a site store. */
export const STORAGE_ROOM = 5 << 20;

// All of one length, so that a draft can be deleted and brought back when storage is full.
const [KEPT, DELETED, SHOWN] = ["regret-lab:draft:", "regret-lab:trash:", "regret-lab:shown:"];
/** In the tab's own storage, between a page and its reload: the drafts that it was writing. */
const HANDED_OVER = "regret-lab:writing";

/** @param {string} key @param {string} prefix */
const under = (key, prefix) => prefix + key.slice(KEPT.length);

/** Storage that is barred, damaged or full gives nothing. @template T @param {() => T} use */
export function ifPossible(use) {
  try {
    return use();
  } catch {}
}

/** @param {string} key */
const read = (key) => ifPossible(() => JSON.parse(localStorage[key]));

/** @param {string} key @returns {Showing | undefined} */
const showingOf = (key) => read(under(key, SHOWN));

/** @param {string | undefined} key @returns {Draft | undefined} */
export function readDraft(key) {
  const draft = key && read(key);
  if (!key || !draft?.scenario?.learners || !draft.time) return undefined;
  const showing = showingOf(key);
  return { ...draft, key, view: showing && showing.edited === draft.time ? showing.view : draft.view };
}

/** Newest first. @param {string} prefix */
function draftsUnder(prefix) {
  const keys = ifPossible(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix))) ?? [];
  return keys.flatMap((key) => readDraft(key) ?? []).sort((a, b) => b.time - a.time);
}

export const keptDrafts = () => draftsUnder(KEPT);
/** By the keys that they had, and will have again. */
export const deletedDrafts = () => draftsUnder(DELETED).map((draft) => ({ ...draft, key: under(draft.key, KEPT) }));

/** What the person last edited or turned to, outside lessons, games and iframes. @returns {Draft | undefined} */
export function latestWork() {
  const lastUse = (/** @type {Draft} */ draft) => Math.max(draft.time, showingOf(draft.key)?.time ?? 0);
  const own = keptDrafts().filter((draft) => !draft.isFramed && !draft.lesson && !draft.game);
  return own.sort((a, b) => lastUse(b) - lastUse(a))[0];
}

/** @param {string} key @param {Showing} showing */
export function noteShowing(key, showing) {
  ifPossible(() => key in localStorage && localStorage.setItem(under(key, SHOWN), JSON.stringify(showing)));
}

/** Deletes a draft, or takes that back. @param {string} key @param {boolean} isDeleted */
export function setDeleted(key, isDeleted) {
  const [from, to] = (isDeleted ? [KEPT, DELETED] : [DELETED, KEPT]).map((prefix) => under(key, prefix));
  const text = localStorage.getItem(from);
  if (text === null) return;
  localStorage.removeItem(from);
  localStorage.removeItem(under(key, SHOWN));
  localStorage.setItem(to, text);
}

/** Deleted drafts give up their room, oldest first, but only if that is enough. @param {string} key @param {string} text */
function store(key, text) {
  const fits = () =>
    ifPossible(() => {
      localStorage.setItem(key, text);
      return true;
    });
  if (fits()) return;
  const spare = draftsUnder(DELETED).map((draft) => [draft.key, localStorage[draft.key]]);
  for (const [deleted] of spare.reverse()) {
    localStorage.removeItem(deleted);
    if (fits()) return;
  }
  for (const [deleted, held] of spare) localStorage.setItem(deleted, held);
  throw new Error("the browser's storage is full or barred");
}

/** Writes one draft, under a key of its own making. */
export class DraftWriter {
  #key = "";
  /** @type {string | null} */
  #written = null;

  /** Returns the draft's key, which is a new one if the last has been deleted since. @param {string} text */
  write(text) {
    const isAsLeft = this.#key && localStorage.getItem(this.#key) === this.#written;
    const key = isAsLeft ? this.#key : KEPT + crypto.getRandomValues(new Uint32Array(2)).join("");
    store(key, text);
    [this.#key, this.#written] = [key, text];
    return key;
  }

  /** Lets a reload go on with these drafts. A copy of the tab cannot, since it is made while the page lives. @param {DraftWriter[]} writers */
  static handOver(writers) {
    ifPossible(() => sessionStorage.setItem(HANDED_OVER, JSON.stringify(writers.map((writer) => writer.#key))));
  }

  /** The writers that were handed over, by their drafts' keys. They can be taken once. */
  static takeOver() {
    /** @type {Map<string, DraftWriter>} */
    const writers = new Map();
    ifPossible(() => {
      const keys = JSON.parse(sessionStorage.getItem(HANDED_OVER) ?? "[]");
      sessionStorage.removeItem(HANDED_OVER);
      for (const key of keys) {
        const writer = new DraftWriter();
        [writer.#key, writer.#written] = [key, localStorage.getItem(key)];
        writers.set(key, writer);
      }
    });
    return writers;
  }
}
