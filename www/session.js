import { isTrap, messageOf, startEngine } from "./engine.js";
import { Frames } from "./frames.js";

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

const RESTARTED = "The numerical core crashed and was restarted. Your scenario is kept, but not its undo history.";
export const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

/** One lab in the core, drawn into one place. */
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
  /** Whether the timeline’s slider is held. */
  isScrubbing = false;
  isOnScreen = true;
  /** The reader’s own choice of theme, which outranks the host’s. @type {boolean | undefined} */
  prefersDark;
  /** The step of a lesson that is open. @type {{ id: string, step: number } | undefined} */
  lesson;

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
    this.frames = new Frames(this);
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
    this.frames.isSetupStale = true;
    this.refresh();
    return this.attempt(action);
  }

  /**
   * The same without asking for a frame, as when a frame is what fails.
   * @template T
   * @param {(lab: Core.LabHandle) => T} action
   * @returns {T | undefined}
   */
  attempt(action) {
    try {
      return this.#isBroken ? undefined : action(this.lab);
    } catch (error) {
      this.#report(error);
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
    this.frames.ask();
  }

  dispose() {
    this.resizes.disconnect();
    this.#isBroken = true;
    this.isOnScreen = false;
  }

  /** Fires `change` and `round` for what has happened since it last did. */
  announce() {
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
