import { runEffect } from "./effects.js";
import { isTrap, messageOf, startEngine } from "./engine.js";
import { appCode } from "./files.js";
import { Frames } from "./frames.js";
import { yieldToPage } from "./jobs.js";
import { ScenarioText } from "./scenario-text.js";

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

const RESTARTED = "The numerical core crashed and was restarted.";
const KEPT = "Your scenario is kept, but not its undo history.";
const KEPT_EARLIER = "Your scenario is back to before its long list of losses changed, and has no undo history.";
export const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

/** One lab in the core, drawn into one place. */
export class Session extends EventTarget {
  /** How many times larger than usual type and strokes are. */
  zoom = 1;
  /** A message across the top of the page. */
  notice = "";
  /** Whether a pointer is down on the stage or a slider is held, so that an edit is not over. */
  isMidEdit = false;
  /** Whether the timeline’s slider is held. */
  isScrubbing = false;
  isOnScreen = true;
  isPresenting = false;
  /** The reader’s own choice of theme, which outranks the host’s. @type {boolean | undefined} */
  prefersDark;
  /** The step of a lesson that is open. @type {{ id: string, step: number } | undefined} */
  lesson;
  /** The text of each lesson that is not built in, by its key, for a core that has to be restarted. @type {Map<string, string>} */
  shelved = new Map();

  #isBroken = false;
  #restartedAt = Number.NEGATIVE_INFINITY;
  #announced = { edits: 0, round: 0, score: "" };
  /** The core's count of edits after the last whole action. */
  #edits = 0;
  /** The scenario as of the last finished edit, to start again from after a trap. */
  #safe;
  /** Whether a long list that came after it is still being written. */
  #isSafeBehind = false;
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
    this.text = new ScenarioText(this.lab);
    this.#safe = this.text.whole();
    this.status = this.lab.status();
    /** @type {View} */
    this.view = this.lab.view();
    this.frames = new Frames(this);
    this.resizes = new ResizeObserver(() => this.refresh());
    this.configure();
  }

  get isDark() {
    return this.prefersDark ?? this.options.isDark;
  }

  configure(options = this.options) {
    this.options = options;
    const { isDark: dark, isPresenting: presenting } = this;
    const flags = { dark, presenting, app: options.isApp, code: appCode(), calm: reducedMotion?.matches };
    const words = Object.entries(flags).flatMap(([word, isSo]) => (isSo ? word : []));
    this.act((lab) => lab.configure([...words, ...options.show, ...options.controls].join(" ")));
  }

  /**
   * Does something to the lab, runs the effects that come of it, and redraws. A failure is shown, and returns nothing.
   * @template T
   * @param {(lab: Core.LabHandle) => T} action
   * @returns {T | undefined}
   */
  act(action) {
    this.refresh();
    const { notice } = this;
    const result = this.attempt(action);
    const next = () => this.attempt((lab) => lab.nextEffect());
    for (let effect = next(); effect; effect = next()) runEffect(this, effect);
    if (this.isMidEdit || this.#isBroken) return result;
    // An error is out of date once an edit or a move has gone through.
    if (this.#edits !== this.lab.edits() && this.notice === notice) this.notice = "";
    this.#edits = this.lab.edits();
    // Not in the next frame, by when something else may be on show.
    this.dispatchEvent(new Event("act"));
    return result;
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

  /** @param {string} action @param {unknown} [value] */
  perform(action, value) {
    return this.act((lab) => lab.perform(action, value)) ?? false;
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
    const accepted = this.act((lab) => {
      lab.open(scenario, lesson);
      return true;
    });
    if (accepted && view) this.setView({ ...view, reset: true });
    return accepted ?? false;
  }

  /** The core has put another scenario on show. */
  noteOpened() {
    const { lab } = this;
    this.lesson = lab.lesson() ?? undefined;
    if (this.lesson) this.#aside = lab.saveOwn();
    this.notice = "";
    this.#announced.edits = lab.edits();
    [this.#safe, this.#isSafeBehind] = [this.text.whole(), false];
    this.dispatchEvent(new Event("open"));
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

  /** Fires `change`, `round` and `score` for what has happened since it last did. */
  announce() {
    const [edits, round, last] = [this.lab.edits(), this.view.round, this.#announced];
    if (edits !== last.edits && !this.isMidEdit && !this.status.isInGame && !this.status.isSearching) {
      last.edits = edits;
      this.#keepSafe(edits);
      this.dispatchEvent(new Event("change"));
    }
    if (round !== last.round) {
      last.round = round;
      this.dispatchEvent(new Event("round"));
    }
    const score = this.lab.score();
    if (score && score !== last.score && !this.isMidEdit) {
      last.score = score;
      this.dispatchEvent(new CustomEvent("score", { detail: JSON.parse(score) }));
    }
  }

  /** It gives way to the next edit. @param {number} edits */
  async #keepSafe(edits) {
    const { lab, text } = this;
    this.#isSafeBehind = true;
    while (this.attempt((now) => now === lab && lab.edits() === edits)) {
      const whole = this.attempt(() => text.advance() && text.whole());
      if (whole) {
        [this.#safe, this.#isSafeBehind] = [whole, false];
        return;
      }
      await yieldToPage();
    }
  }

  /** @param {unknown} error */
  #report(error) {
    const kept = this.#isSafeBehind ? KEPT_EARLIER : KEPT;
    this.notice = isTrap(error) ? `${RESTARTED} ${kept} It said: ${messageOf(error)}` : messageOf(error);
    if (isTrap(error)) this.#restart(messageOf(error));
    this.dispatchEvent(new ErrorEvent("error", { error, message: this.notice }));
  }

  /** @param {string} cause */
  async #restart(cause) {
    this.#isBroken = true;
    // A second trap so soon comes from the scenario itself, and restarting would go on for ever.
    if (performance.now() < this.#restartedAt + 1000) {
      this.dispatchEvent(new CustomEvent("crash", { detail: { cause, kept: this.#safe } }));
      return;
    }
    this.#restartedAt = performance.now();
    this.engine = await startEngine();
    this.lab = new this.engine.LabHandle(JSON.parse(this.lesson ? this.#aside : this.#safe));
    this.text = new ScenarioText(this.lab);
    for (const [key, text] of this.shelved) this.lab.takeStored(key, text);
    if (this.lesson) this.lab.open(JSON.parse(this.#safe), this.lesson);
    // To the person nothing new has been opened.
    while (this.lab.nextEffect());
    this.#announced.edits = this.#edits = this.lab.edits();
    this.#isBroken = this.#isSafeBehind = this.isMidEdit = false;
    this.configure();
    this.setView(this.view);
  }
}
