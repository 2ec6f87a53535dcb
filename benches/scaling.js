// How time and memory grow with ten times the rounds, and with a domain of 1,000 corners.
import {
  BOX,
  finalRound,
  LEARNERS,
  loadModule,
  newestMemory,
  printTable,
  SKETCH,
  SOURCES,
  scenario,
  time,
  watchMemories,
} from "./common.js";

const [SHORT, LONG] = [20_000, 200_000];
watchMemories();
const api = await loadModule();

/** The best of three. @param {import("../www/regret-lab.js").Scenario} scenario */
async function cost(scenario) {
  const run = () => time(() => finalRound(api, scenario));
  return Math.min(await run(), await run(), await run());
}

const eight = Object.values(LEARNERS).slice(0, 8);
const table = [];
for (const family of Object.keys(SOURCES)) {
  const hasClosedForm = ["linear", "quadratic", "square"].includes(family);
  let worst = { name: "", ratio: 0 };
  for (const [name, learner] of Object.entries(LEARNERS).filter(([name]) => hasClosedForm || name !== "FTL")) {
    const ratio = (await cost(scenario(family, LONG, [learner]))) / (await cost(scenario(family, SHORT, [learner])));
    if (ratio > worst.ratio) worst = { name, ratio };
  }
  const memory = [];
  for (const rounds of [100_000, 1_000_000]) {
    await finalRound(await loadModule(`${family}${rounds}`), scenario(family, rounds, eight));
    memory.push(newestMemory());
  }
  const sketched =
    (await cost(scenario(family, SHORT, eight, SKETCH))) / (await cost(scenario(family, SHORT, eight, BOX)));
  table.push([family, `${worst.ratio.toFixed(1)} (${worst.name})`, ...memory, sketched]);
}
printTable(
  ["Losses", "Time for 10 × the rounds, worst learner", "MB at 100,000", "MB at 1,000,000", "1,000 corners ÷ box"],
  table,
);
