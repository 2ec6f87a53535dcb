import { render } from "lit-html";
import { yieldToPage } from "./api.js";
import { fitStage, paintFigures } from "./figures.js";
import { keepFocus } from "./focus.js";
import { page } from "./panels/page.js";
import { zoomOf } from "./presenting.js";

/** @import { Session } from "./session.js" */

/** A longer gap between frames is a stall, and must not make play leap ahead. */
const LONGEST_FRAME = 0.25;
/** Milliseconds between updates of the words during a drag or at speed: nobody reads faster, and laying them out is slow. */
const READING_PAUSE = 120;
/** The more work a frame has, the less often it can spare that time. @param {number} work milliseconds */
const readingPause = (work) => Math.min(Math.max(READING_PAUSE, 60 * work), 4 * READING_PAUSE);

/** When a session is drawn, and how much of it. Frames are asked for only while something is changing. */
export class Frames {
  /** What each slow panel was last drawn for. It is drawn again when that changes, and is empty until it has any. @type {{ side?: object, details?: object, editor?: object }} */
  shown;
  isSetupStale = true;

  #session;
  #request = 0;
  #timer = 0;
  /** When the last frame was, if it asked for this one. */
  #lastFrame = 0;
  /** When the words were last brought up to date. */
  #lastReading = Number.NEGATIVE_INFINITY;
  /** Whether anything but the passing of time has asked for the next frame. */
  #isAskedFor = true;
  #isOpening = true;
  /** Slow parts that each wait for a frame of their own. @type {("figures" | "side" | "details" | "editor")[]} */
  #postponed = [];

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    // Panels that take the place of others must not blink.
    this.shown = session.root.querySelector(".lab") ? { side: {}, details: {}, editor: {} } : {};
  }

  /** Draws until the first run is complete, without waiting for frames, which a hidden page never gets. */
  async open() {
    while (this.#draw(0) && (this.#session.now.progress !== null || this.#postponed.length)) await yieldToPage();
    this.#isOpening = false;
    this.ask();
  }

  ask() {
    this.#isAskedFor = true;
    this.#schedule();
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
      this.shown[part] = {};
      this.#render();
      fitStage(this.#session);
    }
    paintFigures(this.#session);
    return true;
  }

  /** @param {number} seconds */
  #advance(seconds) {
    const session = this.#session;
    const { lab, isMidEdit, now: before } = session;
    const start = performance.now();
    const isBusy = lab.frame(seconds);
    const isTooSoon = start < this.#lastReading + readingPause(isMidEdit ? performance.now() - start : 0);
    // In a drag only the figures follow every move.
    if (isMidEdit && isTooSoon && !isBusy && before.progress === null) {
      paintFigures(session);
      this.#readLater();
      return false;
    }
    const now = lab.now();
    [session.now, session.view] = [now, lab.view()];
    // While a long run is played the last one stays on show, and drawing it again would take the run's time.
    if (!this.#isAskedFor && [before, now].every(({ progress, isMoving }) => progress !== null && !isMoving)) {
      this.#render();
      return true;
    }
    if (this.isSetupStale || before.progress !== null) session.setup = lab.setup();
    this.isSetupStale = false;
    this.#choosePanels(before, isTooSoon, isBusy);
    session.zoom = zoomOf(session);
    this.#render();
    // The page may have given the stage another size.
    this.#isAskedFor = fitStage(session);
    if (!this.#postponed.includes("figures")) paintFigures(session);
    session.announce();
    return isBusy || this.#isAskedFor || this.#postponed.length > 0;
  }

  /** Decides which slow panels this frame draws. @param {Session["now"]} before @param {boolean} isTooSoon @param {boolean} isBusy */
  #choosePanels(before, isTooSoon, isBusy) {
    const { now, setup, isMidEdit, isScrubbing } = this.#session;
    // Everything changes as a long run starts or ends, which is too much for one frame.
    const isTurningPoint = before.progress !== now.progress && (now.progress ?? 0) <= (before.progress ?? 1);
    if (this.#isOpening && this.#lastReading < 0) this.#postponed = ["side", "details", "editor"];
    else if (isTurningPoint && !isMidEdit) this.#postponed = ["figures", "details", "editor"];
    else if (isTooSoon && (isMidEdit || isScrubbing || now.isGliding)) {
      if (!isMidEdit && !isScrubbing) this.shown.editor = setup;
      if (!isBusy) this.#readLater();
      return;
    } else this.shown = { side: now, details: now, editor: setup };
    this.#lastReading = performance.now();
  }

  #render() {
    keepFocus(this.#session, () => render(page(this.#session), this.#session.root));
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
