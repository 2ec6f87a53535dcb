// Long jobs in headless Chromium, none of whose tasks may take over 50 ms: searching, and bringing in a table of 100 MB.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { returnToWorkbench } from "../tests/browser/returning.js";
import { ensureChromium } from "../tools/browsers.js";
import { describeTasks, LEARNERS, printTable, scenario, time, watchTasks } from "./common.js";

/** @import * as Api from "../www/regret-lab.js" */

const DIST = new URL("../dist/", import.meta.url);
const BYTES = 100e6;
const browser = await chromium.launch({ executablePath: await ensureChromium() });
const folder = mkdtempSync(join(tmpdir(), "regret-lab-"));

/** Rows until there are 100 MB. @param {string} header @param {(row: number) => string} line */
function table(header, line) {
  const lines = [header];
  for (let row = 0, bytes = 0; bytes < BYTES; row++) bytes += lines[lines.push(line(row)) - 1].length + 1;
  return lines.join("\n");
}

/** @param {number} row @param {number} count @param {number} digits */
const prices = (row, count, digits) =>
  Array.from({ length: count }, (_, column) => (100 + 20 * Math.sin(row / 50 + column)).toFixed(digits));
/** Minutes, from the latest. @param {number} row */
const minute = (row) => new Date(2e12 - 6e4 * row).toISOString().slice(0, 16);

/** @type {Record<string, [Api.TableOptions["loss"], () => string]>} */
const TABLES = {
  "a million gradients": ["linear", () => table("g1,g2,a,b,c,d", (row) => prices(row, 6, 13).join())],
  "dated prices, newest first": [
    "portfolio",
    () => table("date,A,B,C,D,E", (row) => [minute(row), ...prices(row, 5, 13)].join()),
  ],
  "500 columns of prices": [
    "portfolio",
    () =>
      table(["date", ...Array.from({ length: 500 }, (_, i) => `A${i}`)].join(), (row) =>
        [minute(row), ...prices(row, 500, 2)].join(),
      ),
  ],
};

/**
 * The seconds that a job takes in a fresh page, and its tasks over 50 ms.
 * @param {(page: import("playwright-core").Page) => Promise<() => Promise<unknown>>} prepare gives the job
 */
async function measure(prepare) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(300_000);
  await page.addInitScript(returnToWorkbench);
  await page.goto(new URL("index.html", DIST).href);
  await page.locator("regret-lab").evaluate((/** @type {Api.RegretLabElement} */ element) => element.ready);
  const job = await prepare(page);
  await page.waitForTimeout(1000);
  await page.evaluate(watchTasks);
  const milliseconds = await time(job);
  // What is left to write of a long list, for autosave and for a restart, asks for no frame.
  await page.waitForTimeout(2000);
  const tasks = await page.evaluate(() => Reflect.get(globalThis, "longTasks"));
  await page.close();
  return [milliseconds / 1000, describeTasks(tasks)];
}

/** @param {import("playwright-core").Page} page */
const loadApi = (page) =>
  page.evaluateHandle(
    async (code) => {
      /** @type {typeof Api} */
      const api = await import(URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
      await api.lessons();
      return api;
    },
    readFileSync(new URL("regret-lab.mjs", DIST), "utf8"),
  );

/** @param {import("playwright-core").Page} page @param {Api.TableOptions["loss"]} loss */
async function openDialog(page, loss) {
  await page.locator('[data-do="open-table"]').first().dispatchEvent("click");
  await page.getByLabel("The rows are").selectOption(JSON.stringify(loss));
}

/** Takes the table as the losses once it is read, and waits for its chart. @param {import("playwright-core").Page} page */
async function takeTable(page) {
  await page.locator(".first-rounds").waitFor();
  await page.locator('[data-do="take-table"]').click();
  await page.locator("dialog.bring").waitFor({ state: "detached" });
  await page.locator(".box:not([data-busy])").waitFor();
}

/** @type {(string | number)[][]} */
const rows = [];
const PROXIMAL = { type: "custom", update: "x = argmin(u, f(u) + 2 norm(u - x)^2)" };
/** @type {[string, Api.Scenario][]} */
const SEARCHES = [
  ["OGD, 20 rounds", scenario("linear", 20, [LEARNERS.OGD])],
  ["entropic mirror descent, 1,000 rounds", scenario("linear", 1000, [LEARNERS["entropic mirror descent"]])],
  ["a typed argmin, 20 rounds", scenario("linear", 20, [PROXIMAL])],
];
for (const [name, start] of SEARCHES) {
  const inApi = await measure(async (page) => {
    const api = await loadApi(page);
    return () => api.evaluate((api, start) => api.findWorst(start).then(() => {}), start);
  });
  const inPage = await measure(async (page) => {
    await page.locator("regret-lab").evaluate((element, scenario) => void Object.assign(element, { scenario }), start);
    return async () => {
      await page.locator('[data-do="find-worst"]').click();
      await page.locator("#undo-search").waitFor();
    };
  });
  rows.push([`Search: ${name}`, ...inApi, ...inPage]);
}
for (const [name, [loss, make]] of Object.entries(TABLES)) {
  const path = join(folder, "table.csv");
  writeFileSync(path, make());
  const inApi = await measure(async (page) => {
    const api = await loadApi(page);
    const input = await page.evaluateHandle(() => Object.assign(document.createElement("input"), { type: "file" }));
    await input.setInputFiles(path);
    // In a list, or Playwright would carry the whole text out of the page and in again.
    const held = await input.evaluateHandle(async (input) => [(await input.files?.[0].text()) ?? ""]);
    return () => api.evaluate((api, { held, loss }) => api.readCsv(held[0], { loss }).then(() => {}), { held, loss });
  });
  const inPage = await measure(async (page) => {
    await openDialog(page, loss);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByText("Open a table…").click()]);
    return async () => {
      await chooser.setFiles(path);
      await takeTable(page);
    };
  });
  rows.push([`100 MB: ${name}`, ...inApi, ...inPage]);
}
printTable(["Long jobs", "API, s", "tasks over 50 ms", "page, s", "tasks over 50 ms"], rows);
await browser.close();
rmSync(folder, { recursive: true });
