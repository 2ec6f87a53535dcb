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

/**
 * V8 can learn that what a literal makes is kept, and stop moving it. Parsed objects it moves for 40 ms at a time.
 * @param {Api.TableOptions["loss"]} type @param {Float64Array} numbers
 * @returns {Api.Loss}
 */
function toLoss(type, [x, y, z]) {
  if (type === "linear" || type === "experts") return { type: "linear", g: [x, y] };
  if (type === "quadratic") return { type, center: [x, y] };
  if (type === "portfolio") return { type, relatives: [x, y, z] };
  return /** @type {Api.Loss} */ ({ type, a: [x, y], b: z });
}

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
      while (!reader.advance(SLICE)) await pause(0.05 + 0.9 * reader.progress());
      const { count, skipped, notes } = reader.report();
      /** @type {Api.Loss[]} */
      const items = [];
      while (items.length < count) {
        if (items.length > 0) await pause(0.95 + (0.05 * items.length) / count);
        const numbers = reader.numbers(items.length, LOSSES_PIECE);
        for (let at = 0; at < numbers.length; at += 3) items.push(toLoss(rest.loss, numbers.subarray(at, at + 3)));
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
