// How time and memory grow with ten times the rounds, and with a domain of 1,000 corners.
import {
  BOX,
  finalRound,
  LEARNERS,
  loadModule,
  newestMemory,
  printTable,
  quantile,
  SKETCH,
  SOURCES,
  scenario,
  time,
  watchCores,
} from "./common.js";

/** @import { Scenario } from "../www/regret-lab.js" */

const [SHORT, LONG] = [10_000, 100_000];
watchCores();
const api = await loadModule();

/**
 * The time of `dear` over that of `cheap`: the median of eleven pairs. In each, `cheap` is run `repeats` times, so that
 * both sides last about as long and meet the same noise.
 * @param {Scenario} dear
 * @param {Scenario} cheap
 */
async function timeRatio(dear, cheap, repeats = 1) {
  const ratios = [];
  for (let pair = 0; pair < 11; pair++) {
    let base = 0;
    for (let i = 0; i < repeats; i++) base += (await time(() => finalRound(api, cheap))) / repeats;
    ratios.push((await time(() => finalRound(api, dear))) / base);
  }
  return quantile(ratios, 0.5);
}

const eight = Object.values(LEARNERS).slice(0, 8);
const table = [];
for (const family of Object.keys(SOURCES)) {
  const hasClosedForm = ["linear", "quadratic", "square"].includes(family);
  let worst = { name: "", ratio: 0 };
  for (const [name, learner] of Object.entries(LEARNERS).filter(([name]) => hasClosedForm || name !== "FTL")) {
    const ratio = await timeRatio(scenario(family, LONG, [learner]), scenario(family, SHORT, [learner]), 10);
    if (ratio > worst.ratio) worst = { name, ratio };
  }
  const memory = [];
  for (const rounds of [100_000, 1_000_000]) {
    await finalRound(await loadModule(`${family}${rounds}`), scenario(family, rounds, eight));
    memory.push(newestMemory());
  }
  const sketched = await timeRatio(scenario(family, SHORT, eight, SKETCH), scenario(family, SHORT, eight, BOX));
  table.push([family, `${worst.ratio.toFixed(1)} (${worst.name})`, ...memory, sketched]);
}
printTable(
  ["Losses", "Time for 10 × the rounds, worst learner", "MB at 100,000", "MB at 1,000,000", "1,000 corners ÷ box"],
  table,
);

/** @type {Record<string, Partial<Scenario>>} */
const typed = {
  "a loss with kinks": { losses: { type: "formula", f: "abs(x1 - sin t) + x2^2" } },
  "a built-in family": { losses: { type: "formula", f: "randsign() x1 + x2 / 10" } },
  "a learner": { learners: [{ type: "custom", init: "L = 0", update: "L += g; x = proj(-L / sqrt(t))" }] },
  "a curved region": { domain: { type: "region", constraints: ["norm(x, 3) <= 1"] } },
};
const typedTable = [];
for (const [name, fields] of Object.entries(typed)) {
  const [dear, cheap] = [LONG, SHORT].map((rounds) => ({ ...scenario("linear", rounds, [LEARNERS.OGD]), ...fields }));
  const micros = (1000 * (await time(() => finalRound(api, dear)))) / LONG;
  typedTable.push([name, await timeRatio(dear, cheap, 10), micros]);
}
printTable(["Typed", "Time for 10 × the rounds", "µs a round"], typedTable);

/** The first call on a fresh instance, whose memory has yet to grow. @param {number} count @param {number} trial */
async function firstCall(count, trial) {
  const fresh = await loadModule(`list${count}-${trial}`);
  const items = Array.from({ length: count }, (_, i) => ({ type: "square", a: [Math.cos(i), 1], b: Math.sin(i) }));
  const list = { ...scenario("square", count, [LEARNERS.OGD]), losses: { type: "list", items } };
  await fresh.lessons();
  return time(() => finalRound(fresh, /** @type {Scenario} */ (list)));
}
const [short, long] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
for (let trial = 0; trial < 5; trial++) {
  short.push(await firstCall(100_000, trial));
  long.push(await firstCall(1_000_000, trial));
}
const medians = [short, long].map((times) => quantile(times, 0.5));
printTable(["First call, ms", "100,000 items", "1,000,000", "Ratio"], [["list", ...medians, medians[1] / medians[0]]]);
