import assert from "node:assert/strict";
import test from "node:test";
import { watchCores } from "../../benches/common.js";
import { APP, BOX, long, unfoldSetUp, useBrowser } from "./support.js";
import { openTable } from "./transfer.js";

const open = useBrowser();
const GESTURES = 2000;
const TYPED = ["0", "1", "-1", "3", "0.01", "250", "1e-300", "1e120", "-1e9", "1e999", "", "x", "1,5"];
const KEYS = [
  "]",
  "[",
  "ArrowLeft",
  "ArrowUp",
  "Shift+ArrowRight",
  "Delete",
  "Escape",
  ".",
  ",",
  " ",
  "End",
  "+",
  "0",
  "ControlOrMeta+z",
  "ControlOrMeta+y",
];

/** Uniform numbers in [0, 1), the same for the same seed. */
function dice(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

async function openWatched(t, script, options) {
  const lab = await open(t, { url: "about:blank", wait: false, ...options });
  await lab.page.addInitScript(script);
  await lab.page.goto(APP);
  await lab.ready();
  return lab;
}

/** Changes one control of the set-up, the tools, the charts or the timeline, chosen by `pick` and `how`. */
function changeControl(element, [pick, how, typed]) {
  const shown = (selector) => [...element.shadowRoot.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  // Most controls only change the view, so the set-up's fields are in the draw three times.
  const fields = shown(".panels .editor :is(select, input)");
  const controls = [...shown(".panels :is(button, select, input, summary)"), ...fields, ...fields];
  const control = controls[Math.floor(pick * controls.length)];
  const fire = (...types) => types.map((type) => control.dispatchEvent(new Event(type, { bubbles: true })));
  if (control.matches("select")) control.selectedIndex = Math.floor(how * control.length);
  // The upper half of the rounds' slider would make this a test of patience.
  else if (control.type === "range")
    control.value =
      +control.min + how * (control.max - control.min) * (control.closest("[data-path=rounds]") ? 0.5 : 1);
  else if (control.matches("input:not([type=checkbox])")) control.value = typed;
  else {
    // As under a real pointer: a popup closes when it loses the focus, so it must first have it.
    control.focus();
    // Behind a dialog it cannot take the focus, and no pointer could open it.
    if (control.matches("[data-is=popup] > summary") && element.shadowRoot.activeElement !== control) return;
    return control.click();
  }
  if (!control.selectedOptions?.[0].disabled) fire("input", "change");
}

/** Undo keeps every version of a list, by design, so an edit that makes a long one is taken back. */
function keepListsShort(element) {
  const undo = { key: "z", ctrlKey: true, bubbles: true, composed: true, cancelable: true };
  element.addEventListener("change", () => {
    if (element.scenario.losses.items?.length > 60)
      element.shadowRoot.querySelector("canvas").dispatchEvent(new KeyboardEvent("keydown", undo));
  });
}

/** What is kept alive: megabytes of JavaScript and of the core, and DOM nodes. */
async function measure({ page }) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("HeapProfiler.collectGarbage");
  const [heap, { nodes }] = [await tools.send("Runtime.getHeapUsage"), await tools.send("Memory.getDOMCounters")];
  await tools.detach();
  // The lab's core is the first. Later ones play the examples on the methods' cards.
  const inCore = await page.evaluate(() => cores[0].bytesInUse());
  return { megabytes: (heap.usedSize + inCore) / 1e6, nodes };
}

/** Undoes ("z") or redoes ("y") all that it can, and counts the steps. */
function goThroughHistory(element, key) {
  const press = () =>
    new KeyboardEvent("keydown", { key, ctrlKey: true, bubbles: true, composed: true, cancelable: true });
  let steps = 0;
  while (!element.shadowRoot.querySelector("canvas").dispatchEvent(press())) steps++;
  return steps;
}

async function undoAll(lab) {
  await lab.element.evaluate((el) => el.pause());
  // The gestures may end in a dialog, where Escape would only clear its search.
  if (await lab.element.locator("dialog[open]").count()) await lab.press("Close");
  await lab.element.locator("canvas[data-figure=stage]").press("Escape");
  const steps = await lab.element.evaluate(goThroughHistory, "z");
  await lab.settled();
  return steps;
}

test("2,000 random gestures and control changes break nothing, and undo returns to the start", long, async (t) => {
  const lab = await openWatched(t, watchCores, { viewport: { width: 1130, height: 560 } });
  const { page, element } = lab;
  const [random, start, memory] = [dice(Number(process.env.REGRET_LAB_SEED ?? 2024)), await lab.scenario(), []];
  const choice = (options) => options[Math.floor(random() * options.length)];
  await element.evaluate((el) => el.addEventListener("error", (event) => console.error(event.message)));
  await element.evaluate(keepListsShort);
  const stage = element.locator("canvas[data-figure=stage]");
  const anywhere = () => [330 + 280 * random(), 160 + 230 * random()];

  for (let gesture = 1; gesture <= GESTURES; gesture++) {
    const kind = random();
    if (kind < 0.3) {
      const handle = await element.evaluate((el, pick) => {
        const { domain, start } = el.scenario;
        const points = [...(domain.vertices ?? []), start ?? [0, 0]];
        return el.locate(points[Math.floor(pick * points.length)]);
      }, random());
      const isInReach = handle[0] > 300 && handle[0] < 620 && handle[1] > 150 && handle[1] < 400;
      await page.mouse.move(...(isInReach && random() < 0.5 ? handle : anywhere()));
      await page.mouse.down();
      if (random() < 0.7) await page.mouse.move(...anywhere());
      if (random() < 0.1) await page.keyboard.press(choice(KEYS));
      await page.mouse.up();
    } else if (kind < 0.45) {
      await stage.press(choice(KEYS));
    } else {
      await element.evaluate(changeControl, [random(), random(), choice(TYPED)]);
    }
    if (gesture % 20 === 0)
      assert.doesNotMatch(await element.locator(".panels").innerText(), /(?<!got )NaN|undefined|\[object|\\[a-z]|□/);
    if (gesture % 50 === 0) await element.evaluate(unfoldSetUp);
    if (gesture % 500 === 0) {
      // On one scenario each time, since a long run rightly holds more than a short one.
      await undoAll(lab);
      memory.push((await measure(lab)).megabytes);
      await element.evaluate(goThroughHistory, "y");
    }
  }

  const undone = await undoAll(lab);
  assert.ok(undone > 200, `only ${undone} edits were made`);
  assert.deepEqual(await lab.scenario(), start);
  // After the undo, because a random scenario may rightly refuse a box: portfolio losses do.
  await lab.press("Move");
  await lab.unfold();
  await lab.choose("Domain preset", "box");
  await lab.press("Fit to view");
  assert.deepEqual((await lab.scenario()).domain, BOX);
  // This corner is clear of the floating buttons, and the drag is too long to snap back.
  await lab.drag([
    [1, -1],
    [0.3, -0.9],
  ]);
  assert.notDeepEqual((await lab.scenario()).domain, BOX, "a tool is stuck");
  t.diagnostic(
    `${undone} edits; memory in MB after each 500 gestures: ${memory.map((size) => size.toFixed(1)).join(", ")}`,
  );
  assert.ok(memory[3] < 1.25 * memory[1], `memory kept growing: ${memory}`);
});

// Random use ends with different panels on show, so nodes are counted over a fixed tour.
test("going round the same panels again leaves no nodes behind", long, async (t) => {
  const lab = await openWatched(t, watchCores);
  const counts = [];
  for (let tour = 1; tour <= 8; tour++) {
    await lab.addLearner("mirror-descent");
    await lab.choose("Source of losses", "classification");
    for (const name of ["Proof", "Next round", "Tuning", "This round", "Previous round"]) await lab.press(name);
    await lab.drag([
      [0.25, 0.8],
      [0.4, 0.9],
    ]);
    for (const _ of [1, 2, 3]) await lab.press("Undo");
    await lab.press("Fit to view");
    counts.push((await measure(lab)).nodes);
  }
  t.diagnostic(`nodes after each tour: ${counts.join(", ")}`);
  assert.ok(counts[7] < 1.02 * counts[2], `nodes kept growing: ${counts}`);
});

/** Lets a test make the core's next frames execute a real `unreachable` instruction. */
function plantTrap() {
  const module = "AGFzbQEAAAABBAFgAAADAgEABwUBAXQAAAoFAQMAAAs=";
  const trap = new WebAssembly.Instance(new WebAssembly.Module(Uint8Array.from(atob(module), (c) => c.charCodeAt(0))))
    .exports.t;
  const fill = CanvasRenderingContext2D.prototype.fillRect;
  CanvasRenderingContext2D.prototype.fillRect = function (...args) {
    if (globalThis.traps-- > 0) trap();
    fill.apply(this, args);
  };
}

test("after a trap the page says so, restarts the core and keeps the scenario", long, async (t) => {
  const lab = await openWatched(t, plantTrap);
  await lab.type("rounds", "77");
  const [edited, regrets] = [await lab.scenario(), await lab.regrets()];
  await lab.page.evaluate(() => Object.assign(globalThis, { traps: 1 }) && 0);
  await lab.press("Zoom in");
  await lab.element.getByText("crashed and was restarted").waitFor();
  await lab.settled();
  assert.deepEqual([await lab.scenario(), await lab.regrets()], [edited, regrets]);
  await lab.type("rounds", "78");
  assert.equal(await lab.element.evaluate((el) => el.run.rounds), 78);
});

test("after a trap a long table is kept, or the page says that it was too new to be", long, async (t) => {
  const lab = await openWatched(t, plantTrap);
  async function take(rows, traps) {
    await openTable(lab, "long.csv", `g1,g2\n${"1,0.5\n".repeat(rows)}`);
    await lab.element.evaluate((el, traps) => {
      el.addEventListener("change", () => Object.assign(globalThis, { traps }), { once: true });
    }, traps);
    await lab.press(`Use ${rows.toLocaleString("en")} rows as losses`);
  }
  await take(9000, 0);
  await lab.page.evaluate(() => Object.assign(globalThis, { traps: 1 }) && 0);
  await lab.press("Zoom in");
  await lab.element.getByText("Your scenario is kept").waitFor();
  assert.deepEqual((await lab.scenario()).losses.items, Array(9000).fill({ type: "linear", g: [1, 0.5] }));
  // A second trap within a second would end the page.
  await lab.page.waitForTimeout(1000);
  await take(1_000_000, 1);
  await lab.element.getByText("back to before its long list").waitFor();
  assert.equal((await lab.scenario()).losses.items.length, 9000);
});

test("a trap in a lesson keeps both the lesson's scenario and the work set aside", long, async (t) => {
  const lab = await openWatched(t, plantTrap);
  await lab.type("rounds", "77");
  const own = await lab.scenario();
  await lab.press("Lessons");
  await lab.element.locator("dialog button:has(canvas)").first().click();
  await lab.settled();
  const taught = await lab.scenario();
  assert.notDeepEqual(taught, own);
  await lab.page.evaluate(() => Object.assign(globalThis, { traps: 1 }) && 0);
  await lab.press("Zoom in");
  await lab.element.getByText("crashed and was restarted").waitFor();
  assert.deepEqual(await lab.scenario(), taught);
  await lab.press("Leave the lesson");
  assert.deepEqual(await lab.scenario(), own);
});

test("a core that traps again at once is not restarted for ever, and hands over the scenario", async (t) => {
  const lab = await openWatched(t, plantTrap);
  await lab.type("rounds", "77");
  await lab.page.evaluate(() => Object.assign(globalThis, { traps: Infinity }) && 0);
  await lab.element.getByRole("button", { name: "Zoom in" }).click();
  assert.equal(JSON.parse(await lab.element.getByLabel("Your scenario").inputValue()).rounds, 77);
});

test("a long run shows its progress, and the next edit cancels it", async (t) => {
  const lab = await open(t);
  const learners = Array(8).fill({ type: "mirror-descent", schedule: "sqrt" });
  await lab.load({ ...(await lab.scenario()), losses: { type: "noisy-linear" }, learners });
  const rounds = lab.field("rounds").locator("input[type=text]");
  await rounds.fill("1000000");
  await rounds.press("Enter");
  await lab.element.locator("progress").waitFor();
  await lab.type("rounds", "50");
  assert.equal(await lab.element.locator("progress").count(), 0);
  assert.equal(await lab.element.evaluate((el) => el.run.rounds), 50);
});
