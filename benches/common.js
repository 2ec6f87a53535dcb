/** @import * as Api from "../www/regret-lab.js" */

/** @param {[number, number][]} vertices @returns {Api.Domain} */
export const polygon = (vertices) => ({ type: "polygon", vertices });

export const BOX = polygon([
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
]);
/** An egg with 1,000 corners, all of them on its hull. */
export const SKETCH = polygon(
  Array.from({ length: 1000 }, (_, i) => {
    const angle = (2 * Math.PI * i) / 1000;
    return [1.2 * Math.cos(angle) + 0.08 * Math.cos(2 * angle), Math.sin(angle)];
  }),
);

/** The methods that take any losses on any domain, by name. @type {Record<string, Api.Typed>} */
export const LEARNERS = {
  OGD: { type: "ogd" },
  "diagonal AdaGrad": { type: "adagrad" },
  ONS: { type: "ons" },
  "optimistic OGD": { type: "optimistic-ogd" },
  "full AdaGrad": { type: "adagrad", shape: "full" },
  FTRL: { type: "ftrl" },
  Adam: { type: "adam" },
  "entropic mirror descent": { type: "mirror-descent" },
  "p-norm mirror descent": { type: "mirror-descent", mirror: { type: "p-norm" } },
  "isotropic AdaGrad": { type: "adagrad", shape: "isotropic" },
  "optimistic ONS": { type: "optimistic-ons" },
  "coin betting": { type: "coin-betting" },
  FTL: { type: "ftl" },
};

/** For each family, a source whose losses all differ (the market has only four days). @type {Record<string, Api.Typed>} */
export const SOURCES = {
  linear: { type: "noisy-linear" },
  quadratic: { type: "drifting-target", noise: 0.5 },
  square: { type: "regression", features: "circle" },
  absolute: { type: "regression", features: "circle", loss: "absolute" },
  hinge: { type: "classification" },
  logistic: { type: "classification", loss: "logistic" },
  portfolio: { type: "market", volatility: 0.2 },
};

/**
 * @param {string} family
 * @param {number} rounds
 * @param {Api.Typed[]} learners
 * @returns {Api.Scenario}
 */
export function scenario(family, rounds, learners, domain = BOX) {
  return { version: 1, domain, rounds, losses: SOURCES[family], learners };
}

/** @param {number[]} values @param {number} share */
export const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];

/** Milliseconds that a job takes. @param {() => unknown} job */
export async function time(job) {
  const start = performance.now();
  await job();
  return performance.now() - start;
}

/** The built module. Each `copy` is loaded afresh, with a memory of its own. @returns {Promise<typeof Api>} */
export const loadModule = (copy = "") => import(new URL(`../dist/regret-lab.mjs?${copy}`, import.meta.url).href);

/** Runs a scenario and reads its last round. @param {typeof Api} api @param {Api.Scenario} scenario */
export async function finalRound(api, scenario) {
  const run = await api.simulate(scenario);
  const state = run.at(run.rounds);
  run.dispose();
  return state;
}

/** Keeps the exports of every wasm instance made from now on in `globalThis.cores`. It can be sent to a page. */
export function watchCores() {
  const instantiate = WebAssembly.instantiate;
  /** @type {unknown[]} */
  const cores = [];
  /** @param {WebAssembly.Module} module @param {WebAssembly.Imports} imports */
  async function watching(module, imports) {
    const instance = await instantiate(module, imports);
    if (instance.exports) cores.push(instance.exports);
    return instance;
  }
  Object.assign(WebAssembly, { instantiate: watching });
  Object.assign(globalThis, { cores });
}

/** The size in MB of the newest one's memory, which never shrinks. */
export const newestMemory = () => Reflect.get(globalThis, "cores").at(-1).memory.buffer.byteLength / 1e6;

/** Prints a Markdown table. @param {string[]} header @param {(string | number)[][]} rows */
export function printTable(header, rows) {
  /** @param {(string | number)[]} cells */
  const line = (cells) =>
    `| ${cells.map((cell) => (typeof cell === "number" ? cell.toFixed(cell < 20 ? 1 : 0) : cell)).join(" | ")} |`;
  console.log(["", line(header), line(header.map(() => "---")), ...rows.map(line)].join("\n"));
}

/** Has the page keep the length of each task over 50 ms, as the browser reports them. */
export function watchTasks() {
  /** @type {number[]} */
  const longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration))).observe({
    type: "longtask",
  });
  Object.assign(globalThis, { longTasks });
}

/** @param {number[]} tasks their milliseconds */
export const describeTasks = (tasks) => (tasks.length ? `${tasks.length}, up to ${Math.max(...tasks)} ms` : "none");
