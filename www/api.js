import { builtInLessons } from "./engine.js";
import { complete, completeJob, SLICE, using, withEngine, yieldToPage } from "./jobs.js";

/** @import { Core } from "../build/core.js" */
/** @import * as Api from "./regret-lab.js" */

/** How much of a table passes to or from the core in one turn: characters, and losses. */
const [TEXT_PIECE, LOSSES_PIECE] = [1 << 20, 2000];

/** @param {Core.RunHandle} handle @returns {Api.Run} */
export function wrapRun(handle) {
  let isDisposed = false;
  function live() {
    if (isDisposed) throw new Error("this run has been disposed");
    return handle;
  }
  return {
    rounds: handle.rounds(),
    at: (round) => live().at(round),
    claimFailure: async (learner, { signal } = {}) =>
      using(live().checkClaim(learner), async (search) => {
        for (signal?.throwIfAborted(); !search.advance(SLICE); signal?.throwIfAborted()) await yieldToPage();
        return search.failure() ?? null;
      }),
    async manySeeds({ seeds, ...options } = {}) {
      const job = live().manySeeds(seeds);
      await completeJob(job, options);
      return job.finish();
    },
    dispose() {
      if (!isDisposed) handle.free();
      isDisposed = true;
    },
  };
}

/** @type {typeof Api.simulate} */
export const simulate = (scenario, options = {}) =>
  withEngine(async (engine) => {
    options.signal?.throwIfAborted();
    const simulation = new engine.Simulation(scenario);
    await completeJob(simulation, options);
    return wrapRun(simulation.finish());
  });

/** @type {typeof Api.findWorst} */
export const findWorst = (start, { signal, onProgress, ...options } = {}) =>
  withEngine(async (engine) => {
    const search = new engine.WorstSearch(start, options);
    await completeJob(search, { signal, onProgress });
    return search.finish();
  });

/** @type {typeof Api.lessons} */
export const lessons = () => withEngine(builtInLessons);

/** @type {typeof Api.readCsv} */
export const readCsv = (text, options) =>
  withEngine(async (engine) => {
    if (typeof text !== "string") throw new TypeError("text: must be the table as a string");
    const { signal, onProgress, ...rest } = options ?? {};
    /** @param {number} share */
    async function pause(share) {
      onProgress?.(share);
      await yieldToPage();
      signal?.throwIfAborted();
    }
    signal?.throwIfAborted();
    return using(new engine.TableReader(text.length, options && rest), async (reader) => {
      for (let start = 0, end = 0; start < text.length; start = end) {
        // A character beyond U+FFFF takes two places, and must not be cut.
        end = start + TEXT_PIECE + Number((text.codePointAt(start + TEXT_PIECE - 1) ?? 0) > 0xffff);
        reader.push(text.slice(start, end));
        if (end < text.length) await pause((0.05 * end) / text.length);
      }
      while (!reader.advance(SLICE)) await pause(0.05 + 0.75 * reader.progress());
      const { count, skipped, notes } = reader.report();
      const items = JSON.parse(reader.items(0, LOSSES_PIECE));
      while (items.length < count) {
        await pause(0.8 + (0.2 * items.length) / count);
        items.push(...JSON.parse(reader.items(items.length, LOSSES_PIECE)));
      }
      onProgress?.(1);
      const losses = { type: /** @type {const} */ ("list"), items };
      return Object.defineProperties(losses, { skipped: { value: skipped }, notes: { value: notes } });
    });
  });

/** @type {typeof Api.toSvg} */
export const toSvg = (scenario, options = {}) =>
  withEngine(async (engine) => {
    const { figure = "stage", view = {}, width = 640, height = 480, theme = "light", ...rest } = options;
    const [unknown] = Object.keys(rest);
    if (unknown) throw new Error(`${unknown}: is not an option; there are figure, view, width, height and theme`);
    if (theme !== "light" && theme !== "dark") throw new Error(`theme: must be "light" or "dark", got "${theme}"`);
    return using(new engine.LabHandle(scenario), async (lab) => {
      lab.configure(theme);
      lab.setView({ round: scenario.rounds });
      lab.setView(view);
      lab.aim(figure, width, height);
      await complete(lab);
      lab.checkFigure(figure);
      return lab.svg(figure, width, height);
    });
  });
