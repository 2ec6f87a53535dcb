import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./support.js";

const open = useBrowser();
const linear = (g) => ({ type: "linear", g });
const DISC = {
  version: 1,
  domain: { type: "ellipse", center: [0, 0], radii: [1, 1] },
  rounds: 50,
  losses: { type: "list", items: [linear([2, 0]), linear([-1, 1]), linear([0, -0.5])] },
  learners: [{ type: "ogd" }],
};

const dot = ([a, b], [c, d]) => a * c + b * d;
const sum = (values) => values.reduce((a, b) => a + b, 0);
/** On the unit disc, the best point pays minus the length of the gradients' sum. */
const regretOf = (points, gradients) =>
  sum(gradients.map((g, t) => dot(g, points[t]))) + Math.hypot(...[0, 1].map((i) => sum(gradients.map((g) => g[i]))));

/** The points of gradient descent on the unit disc, with steps √2/(G√t). */
function descend(gradients, cap) {
  const points = [[0, 0]];
  gradients.forEach((g, t) => {
    const free = points[t].map((x, i) => x - (Math.SQRT2 / (cap * Math.sqrt(t + 1))) * g[i]);
    points.push(free.map((x) => x / Math.max(1, Math.hypot(...free))));
  });
  return points;
}

async function start(t, side, terms = {}) {
  const lab = await open(t);
  await lab.load(DISC);
  lab.own = await lab.scenario();
  await lab.element.getByText("Play by hand").click();
  await lab.element.getByRole("button", { name: `Be the ${side}` }).click();
  for (const [name, value] of Object.entries(terms)) {
    await lab.element.getByRole("textbox", { name, exact: true }).fill(String(value));
    await lab.page.keyboard.press("Enter");
    await lab.element.locator("canvas[data-figure=stage]").focus();
  }
  await lab.settled();
  return lab;
}

const status = (lab) => lab.element.locator(".game [role=status]").innerText();
const gradientsOf = async (lab) => (await lab.scenario()).losses.items.map(({ g }) => g);

test("the adversary drags gradients, which are capped, and is scored against the bound", async (t) => {
  const lab = await start(t, "adversary", { rounds: 3, G: 2 });
  const wanted = [
    [1, 0],
    [-0.6, 0.8],
    [0, -1],
  ];
  let gradients = [];
  for (const direction of wanted) {
    const point = descend(gradients, 2).at(-1);
    await lab.drag([point, point.map((x, i) => x + 0.9 * direction[i])]);
    gradients = await gradientsOf(lab);
  }
  assertNear(
    gradients,
    wanted.map(([a, b]) => [2 * a, 2 * b]),
    0.03,
  );
  assert.ok(gradients.every((g) => Math.hypot(...g) <= 2));

  const regret = regretOf(descend(gradients, 2), gradients);
  assertNear(await lab.regrets(), [regret], 0.001);
  // D²√t/(2γ) + γG²√t, with D = 2 and γ = D/(√2·G).
  const share = regret / (Math.SQRT2 * 2 * 2 * Math.sqrt(3));
  assertNear(await lab.element.locator("meter").evaluate((meter) => meter.value), share, 0.001);
  assert.match(await status(lab), new RegExp(`The game is over.*${Math.round(100 * share)}% of its bound`, "s"));

  await lab.press("Finish");
  const [saved, fresh] = [await lab.scenario(), await open(t)];
  await fresh.load(JSON.parse(JSON.stringify(saved)), { round: 3 });
  assertNear(await fresh.regrets(), [regret], 0.001);
  await lab.press("Undo");
  assert.deepEqual(await lab.scenario(), lab.own);
});

test("the adversary plays by keyboard, takes a move back, and replays", async (t) => {
  const lab = await start(t, "adversary");
  await lab.keys("Shift+ArrowRight", "Shift+ArrowRight", "Enter", "ArrowUp", "Enter", "Backspace");
  await lab.keys("ArrowUp", "ArrowLeft", "Enter");
  const gradients = [
    [1, 0],
    [-0.1, 0.2],
  ];
  assert.deepEqual(await gradientsOf(lab), gradients);
  assert.match(await status(lab), /Round 3 of 20/);
  await lab.element.evaluate((el) => {
    el.seen = [];
    el.addEventListener("round", () => el.seen.push(el.round));
  });
  await lab.press("Replay");
  assert.deepEqual(await lab.element.evaluate((el) => el.seen), [1, 2]);
  assertNear(await lab.regrets(), [regretOf(descend(gradients, 1), gradients)], 0.001);
  await lab.press("Quit");
  assert.deepEqual(await lab.scenario(), lab.own);
});

test("the learner clicks points before the losses show, and is scored beside gradient descent", async (t) => {
  const lab = await start(t, "learner");
  const [gradients, clicked] = [
    DISC.losses.items.map(({ g }) => g),
    [
      [-0.5, 0.2],
      [0.4, -0.4],
      [0, 1.15],
    ],
  ];
  for (const [round, point] of clicked.entries()) {
    assert.deepEqual(await gradientsOf(lab), round ? gradients.slice(0, round) : [[0, 0]]);
    assert.match(await status(lab), new RegExp(`Round ${round + 1} of 20: your move`));
    await lab.click(point);
  }
  const { points } = (await lab.scenario()).learners[1];
  assertNear(points, [...clicked.slice(0, 2), [0, 1]], 0.01);
  const regrets = [regretOf(descend(gradients, 2), gradients), regretOf(points, gradients)];
  assertNear(await lab.regrets(), regrets, 0.001);
  assert.match(await status(lab), /place 1 of 2/);
  await lab.press("Finish");
  assertNear(await lab.regrets(), regrets, 0.001);
});

test("the learner plays by keyboard", async (t) => {
  const lab = await start(t, "learner", { rounds: 2 });
  await lab.keys(...Array(8).fill("Shift+ArrowRight"), "Enter", "Enter", "Enter");
  // The cursor stops at the edge, (1, 0), and pays 2 − 1; the best point pays −√2.
  assertNear((await lab.regrets())[1], 1 + Math.SQRT2, 0.001);
  assert.match(await status(lab), /The game is over/);
});

test("a lesson opened in mid-game ends the game, and nothing is lost", async (t) => {
  const lab = await start(t, "adversary");
  await lab.keys("ArrowUp", "Enter");
  await lab.press("Lessons");
  await lab.element.locator(".gallery li button").first().click();
  await lab.press("Leave the lesson");
  assert.equal(await lab.element.locator(".game").count(), 0);
  assert.deepEqual(await gradientsOf(lab), [[0, 0.1]]);
  await lab.press("Undo");
  assert.deepEqual(await lab.scenario(), lab.own);
});

test("a reload in mid-game comes back to the person's own work", async (t) => {
  const lab = await open(t);
  await lab.type("rounds", "77");
  await lab.element.getByText("Play by hand").click();
  await lab.element.getByRole("button", { name: "Be the adversary" }).click();
  await lab.keys("ArrowUp", "Enter");
  await lab.page.reload();
  await lab.ready();
  assert.equal((await lab.scenario()).rounds, 77);
});

test("terms that make no sense are refused by name", async (t) => {
  const lab = await start(t, "adversary", { G: "big" });
  assert.match(await lab.element.getByRole("alert").innerText(), /^G: .*"big"/);
  assert.equal(await lab.element.getByRole("textbox", { name: "G" }).inputValue(), "1");
});
