import assert from "node:assert/strict";
import { test } from "node:test";
import { APP, assertNear, useBrowser } from "./support.js";

const open = useBrowser();
const HALL = { viewport: { width: 1024, height: 768 }, reducedMotion: "reduce" };
const place = async (lab) => lab.view().then(({ round, phase }) => [round, phase]);
const typeSize = (lab) =>
  lab.element.locator(".lab").evaluate((el) => Number.parseFloat(getComputedStyle(el).fontSize));
const stepOf = (lab) => lab.element.locator(".dot[aria-current]").getAttribute("aria-label");

test("Present fills the screen with large type, the stage dominates, and dragging still lands", async (t) => {
  const lab = await open(t, HALL);
  await lab.press("Present");
  await lab.page.waitForFunction(() => document.fullscreenElement);
  await lab.settled();
  assert.ok((await typeSize(lab)) >= 19);
  const { width, height } = await lab.element.locator("canvas[data-figure=stage]").boundingBox();
  assert.ok(width * height > 0.5 * 1024 * 768);
  await lab.drag([(await lab.scenario()).start, [-0.5, -0.3]]);
  assertNear((await lab.scenario()).start, [-0.5, -0.3], 0.02);

  await lab.page.evaluate(() => document.exitFullscreen());
  await lab.element.getByRole("button", { name: "Present", exact: true }).waitFor();
  assert.equal(await typeSize(lab), 13);
});

test("where full screen is refused, P still gives large type, Space plays, and Escape leaves", async (t) => {
  const lab = await open(t, HALL);
  await lab.page.evaluate(() => {
    Element.prototype.requestFullscreen = () => Promise.reject(new TypeError("refused"));
  });
  await lab.keys("p");
  assert.ok((await typeSize(lab)) >= 19);
  await lab.page.keyboard.press("Space");
  await lab.element.getByRole("button", { name: "Pause" }).waitFor();
  await lab.keys("Space", "Escape");
  assert.equal(await typeSize(lab), 13);
});

test("a clicker walks the phases, whatever has the focus", async (t) => {
  const lab = await open(t, { reducedMotion: "reduce" });
  await lab.load(await lab.scenario(), { round: 2, phase: 4 });
  const before = await lab.scenario();
  const controls = ["canvas", "select", "input[type=range]", "input[type=text]", "input[type=number]"];
  for (const [phase, selector] of controls.entries()) {
    await lab.element.locator(`${selector}:visible`).first().focus();
    await lab.keys("PageDown");
    assert.deepEqual(await place(lab), [3, phase], selector);
  }
  await lab.keys(...Array(5).fill("PageUp"));
  assert.deepEqual(await place(lab), [2, 4]);
  assert.deepEqual(await lab.scenario(), before);
});

test("in a lesson it goes on to the next step once the round has been walked", async (t) => {
  const lab = await open(t, { ...HALL, url: `${APP}?lesson=regret` });
  await lab.keys(...Array(4).fill("PageDown"));
  assert.deepEqual(await place(lab), [1, 4]);
  assert.match(await stepOf(lab), /^Step 1/);
  await lab.keys("PageDown");
  assert.match(await stepOf(lab), /^Step 2/);
  await lab.keys(...Array((await place(lab))[1] + 1).fill("PageUp"));
  assert.match(await stepOf(lab), /^Step 1/);
});

test("an embed leaves the clicker to its host until it presents", async (t) => {
  const lab = await open(t, HALL);
  await lab.page.evaluate(() => {
    document.body.replaceChildren(document.createElement("regret-lab"));
    globalThis.turns = 0;
    addEventListener("keydown", (event) => event.key === "PageDown" && !event.defaultPrevented && globalThis.turns++);
  });
  await lab.ready();
  const [round] = await place(lab);
  await lab.element.locator("canvas[data-figure=stage]").focus();
  await lab.keys("PageDown", "p", "PageDown");
  assert.deepEqual([await lab.page.evaluate(() => globalThis.turns), await place(lab)], [1, [round + 1, 0]]);
  await lab.press("Stop presenting");
  assert.equal(await typeSize(lab), 13);
});

test("concealed, two runs that part ways later look the same, and a layer can be hidden by name", async (t) => {
  const lab = await open(t, { reducedMotion: "reduce" });
  const base = { ...(await lab.scenario()), learners: [{ type: "adagrad" }] };
  async function sight(later, conceal) {
    const items = [
      { type: "linear", g: [0.6, 0.8], repeat: 4 },
      { type: "linear", g: later, repeat: 116 },
    ];
    await lab.load({ ...base, losses: { type: "list", items } }, { round: 5, phase: 0, hidden: ["losses"], conceal });
    const pictures = [await lab.pixels(), await lab.pixels("regret")];
    await lab.element.locator("canvas[data-figure=regret]").hover();
    await lab.settled();
    const words = await lab.element.locator(".side, #description").allTextContents();
    await lab.press("Regret as a table");
    const table = await lab.element.locator(".numbers").textContent();
    await lab.press("Regret as a table");
    return { pictures, words, table };
  }
  assert.deepEqual(await sight([-1, 0], true), await sight([0, 1], true));
  assert.notEqual((await sight([-1, 0], false)).table, (await sight([0, 1], false)).table);

  await lab.keys("c");
  assert.equal((await lab.view()).conceal, true);
  const before = await lab.pixels();
  await lab.element.getByTitle("Layers").click();
  await lab.element.getByLabel("Grid and axes").uncheck();
  await lab.settled();
  assert.notEqual(await lab.pixels(), before);
});
