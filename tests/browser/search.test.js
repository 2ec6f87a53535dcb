// The search for the worst losses, and long tables, in the built page and module.
import assert from "node:assert/strict";
import test from "node:test";
import { findWorst, readCsv, simulate } from "../../dist/regret-lab.mjs";
import { APP, BOX, long, useBrowser } from "./support.js";

const open = useBrowser();
const DISC = { type: "ellipse", center: [0, 0], radii: [1, 1], angle: 0 };
const start = (domain, learner) => ({
  version: 1,
  domain,
  rounds: 20,
  losses: { type: "rotating" },
  learners: [learner],
});
const DESCENT = start(DISC, { type: "ogd", schedule: "constant" });
/** Some megabytes, with characters of every length in UTF-8 and UTF-16 wherever a piece may end. */
const TABLE = `u,v,kind\n${Array.from({ length: 40_000 }, (_, i) => `${i},0.5,${(i % 3 ? "😀" : "é€").repeat(16)}\n`).join("")}`;

function assertProgress(shares) {
  assert.ok(shares.length > 1 && shares.at(-1) === 1 && shares.every((share, i) => share >= (shares[i - 1] ?? 0)));
}

async function assertAborts(begin) {
  const controller = new AbortController();
  await assert.rejects(begin({ signal: controller.signal, onProgress: () => controller.abort() }), {
    name: "AbortError",
  });
}

test("findWorst gives a scenario with the regret that it says, however it is sliced", async () => {
  const [shares, adam] = [[], start(BOX, { type: "adam" })];
  const busy = (share) => shares.push(share);
  const [worst, again] = await Promise.all(
    [{ onProgress: busy }, {}].map((it) => findWorst(adam, { effort: 0.05, ...it })),
  );
  assert.deepEqual(worst, again);
  assert.equal((await simulate(worst.scenario)).at(20).learners[0].regret, worst.regret);
  assertProgress(shares);
  await assertAborts((options) => findWorst(adam, options));
  await assert.rejects(findWorst(adam, { efort: 2 }), /efort/);
  await assert.rejects(findWorst({ ...adam, rounds: 1001 }), { path: "rounds" });
  const { regret, stopped } = await findWorst(start(DISC, { type: "custom", update: "x = x - g" }));
  assert.deepEqual([regret, stopped.round], [null, 3]);
});

test("the default effort reaches the known worst cases", long, async () => {
  assert.ok((await findWorst(DESCENT)).regret > 0.9999 * Math.sqrt(20));
  assert.ok((await findWorst(start(BOX, { type: "ftl" }))).regret > 28.28);
});

test("the page searches, stops, says what it found, keeps it over a reload, and undoes it", async (t) => {
  const lab = await open(t);
  await lab.load(DESCENT);
  await lab.element.evaluate((el) => {
    globalThis.changes = 0;
    el.addEventListener("change", () => globalThis.changes++);
  });
  async function search() {
    await lab.element.getByRole("button", { name: "Find the worst losses" }).dblclick();
    await lab.element.locator(".scores .regret", { hasText: "4.47" }).waitFor();
    await lab.press("Stop");
    assert.match(await lab.element.locator(".finding").textContent(), /at least 4.472 here; the theorem allows 4.472/);
  }
  await search();
  assert.equal(await lab.page.evaluate(() => globalThis.changes), 1);
  await lab.element.locator("#undo-search").click();
  assert.deepEqual(await lab.scenario(), DESCENT);
  await search();
  const found = await lab.scenario();
  await lab.page.reload();
  await lab.ready();
  assert.deepEqual(await lab.scenario(), found);
});

test("on a phone the search's bar comes into view, with room for what it finds", async (t) => {
  const lab = await open(t, { url: `${APP}?lesson=how-tight`, viewport: { width: 390, height: 844 } });
  async function assertInView() {
    const { y, height } = await lab.element.locator(".finding").boundingBox();
    assert.ok(y > 0 && y + height < 845, `the bar runs from ${y} to ${y + height}`);
  }
  await lab.element.getByRole("button", { name: "Find the worst losses" }).first().click();
  await lab.element.locator(".finding .best").waitFor();
  await assertInView();
  await lab.element.locator("#undo-search").waitFor();
  await assertInView();
});

test("on a phone the horizon chart's switch and note leave it as tall as the regret chart", async (t) => {
  const lab = await open(t, { viewport: { width: 390, height: 844 } });
  const height = async () => (await lab.element.locator(".regret-panel canvas").boundingBox()).height;
  const usual = await height();
  await lab.element.evaluate((element) => Object.assign(element, { view: { chart: "horizon", worst: true } }).view);
  await lab.element.getByText(/Fitted slopes/).waitFor();
  assert.ok((await height()) > 0.9 * usual, `${await height()} pixels, against ${usual}`);
});

test("a learner of one's own opens ready to type in, and one's own loss is still saved after a search", async (t) => {
  const lab = await open(t);
  await lab.load(DESCENT);
  await lab.choose("Source of losses", "formula");
  await lab.element.locator('[data-path="losses.f"] textarea').fill("abs(x1 - 0.123)");
  await lab.addLearner("custom");
  await lab.element.locator('[data-path="learners[1].update"] textarea:focus').waitFor();
  await lab.element.getByRole("button", { name: "Find the worst losses" }).click();
  await lab.element.locator(".strip").waitFor();
  await lab.press("Stop");
  await lab.page.reload();
  await lab.ready();
  assert.equal((await lab.scenario()).losses.type, "list");
  assert.match(await lab.page.evaluate(() => JSON.stringify(localStorage)), /abs\(x1 - 0\.123\)/);
});

test("a long table is read whole, with progress, by the module and by the page", long, async (t) => {
  const shares = [];
  const { items } = await readCsv(TABLE, { loss: "hinge", onProgress: (share) => shares.push(share) });
  assert.equal(items.length, 40_000);
  assert.ok(items.every(({ a, b }, i) => a[0] === i && b === (i % 3 ? 1 : -1)));
  assertProgress(shares);
  await assertAborts((options) => readCsv(TABLE, { loss: "hinge", ...options }));

  const lab = await open(t);
  await lab.element.locator('[data-do="open-table"]').first().dispatchEvent("click");
  await lab.choose("The rows are", '"hinge"');
  const [chooser] = await Promise.all([lab.page.waitForEvent("filechooser"), lab.press("Open a table…")]);
  await chooser.setFiles({ name: "long.csv", mimeType: "text/csv", buffer: Buffer.from(TABLE) });
  await lab.element.getByRole("button", { name: "Use 40,000 rows as losses" }).click();
  assert.deepEqual((await lab.scenario()).losses.items, items);
});
