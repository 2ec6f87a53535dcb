import { html, render } from "lit-html";
import { styles } from "../build/assets.js";
import { wrapRun, yieldToPage } from "./api.js";
import { messageOf, startEngine } from "./engine.js";
import { example } from "./example.js";
import { figureSize, stageCanvas } from "./figures.js";
import { onKey } from "./keys.js";
import { darkScheme, readOptions } from "./options.js";
import { Session } from "./session.js";

/** @import { Point, Run, Scenario, View } from "./regret-lab.js" */

/** Defines `<regret-lab>`. The class is made here because Node has no `HTMLElement` to extend. */
export function defineElement() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);

  class RegretLab extends HTMLElement {
    static observedAttributes = ["show", "controls", "theme"];

    #root = document.createElement("div");
    /** @type {Session | undefined} */
    #session;
    /** What was set while there was no session. @type {{ scenario?: Scenario, view: Partial<View> }} */
    #waiting = { view: {} };
    /** @type {{ edits: number, run: Run } | undefined} */
    #run;
    /** Ends everything that was set up on connection. @type {AbortController | undefined} */
    #connection;
    #ready = Promise.resolve();

    constructor() {
      super();
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [sheet];
      this.#root.className = "box";
      shadow.append(this.#root);
    }

    connectedCallback() {
      if (this.#connection) return;
      this.#connection = new AbortController();
      this.#ready = this.#start(this.#connection.signal);
      this.#ready.catch((error) => this.#showFailure(error));
    }

    async disconnectedCallback() {
      // An element that is only being moved is back by now.
      await Promise.resolve();
      if (this.isConnected) return;
      this.#waiting = { scenario: this.scenario, view: this.view };
      this.#connection?.abort();
      this.#session?.dispose();
      this.#session = this.#run = this.#connection = undefined;
      render(undefined, this.#root);
    }

    attributeChangedCallback() {
      this.#session?.configure(readOptions(this));
    }

    get ready() {
      return this.#ready;
    }

    get scenario() {
      return this.#session?.lab.scenario() ?? this.#waiting.scenario;
    }

    /** @param {Scenario | undefined} scenario */
    set scenario(scenario) {
      if (this.#session) this.#session.open(scenario);
      else this.#waiting.scenario = scenario;
    }

    /** @returns {Partial<View>} */
    get view() {
      return this.#session?.lab.view() ?? this.#waiting.view;
    }

    set view(view) {
      if (this.#session) this.#session.setView(view);
      else Object.assign(this.#waiting.view, view);
    }

    get round() {
      return this.view.round ?? 1;
    }

    set round(round) {
      this.view = { round };
    }

    get run() {
      const edits = this.#session?.lab.edits();
      if (edits !== undefined && this.#run?.edits !== edits) {
        const handle = this.#session?.act((lab) => lab.run());
        this.#run = handle && { edits, run: wrapRun(handle) };
      }
      return this.#run?.run;
    }

    play() {
      this.#session?.command("play");
    }

    pause() {
      this.#session?.command("pause");
    }

    /** @param {Point} point @returns {Point | undefined} */
    locate(point) {
      const session = this.#session;
      const canvas = session && stageCanvas(session);
      if (!canvas) return undefined;
      const [box, [width, height], [x, y]] = [
        canvas.getBoundingClientRect(),
        figureSize(session, canvas),
        session.lab.locate(...point),
      ];
      return [box.left + (x / width) * box.width, box.top + (y / height) * box.height];
    }

    /** @param {AbortSignal} signal */
    async #start(signal) {
      const engine = await startEngine();
      if (signal.aborted) return;
      const { scenario, view } = this.#waiting.scenario ? this.#waiting : example;
      const session = new Session(this.#root, engine, scenario ?? example.scenario, readOptions(this));
      this.#session = session;
      session.setView({ ...view, ...this.#waiting.view });
      this.#listen(session, signal);
      while (session.draw() && session.now.progress !== null) await yieldToPage();
    }

    /** @param {Session} session @param {AbortSignal} signal */
    #listen(session, signal) {
      for (const type of ["change", "round"]) {
        session.addEventListener(type, () => this.dispatchEvent(new Event(type, { bubbles: true })));
      }
      session.addEventListener("error", (event) => this.#fireError(/** @type {ErrorEvent} */ (event).error));
      session.addEventListener("crash", (event) => {
        const kept = /** @type {CustomEvent<string>} */ (event).detail;
        this.#showFailure(
          new Error("The numerical core keeps crashing on this scenario. Here it is, to keep and to report."),
          kept,
        );
      });
      const keyTarget = session.options.isApp ? document : this.#root;
      keyTarget.addEventListener("keydown", (event) => onKey(session, /** @type {KeyboardEvent} */ (event)), {
        signal,
      });
      darkScheme.addEventListener("change", () => this.attributeChangedCallback(), { signal });
      const sightings = new IntersectionObserver((entries) => {
        session.isOnScreen = entries[entries.length - 1].isIntersecting;
        session.refresh();
      });
      sightings.observe(this);
      signal.addEventListener("abort", () => sightings.disconnect());
    }

    /** @param {unknown} error */
    #fireError(error) {
      this.dispatchEvent(new ErrorEvent("error", { error, message: messageOf(error) }));
    }

    /** @param {unknown} error @param {string} [kept] */
    #showFailure(error, kept) {
      const work = kept && html`<textarea readonly aria-label="Your scenario" .value=${kept}></textarea>`;
      render(
        html`<div class="failure" role="alert"><b>Regret Lab cannot show this.</b> ${messageOf(error)}${work}</div>`,
        this.#root,
      );
      this.#fireError(error);
    }
  }

  customElements.define("regret-lab", RegretLab);
}
