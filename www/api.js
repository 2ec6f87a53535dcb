import { lessons as allLessons } from "../build/assets.js";
import { isTrap, startEngine } from "./engine.js";

/** @import { Core } from "../build/core.js" */
/** @import { Engine } from "./engine.js" */
/** @import * as Api from "./regret-lab.js" */

/** Milliseconds of work before the rest of the page gets a turn. */
const SLICE = 16;

/** @type {Promise<Engine> | undefined} */
let shared;

/**
 * Runs `job` on the instance that all calls of the API share, which is replaced after a trap.
 * @template T
 * @param {(engine: Engine) => T | Promise<T>} job
 */
export async function withEngine(job) {
  shared ??= startEngine();
  try {
    return await job(await shared);
  } catch (error) {
    if (isTrap(error)) shared = undefined;
    throw error;
  }
}

/** Lets other tasks run. A timer would be slowed to a crawl in a background tab. */
export function yieldToPage() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

/** @param {Core.RunHandle} handle @returns {Api.Run} */
export function wrapRun(handle) {
  let isDisposed = false;
  return {
    rounds: handle.rounds(),
    at(round) {
      if (isDisposed) throw new Error("this run has been disposed");
      return handle.at(round);
    },
    dispose() {
      if (!isDisposed) handle.free();
      isDisposed = true;
    },
  };
}

/** @type {typeof Api.simulate} */
export const simulate = (scenario, { signal, onProgress } = {}) =>
  withEngine(async (engine) => {
    signal?.throwIfAborted();
    const simulation = new engine.Simulation(scenario);
    try {
      while (!simulation.advance(SLICE)) {
        onProgress?.(simulation.progress());
        await yieldToPage();
        signal?.throwIfAborted();
      }
      onProgress?.(1);
    } catch (error) {
      if (!isTrap(error)) simulation.free();
      throw error;
    }
    return wrapRun(simulation.finish());
  });

/** @type {typeof Api.lessons} */
export const lessons = async () => structuredClone(allLessons);
