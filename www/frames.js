import { listenersFor } from "./behaviours.js";
import { isShown, Screen } from "./dom.js";
import { fitStage, paintFigures } from "./figures.js";
import { keepFocus } from "./focus.js";
import { yieldToPage } from "./jobs.js";
import { zoomOf } from "./presenting.js";

/** @import { Session } from "./session.js" */

/** A longer gap between frames is a stall, and must not make play leap ahead. */
const LONGEST_FRAME = 0.25;
/** Milliseconds between updates of the words during a drag or at speed: nobody reads faster, and laying them out is slow. */
const READING_PAUSE = 120;
/** The more work a frame of a drag has, the less often it can spare that time. @param {number} work milliseconds */
const readingPause = (work) => Math.min(Math.max(READING_PAUSE, 60 * work), 4 * READING_PAUSE);

const SLOW_PANELS = ["details", "editor"];

/** When a session is drawn, and how much of it. Frames are asked for only while something is changing. */
export class Frames {
  #session;
  #screen;
  #request = 0;
  #timer = 0;
  /** When the last frame was, if it asked for this one. */
  #lastFrame = 0;
  /** When the words were last brought up to date. */
  #lastReading = Number.NEGATIVE_INFINITY;
  /** The milliseconds that the figures took in the last frame of a drag. */
  #paintingTime = 0;
  /** Whether anything but the passing of time has asked for the next frame. */
  #isAskedFor = true;
  #isOpening = true;
  /** Whether the slow panels have yet to appear. */
  #isBare;
  /** Slow parts that each wait for a frame of their own. @type {string[]} */
  #postponed = [];

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#screen = new Screen(session.root, listenersFor(session));
    // Panels that take the place of others must not blink.
    this.#isBare = !session.root.querySelector(".lab");
  }

  /** Draws until the first run is complete, without waiting for frames, which a hidden page never gets. */
  async open() {
    while (this.#draw(0) && (this.#session.status.progress !== undefined || this.#postponed.length))
      await yieldToPage();
    this.#isOpening = false;
    this.ask();
  }

  ask() {
    this.#isAskedFor = true;
    this.#schedule();
  }

  /** Brings all but the figures and the slow panels up to date, without waiting for a frame. */
  showWords() {
    this.#session.attempt(() => this.#render(SLOW_PANELS));
  }

  #schedule() {
    if (!this.#session.isOnScreen || this.#isOpening) this.#lastFrame = 0;
    else this.#request ||= requestAnimationFrame((time) => this.#frame(time));
  }

  /** @param {number} time */
  #frame(time) {
    const seconds = this.#lastFrame ? Math.min((time - this.#lastFrame) / 1000, LONGEST_FRAME) : 1 / 60;
    this.#request = 0;
    const isBusy = this.#draw(seconds);
    this.#lastFrame = isBusy ? time : 0;
    this.#session.root.toggleAttribute("data-busy", isBusy);
    if (isBusy) this.#schedule();
  }

  /** Returns whether anything is still moving or being worked out. @param {number} seconds */
  #draw(seconds) {
    return this.#session.attempt(() => this.#catchUp() || this.#advance(seconds)) ?? false;
  }

  /** Draws one postponed part, if there is any. */
  #catchUp() {
    const part = this.#postponed.shift();
    if (!part) return false;
    if (part !== "figures") {
      this.#render(this.#postponed);
      this.#isBare &&= this.#postponed.length > 0;
      fitStage(this.#session);
    }
    paintFigures(this.#session);
    return true;
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const session = this.#session;
    const { lab, isMidEdit, status: before } = session;
    const start = performance.now();
    const isBusy = lab.frame(seconds);
    const work = isMidEdit ? performance.now() - start + this.#paintingTime : 0;
    const isTooSoon = start < this.#lastReading + readingPause(work);
    // In a drag only the figures follow every move.
    if (isMidEdit && isTooSoon && !isBusy && before.progress === undefined) {
      const painting = performance.now();
      paintFigures(session);
      this.#paintingTime = performance.now() - painting;
      this.#readLater();
      return false;
    }
    const now = lab.status();
    [session.status, session.view] = [now, lab.view()];
    // A search fills its frames, so its words are written between them. The details wait for its end, pale.
    if (!this.#isAskedFor && before.isSearching && now.isSearching) {
      paintFigures(session);
      if (!isTooSoon) this.#readBetweenFrames();
      return true;
    }
    // While a long run is played the last one stays on show, and drawing it again would take the run's time.
    if (!this.#isAskedFor && [before, now].every(({ progress, isMoving }) => progress !== undefined && !isMoving)) {
      this.#render(SLOW_PANELS);
      return true;
    }
    session.zoom = zoomOf(session);
    session.root.style.setProperty("--zoom", String(session.zoom));
    this.#render(this.#chooseWaiting(before, isTooSoon, isBusy));
    // The page may have given the stage another size.
    this.#isAskedFor = fitStage(session);
    if (!this.#postponed.includes("figures")) paintFigures(session);
    // A search edits from frame to frame. Its end is the action that is saved.
    if (before.isSearching && !now.isSearching) session.act(() => {});
    session.announce();
    return isBusy || this.#isAskedFor || this.#postponed.length > 0;
  }

  /** The slow panels that this frame has no time for. @param {Session["status"]} before @param {boolean} isTooSoon @param {boolean} isBusy */
  #chooseWaiting(before, isTooSoon, isBusy) {
    const { status: now, isMidEdit, isScrubbing } = this.#session;
    // Everything changes as a long run or a search starts or ends, which is too much for one frame.
    const isRunTurning = before.progress !== now.progress && (now.progress ?? 0) <= (before.progress ?? 1);
    const isTurningPoint = isRunTurning || before.isSearching !== now.isSearching;
    if (this.#isOpening && this.#lastReading < 0) this.#postponed = ["side", ...SLOW_PANELS];
    else if (isTurningPoint && !isMidEdit) this.#postponed = ["figures", ...SLOW_PANELS];
    else if (isTooSoon && (isMidEdit || isScrubbing || now.isGliding || now.isSearching)) {
      if (!isBusy) this.#readLater();
      return isMidEdit || isScrubbing || now.isSearching ? SLOW_PANELS : ["details"];
    }
    this.#lastReading = performance.now();
    return this.#postponed;
  }

  /** @param {string[]} waiting */
  #render(waiting) {
    const { lab, root, notice, status } = this.#session;
    const isAtFault = (/** @type {HTMLElement} */ field) => `${status.faultPath}[`.startsWith(`${field.dataset.path}[`);
    const fields = /** @type {HTMLElement[]} */ (status.faultPath ? [...root.querySelectorAll(".field")] : []);
    const showsFault = fields.some((field) => isAtFault(field) && isShown(field));
    const isHovering = Boolean(root.querySelector(".chart canvas:hover"));
    const html = lab.render(notice, waiting.join(" "), this.#isBare, showsFault, isHovering);
    keepFocus(this.#session, () => this.#screen.show(html));
  }

  async #readBetweenFrames() {
    this.#lastReading = performance.now();
    await yieldToPage();
    if (this.#session.isOnScreen) this.showWords();
  }

  /** Brings the words up to date once the pointer rests. */
  #readLater() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#lastReading = Number.NEGATIVE_INFINITY;
      this.ask();
    }, READING_PAUSE);
  }
}
