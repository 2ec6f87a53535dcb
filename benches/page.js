// The page in headless Chromium: dragging, playing, a million rounds and resting.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { returnToWorkbench } from "../tests/browser/returning.js";
import { ensureChromium } from "../tools/browsers.js";
import {
  describeTasks,
  LEARNERS,
  newestMemory,
  printTable,
  quantile,
  SKETCH,
  scenario,
  watchCores,
  watchTasks,
} from "./common.js";

/** @import { Page } from "playwright-core" */
/** @import { Point, RegretLabElement, Scenario, View } from "../www/regret-lab.js" */

const APP = new URL("../dist/index.html", import.meta.url);
const MOVES = 200;
const [four, eight] = [4, 8].map((count) => Object.values(LEARNERS).slice(0, count));
const browser = await chromium.launch({
  executablePath: await ensureChromium(),
  args: ["--disable-background-networking"],
});

/**
 * Keeps the cost of every frame that the lab draws in `globalThis.costs`: its script alone, and everything on the
 * main thread from its start until the browser has laid out and painted. Both include the input that led to it.
 */
function watchFrames() {
  /** @type {{ script: number, whole: number }[]} */
  const costs = [];
  const request = requestAnimationFrame;
  let [inputStart, handling] = [0, 0];
  for (const type of ["pointermove", "input"]) {
    addEventListener(type, () => (inputStart = performance.now()), { capture: true });
    addEventListener(type, () => (handling += performance.now() - inputStart));
  }
  /** @param {FrameRequestCallback} callback */
  const timed = (callback) =>
    request((now) => {
      const [start, channel] = [performance.now() - handling, new MessageChannel()];
      handling = 0;
      callback(now);
      const script = performance.now() - start;
      channel.port1.onmessage = () => costs.push({ script, whole: performance.now() - start });
      channel.port2.postMessage(0);
    });
  Object.assign(globalThis, { costs, requestAnimationFrame: timed, nextFrame: () => new Promise(request) });
}

/** @param {Page} page */
const lab = (page) => page.locator("regret-lab");

/** @param {Page} page */
const settle = (page) =>
  lab(page).evaluate(async (element) => {
    do for (const _ of [1, 2]) await Reflect.get(globalThis, "nextFrame")();
    while (element.shadowRoot?.querySelector("[data-busy]"));
  });

/** Empties one of the page's lists of measurements, and returns what it held. @param {Page} page @param {string} name @returns {Promise<any[]>} */
const take = (page, name) => page.evaluate((name) => Reflect.get(globalThis, name).splice(0), name);

/** @param {Scenario} scenario @param {Partial<View>} [view] */
async function open(scenario, view = {}) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  for (const script of [returnToWorkbench, watchFrames, watchTasks, watchCores]) await page.addInitScript(script);
  await page.goto(APP.href);
  await lab(page).evaluate((/** @type {RegretLabElement} */ element) => element.ready);
  await settle(page);
  await take(page, "longTasks");
  await lab(page).evaluate((element, state) => void Object.assign(element, state), { scenario, view });
  await settle(page);
  await take(page, "costs");
  return page;
}

/** The script's and the whole frame's median, and the whole frame's 95th percentile. Closes the page. @param {Page} page @param {{ script: number, whole: number }[]} frames */
async function summary(page, frames) {
  await page.close();
  const [script, whole] = [frames.map((frame) => frame.script), frames.map((frame) => frame.whole)];
  return [quantile(script, 0.5), quantile(whole, 0.5), quantile(whole, 0.95)];
}

/** Moves the pointer with its button down. Each move costs the frames until its picture is complete. @param {Page} page @param {number[]} from @param {(step: number) => [number, number]} path */
async function sweep(page, [x, y], path) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  // Playwright's own moves also watch for drag and drop, which leaves longer gaps than a mouse does.
  const tools = await page.context().newCDPSession(page);
  const moves = [];
  for (let step = 1; step <= MOVES; step++) {
    [x, y] = path(step);
    await tools.send("Input.dispatchMouseEvent", { type: "mouseMoved", button: "left", buttons: 1, x, y });
    const frames = await page.evaluate(async () => {
      const box = document.querySelector("regret-lab")?.shadowRoot?.firstElementChild;
      do await new Promise((resolve) => setTimeout(resolve));
      while (box?.hasAttribute("data-busy"));
      return /** @type {any[]} */ (Reflect.get(globalThis, "costs").splice(0));
    });
    const total = (/** @type {string} */ key) => frames.reduce((sum, frame) => sum + frame[key], 0);
    if (frames.length) moves.push({ script: total("script"), whole: total("whole") });
  }
  return summary(page, moves.slice(10));
}

/** @param {Scenario} scenario */
async function drag(scenario) {
  const page = await open(scenario, { round: scenario.rounds / 2 });
  const corner = scenario.domain.type === "polygon" ? scenario.domain.vertices[0] : /** @type {Point} */ ([0, 0]);
  const [x, y] =
    (await lab(page).evaluate((/** @type {RegretLabElement} */ element, point) => element.locate(point), corner)) ??
    corner;
  const radius = scenario.domain === SKETCH ? 5 : 20;
  return sweep(page, [x, y], (step) => [x + radius * Math.cos(step / 5), y + radius * Math.sin(step / 5)]);
}

/** A list of losses that all differ. @param {string} family @param {number} rounds @returns {Scenario} */
function listed(family, rounds) {
  /** @param {unknown} _ @param {number} i */
  const item = (_, i) => {
    const a = [Math.sin(1.3 * i), Math.cos(i * i)];
    const labelled = { a, b: a[0] + Math.sin(7 * i) > 0 ? 1 : -1 };
    return { type: family, ...({ linear: { g: a }, quadratic: { center: a } }[family] ?? labelled) };
  };
  return { ...scenario(family, rounds, four), losses: { type: "list", items: Array.from({ length: rounds }, item) } };
}

/** @param {number} rounds */
async function scrub(rounds) {
  const page = await open(scenario("quadratic", rounds, four));
  const box = (await lab(page).getByRole("slider", { name: "Scrub" }).boundingBox()) ?? { x: 0, y: 0, width: 0 };
  return sweep(page, [box.x + 20, box.y + 8], (step) => [box.x + (box.width * step) / (MOVES + 1), box.y + 8]);
}

/** Drags a slider of a typed loss with a kink, under three learners. */
async function slide() {
  /** @type {Scenario} */
  const typed = {
    ...scenario("linear", 500, four.slice(0, 3)),
    sliders: [{ name: "c", value: 1, min: 0, max: 2, step: 0.001 }],
    losses: { type: "formula", f: "abs(x1 - sin t) + c x2^2" },
  };
  const page = await open(typed, { round: 250 });
  const slider = lab(page).getByRole("slider", { name: "c", exact: true });
  const { x, y, width } = (await slider.boundingBox()) ?? { x: 0, y: 0, width: 0 };
  return sweep(page, [x + width / 2, y + 8], (step) => [x + width * (0.5 + 0.4 * Math.sin(step / 10)), y + 8]);
}

/** @param {string} family @param {number} rounds */
async function play(family, rounds) {
  const page = await open(scenario(family, rounds, four), { speed: rounds / 3 });
  await lab(page).evaluate((/** @type {RegretLabElement} */ element) => element.play());
  await page.waitForTimeout(2500);
  return summary(page, await take(page, "costs"));
}

const frames = [];
for (const family of ["linear", "quadratic"])
  frames.push([`Drag, 30,000 ${family} losses`, ...(await drag(listed(family, 30_000)))]);
frames.push(["Drag, 1,000 corners, 200 rounds", ...(await drag({ ...listed("quadratic", 200), domain: SKETCH }))]);
for (const family of ["hinge", "logistic"])
  frames.push([`Drag, 1,000 ${family} losses`, ...(await drag(listed(family, 1000)))]);
for (const rounds of [1000, 1_000_000]) {
  const count = rounds.toLocaleString("en");
  frames.push([`Scrub, ${count} quadratic`, ...(await scrub(rounds))]);
  for (const family of ["quadratic", "logistic"])
    frames.push([`Play, ${count} ${family}`, ...(await play(family, rounds))]);
}
frames.push(["Slider, 500 typed losses, 3 learners", ...(await slide())]);
printTable(["4 learners, ms a frame", "Script, median", "Whole, median", "Whole, 95th percentile"], frames);

const long = [];
for (const family of ["linear", "quadratic", "hinge", "logistic"]) {
  const start = performance.now();
  const page = await open(scenario(family, 1_000_000, eight), { round: 1_000_000 });
  const [seconds, tasks, memory] = [
    (performance.now() - start) / 1000,
    await take(page, "longTasks"),
    await page.evaluate(newestMemory),
  ];
  long.push([family, seconds, memory, describeTasks(tasks)]);
  await page.close();
}
printTable(["1,000,000 rounds, 8 learners", "Seconds to a full chart", "MB", "Tasks over 50 ms"], long);

const resting = await open(scenario("linear", 1000, four));
const tools = await resting.context().newCDPSession(resting);
await tools.send("Performance.enable");
const busy = async () =>
  (await tools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ScriptDuration")?.value ?? 0;
await resting.waitForTimeout(1500);
const before = await busy();
await resting.waitForTimeout(3000);
printTable(
  ["The page", ""],
  [
    ["Gzipped, KB", gzipSync(readFileSync(APP), { level: 9 }).length / 1000],
    ["Script in 3 s of pause, ms", 1000 * ((await busy()) - before)],
  ],
);
console.log(`\nChromium ${browser.version()}`);
await browser.close();
