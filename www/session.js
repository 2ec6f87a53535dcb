import { render } from "lit-html";
import { isTrap, messageOf, startEngine } from "./engine.js";
import { fitStage, paintFigures } from "./figures.js";
import { keepFocus } from "./focus.js";
import { page } from "./panels/page.js";
import { zoomOf } from "./presenting.js";

/** @import { Core } from "../build/core.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Scenario, View } from "./regret-lab.js" */

/**
 * What the host has chosen.
 * @typedef {object} Options
 * @property {boolean} isApp whether this is the whole page, and not a figure in someone else's
 * @property {Set<string>} show the panels
 * @property {Set<string>} controls `play`, `edit`, or both
 * @property {boolean} isDark
 */

/** A longer gap between frames is a stall, and must not make play leap ahead. */
const LONGEST_FRAME = 0.25;
/** Milliseconds between updates of the forms and formulas during a drag or at speed: nobody reads faster, and laying them out is slow. */
const READING_PAUSE = 120;
const RESTARTED = "The numerical core crashed and was restarted. Your scenario is kept, but not its undo history.";
export const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

/** One lab in the core, drawn into one place. It asks for frames only while something is changing. */
export class Session extends EventTarget {
  /** How many times larger than usual type and strokes are. */
  zoom = 1;
  /** A message across the top of the page. */
  notice = "";
  /** What is unfolded or open, by name. @type {Set<string>} */
  opened = new Set();
  /** The values under the pointer on a chart. @type {{ chart: string, x: number } | undefined} */
  hover;
  /** Whether a pointer is down on the stage or a slider is held, so that an edit is not over. */
  isMidEdit = false;
  isOnScreen = true;
  /** When the forms and formulas were last brought up to date. */
  reading = 0;
  /** The reader’s own choice of theme, which outranks the host’s. @type {boolean | undefined} */
  prefersDark;
  /** The step of a lesson that is open. @type {{ id: string, step: number } | undefined} */
  lesson;

  #request = 0;
  #timer = 0;
  /** When the last frame was, if it asked for this one. */
  #lastFrame = 0;
  #isSetupStale = true;
  /** Whether anything but the passing of time has asked for the next frame. */
  #isAskedFor = true;
  #isBroken = false;
  #restartedAt = Number.NEGATIVE_INFINITY;
  #announced = { edits: 0, round: 0 };
  /** The scenario as of the last finished edit, to start again from after a trap. */
  #safe;
  /** The same for the work that a lesson has set aside. */
  #aside = "";

  /**
   * @param {HTMLElement} root
   * @param {Engine} engine
   * @param {Scenario} scenario
   * @param {Options} options
   */
  constructor(root, engine, scenario, options) {
    super();
    this.root = root;
    this.engine = engine;
    this.options = options;
    this.lab = new engine.LabHandle(scenario);
    this.#safe = this.lab.save();
    this.catalogue = engine.catalogue();
    this.setup = this.lab.setup();
    this.now = this.lab.now();
    /** @type {View} */
    this.view = this.lab.view();
    this.resizes = new ResizeObserver(() => this.refresh());
    this.configure(options);
  }

  /** @param {Options} options */
  configure(options) {
    options = { ...options, isDark: this.prefersDark ?? options.isDark };
    this.options = options;
    this.act((lab) => lab.configure(options.isDark, Boolean(reducedMotion?.matches), options.controls.has("edit")));
  }

  /**
   * Does something to the lab, then redraws. A failure is shown, and returns nothing.
   * @template T
   * @param {(lab: Core.LabHandle) => T} action
   * @returns {T | undefined}
   */
  act(action) {
    if (this.#isBroken) return undefined;
    this.#isSetupStale = true;
    this.refresh();
    try {
      return action(this.lab);
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {string} name @param {unknown} [argument] */
  command(name, argument) {
    return this.act((lab) => lab.command(name, argument)) ?? false;
  }

  /** Puts a value at a path of the scenario. @param {string} path @param {unknown} value */
  set(path, value, isLive = false) {
    this.isMidEdit = isLive;
    this.act((lab) => lab.set(path, value, isLive));
  }

  /** @param {Partial<View> & { reset?: boolean }} view */
  setView(view) {
    this.act((lab) => lab.setView(view));
  }

  /**
   * Replaces the scenario, and with it the view if one is given. It is no edit, so it fires no `change`.
   * @param {unknown} scenario
   * @param {Partial<View>} [view]
   * @param {Session["lesson"]} [lesson] the step that it belongs to; without one, any lesson ends
   * @returns {boolean} whether it was accepted
   */
  open(scenario, view, lesson) {
    return this.#replace((lab) => (lesson ? lab.visit(scenario) : lab.open(scenario)), view, lesson);
  }

  /** Brings back the work that a lesson set aside, with its view and its undo history. */
  leaveLesson() {
    if (this.#replace((lab) => lab.comeBack())) this.dispatchEvent(new Event("leave"));
  }

  /** @param {(lab: Core.LabHandle) => void} load @param {Partial<View>} [view] @param {Session["lesson"]} [lesson] */
  #replace(load, view, lesson) {
    const accepted = this.act((lab) => {
      load(lab);
      if (lesson) this.#aside = lab.saveOwn();
      this.lesson = lesson;
      this.notice = "";
      this.#announced.edits = lab.edits();
      this.#safe = lab.save();
      return true;
    });
    if (accepted && view) this.setView({ ...view, reset: true });
    if (accepted) this.dispatchEvent(new Event("open"));
    return accepted ?? false;
  }

  /** Opens or closes something by name. @param {string} name */
  toggle(name, isOpen = !this.opened.has(name)) {
    this.opened[isOpen ? "add" : "delete"](name);
    this.refresh();
  }

  /** Shows an error, and restarts the core if it has trapped. @param {unknown} error */
  fail(error) {
    this.#report(error);
    this.refresh();
  }

  /** Asks for a frame. */
  refresh() {
    this.#isAskedFor = true;
    this.#schedule();
  }

  /** Draws at once. Returns whether anything is still moving or being worked out. */
  draw(seconds = 0) {
    if (this.#isBroken) return false;
    try {
      const before = this.now;
      const isBusy = this.lab.frame(seconds);
      const isUnread = performance.now() < this.reading + READING_PAUSE;
      // In a drag only the figures follow every move.
      if (this.isMidEdit && isUnread && !isBusy && before.progress === null) {
        paintFigures(this);
        this.#catchUpLater();
        return false;
      }
      this.now = this.lab.now();
      this.view = this.lab.view();
      // While a long run is played the last one stays on show, and drawing it again would take the run's time.
      const isWaiting = !this.#isAskedFor && [before, this.now].every((now) => now.progress !== null && !now.isMoving);
      if (isWaiting) {
        render(page(this), this.root);
        return true;
      }
      if (this.#isSetupStale || before.progress !== null) this.setup = this.lab.setup();
      this.#isSetupStale = this.#isAskedFor = false;
      const isHurried = (this.isMidEdit || this.now.isGliding) && isUnread;
      if (!isHurried) this.reading = Math.max(performance.now(), this.reading + 1e-3);
      else if (!isBusy) this.#catchUpLater();
      this.zoom = zoomOf(this);
      keepFocus(this, () => render(page(this), this.root));
      // The page may have given the stage another size.
      const isResized = fitStage(this);
      paintFigures(this);
      this.#announce();
      this.#isAskedFor ||= isResized;
      return isBusy || isResized;
    } catch (error) {
      // Asking for another frame at once would only fail again.
      this.#report(error);
      return false;
    }
  }

  dispose() {
    cancelAnimationFrame(this.#request);
    this.resizes.disconnect();
    this.#isBroken = true;
    this.isOnScreen = false;
  }

  /** @param {number} time */
  #frame(time) {
    const seconds = this.#lastFrame ? Math.min((time - this.#lastFrame) / 1000, LONGEST_FRAME) : 1 / 60;
    this.#request = 0;
    const isBusy = this.draw(seconds);
    this.#lastFrame = isBusy ? time : 0;
    this.root.toggleAttribute("data-busy", isBusy);
    if (isBusy) this.#schedule();
  }

  #schedule() {
    if (this.isOnScreen) this.#request ||= requestAnimationFrame((time) => this.#frame(time));
    else this.#lastFrame = 0;
  }

  #catchUpLater() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.refresh(), READING_PAUSE);
  }

  #announce() {
    const [edits, round, last] = [this.lab.edits(), this.view.round, this.#announced];
    if (edits !== last.edits && !this.isMidEdit && !this.now.game) {
      last.edits = edits;
      this.#safe = this.lab.save();
      this.dispatchEvent(new Event("change"));
    }
    if (round !== last.round) {
      last.round = round;
      this.dispatchEvent(new Event("round"));
    }
  }

  /** @param {unknown} error */
  #report(error) {
    this.notice = isTrap(error) ? RESTARTED : messageOf(error);
    if (isTrap(error)) this.#restart();
    this.dispatchEvent(new ErrorEvent("error", { error, message: this.notice }));
  }

  async #restart() {
    this.#isBroken = true;
    // A second trap so soon comes from the scenario itself, and restarting would go on for ever.
    if (performance.now() < this.#restartedAt + 1000) {
      this.dispatchEvent(new CustomEvent("crash", { detail: this.#safe }));
      return;
    }
    this.#restartedAt = performance.now();
    this.engine = await startEngine();
    this.lab = new this.engine.LabHandle(JSON.parse(this.lesson ? this.#aside : this.#safe));
    if (this.lesson) this.lab.visit(JSON.parse(this.#safe));
    this.#announced.edits = this.lab.edits();
    this.#isBroken = this.isMidEdit = false;
    this.configure(this.options);
    this.setView(this.view);
  }
}
