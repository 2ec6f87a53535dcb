import assert from "node:assert/strict";
import { test } from "node:test";
import { readCsv, simulate } from "../../dist/regret-lab.mjs";
import { assertNear, long, useBrowser } from "./support.js";
import { downloaded, drop, fileMenu, HOSTILE, openTable, PINNED, showsTitle, upload } from "./transfer.js";

const open = useBrowser();
const CLEAN = "a1,a2,b\n1.5,-2,0.25\n-0.5,3,1\n2,0.125,-4\n";
const ITEMS = [
  { type: "square", a: [1.5, -2], b: 0.25 },
  { type: "square", a: [-0.5, 3], b: 1 },
  { type: "square", a: [2, 0.125], b: -4 },
];
const MESSY = {
  spreadsheet:
    "\ufeffMessungen\r\n\r\nDatum;A1;A2;B\r\n01.02.2024;1,5;−2;0,25\r\n\r\n02.02.2024;−0,5;3;1\r\n03.02.2024;2;0,125;−4\r\n",
  pandas: ",a1,a2,b\n0,1.5,-2,0.25\n1,-0.5,3,1\n2,2,0.125,-4\n",
  r: '"a1" "a2" "b"\n"1" 1.5 -2 0.25\n"2" -0.5 3 1\n"3" 2 0.125 -4\n',
  bare: "1.5\t-2\t0.25\n-0.5\t3\t1\n2\t0.125\t-4",
};

const pick = (lab, name, label) =>
  lab.element.getByRole("combobox", { name, exact: true }).selectOption({ label }).then(lab.settled);
const fault = (lab) => lab.element.getByRole("dialog").getByRole("alert").innerText();
const acceptButton = (lab) => lab.element.getByRole("button", { name: /as losses$/ });
const items = async (lab) => (await lab.scenario()).losses.items;
const asked = (lab) => lab.element.locator(".asked select").evaluateAll((menus) => menus.map((menu) => menu.ariaLabel));

async function paste(lab, text, kind) {
  await fileMenu(lab, "Bring data…");
  await lab.page.keyboard.insertText(text);
  await pick(lab, "The rows are", kind);
}

async function accept(lab) {
  await acceptButton(lab).click();
  await lab.settled();
  return items(lab);
}

test("in the page, a table's numbers are read to the last bit, and near misses are refused", async () => {
  const read = async (cell) => (await readCsv(`u,v\n1,2\n3,${cell}`, { loss: "linear" })).items[1].g[1];
  const good = { ".5": 0.5, "5.": 5, "+5": 5, "007": 7, "−1.5E-2": -0.015, 0.30000000000000004: 0.1 + 0.2 };
  for (const [cell, number] of Object.entries(good)) assert.equal(await read(cell), number);
  for (const cell of ["1e", "e5", "1-2", "--1", "0x10", "0b1", "Infinity", "1.2.3", "+"])
    await assert.rejects(read(cell), /row 3, column 2 \(v\)/, cell);
});

test("labels in any alphabet are the same label in capitals", async () => {
  const { items } = await readCsv("u,v,kind\n1,2,ΓΆΤΟΣ\n3,4,Élan\n5,6,γάτος\n7,8,éLAN", { loss: "hinge" });
  const labels = items.map(({ b }) => b * items[0].b);
  assert.deepEqual(labels, [1, -1, 1, -1]);
});

test("readCsv reads messy tables like the clean one, and names the place of a fault", async () => {
  for (const text of [CLEAN, ...Object.values(MESSY)])
    assert.deepEqual(await readCsv(text, { loss: "square" }), { type: "list", items: ITEMS });
  await assert.rejects(readCsv(CLEAN.replace("3", "n/a"), { loss: "square" }), /row 3, column 2 \(a2\)/);
  await assert.rejects(readCsv(CLEAN, { loss: "cubic" }), /loss: /);
  await assert.rejects(readCsv(CLEAN), /options: /);
  await assert.rejects(readCsv(Buffer.from(CLEAN), { loss: "square" }), /text: /);
});

test("readCsv writes every kind of loss as a scenario does", async () => {
  const table = "u,v,w\n2,4,1\n-0,3,-1";
  const ridges = (type) => [
    { type, a: [2, 4], b: 1 },
    { type, a: [0, 3], b: -1 },
  ];
  const points = (type, key, ...all) => all.map((point) => ({ type, [key]: point }));
  const read = async (text, options) => (await readCsv(text, options)).items;
  for (const loss of ["square", "absolute", "hinge", "logistic"])
    assert.deepEqual(await read(table, { loss }), ridges(loss));
  const columns = ["u", "v"];
  assert.deepEqual(await read(table, { loss: "linear", columns }), points("linear", "g", [2, 4], [0, 3]));
  assert.deepEqual(await read(table, { loss: "quadratic", columns }), points("quadratic", "center", [2, 4], [0, 3]));
  assert.deepEqual(await read(table, { loss: "experts" }), points("linear", "g", [1, 3], [1, 4]));
  assert.deepEqual(
    await read("u,v,w\n2,4,8\n3,2,10", { loss: "portfolio", values: "prices" }),
    points("portfolio", "relatives", [1.5, 0.5, 1.25]),
  );
});

test("a table changes nothing until it is accepted, and then can be undone", long, async (t) => {
  const lab = await open(t);
  const before = await lab.scenario();
  await paste(lab, CLEAN, "Regression rows, square loss");
  await lab.page.keyboard.press("Escape");
  assert.deepEqual(await lab.scenario(), before);
  const results = [];
  for (const text of [CLEAN, MESSY.spreadsheet]) {
    await paste(lab, text, "Regression rows, square loss");
    assert.deepEqual(await accept(lab), ITEMS);
    results.push(await lab.scenario());
    await lab.press("Undo");
    assert.deepEqual(await lab.scenario(), before);
  }
  assert.deepEqual(results[0], results[1]);
  assert.deepEqual([results[0].rounds, results[0].learners], [3, before.learners]);
  assert.notDeepEqual(results[0].domain, before.domain);
});

test("a table comes from a drop, from Open and from the dialog's own button", long, async (t) => {
  const lab = await open(t);
  const ways = [
    (name) => drop(lab, name, MESSY.pandas),
    (name) => upload(lab, () => fileMenu(lab, "Open…"), name, MESSY.r),
    (name) => openTable(lab, name, MESSY.spreadsheet),
  ];
  for (const [index, bring] of ways.entries()) {
    await bring(`rows ${index}.csv`);
    await lab.element.getByText(`rows ${index}.csv`).waitFor();
    await pick(lab, "The rows are", "Regression rows, square loss");
    assert.deepEqual(await accept(lab), ITEMS);
    await lab.press("Undo");
  }
});

test("columns, labels, standardising and the domain are the person's to choose", long, async (t) => {
  const lab = await open(t);
  const { domain } = await lab.scenario();
  const name = "<img src=x onerror=harmed=1> $x$";
  await paste(
    lab,
    `${name},height,weight,kind\n7,10,7,cat\n3,30,9,dog\n1,20,3,dog\n9,40,1,cat\n`,
    "Labelled points, hinge loss",
  );
  const used = () => lab.element.locator("th.used").allTextContents();
  assert.deepEqual(await used(), [`a₁${name}`, "a₂height", "labelkind"]);
  await pick(lab, "a₁", "height");
  assert.deepEqual(await used(), [`a₂${name}`, "a₁height", "labelkind"]);
  await pick(lab, "Positive", "cat");
  await pick(lab, "a₁", "none");
  assert.match(await fault(lab), /needs a column/);
  await pick(lab, "a₁", "weight");
  await lab.element.getByLabel("Standardise features").check();
  await lab.element.getByLabel("Fit the domain").uncheck();
  // Both columns have mean 5 and variance 10.
  const expected = [
    [2, 2, 1],
    [4, -2, -1],
    [-2, -4, -1],
    [-4, 4, 1],
  ];
  assertNear(
    (await accept(lab)).map(({ a, b }) => [...a.map((z) => z * Math.sqrt(10)), b]),
    expected,
    1e-12,
  );
  assert.deepEqual((await lab.scenario()).domain, domain);
  assert.equal(await lab.page.evaluate(() => window.harmed), undefined);
});

test("a fault shows its row and column, and marks the menu that settles it", long, async (t) => {
  const lab = await open(t);
  await paste(lab, "g1,g2\n1,2\n3,n/a\n", "Gradients");
  assert.match(await fault(lab), /row 3, column 2 \(g2\).*n\/a/);
  assert.deepEqual([await acceptButton(lab).isDisabled(), await asked(lab)], [true, []]);
  assert.doesNotMatch(await fault(lab), /option/);

  await lab.element.getByRole("textbox", { name: "The table" }).fill("u;v\n1.234;5\n2.500;6\n");
  await pick(lab, "The rows are", "Targets");
  assert.deepEqual(await asked(lab), ["Decimal"]);
  await pick(lab, "Decimal", "comma: 1,5");
  assert.deepEqual(
    (await accept(lab)).map(({ center }) => center),
    [
      [1234, 5],
      [2500, 6],
    ],
  );

  await paste(lab, "gold,oil,tin\n1,1,1\n1.01,1.03,1.02\n1.02,1.04,1.03\n", "Assets: prices or relatives");
  assert.deepEqual(await asked(lab), ["Values"]);
  await pick(lab, "Values", "prices");
  await lab.element.getByLabel("Fit the domain").uncheck();
  await lab.settled();
  assert.match(await fault(lab), /finite on the domain.*fit the domain/);
  await lab.element.getByLabel("Fit the domain").check();
  assertNear((await accept(lab))[0].relatives, [1.01, 1.03, 1.02], 1e-12);
  assert.equal((await lab.scenario()).rounds, 2);
});

test("readCsv counts the rows that it skips, and its list still goes into a scenario", async () => {
  const losses = await readCsv("u,v\n1,2\nNA,3\n4,null\n5,6", { loss: "linear", skipMissing: true });
  assert.deepEqual([losses.skipped, losses.items.length], [2, 2]);
  assert.match(losses.notes.join(" "), /2 rows are skipped/);
  const run = await simulate({ version: 1, domain: { type: "plane" }, rounds: 2, losses, learners: [{ type: "ogd" }] });
  assert.deepEqual(run.at(2).learners[0].gradient, [5, 6]);
});

test(
  "the dialog shows the first rounds as they will be played, and keeps its table through Escape",
  long,
  async (t) => {
    const lab = await open(t);
    const text =
      "Date,Open,Close,Volume\n2024-01-05,1,100,9\n2024-01-04,2,125,8\n2024-01-03,null,null,null\n2024-01-02,3,100,7";
    const rounds = () =>
      lab.element
        .getByRole("group", { name: "The first rounds" })
        .locator("tbody tr")
        .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join(" | ")));
    await paste(lab, text, "Assets: prices or relatives");
    assert.deepEqual(await rounds(), []);
    await lab.element.getByLabel("Skip rows with missing values").check();
    await lab.element.getByText("1 row is skipped").waitFor();
    assert.deepEqual(await rounds(), ["1 | 2024-01-04 | × 1.25 | × 1", "2 | 2024-01-05 | × 0.8 | × 1"]);
    await lab.press("Reverse the order");
    const asWritten = ["1 | 2024-01-04 | × 1.25 | × 1", "2 | 2024-01-02 | × 0.8 | × 1"];
    assert.deepEqual(await rounds(), asWritten);

    await lab.page.keyboard.press("Escape");
    await fileMenu(lab, "Bring data…");
    assert.equal(await lab.element.getByRole("textbox", { name: "The table" }).inputValue(), text);
    assert.deepEqual(await rounds(), asWritten);
    assert.deepEqual((await accept(lab))[0].relatives, [1.25, 1, 1]);
    await fileMenu(lab, "Bring data…");
    assert.equal(await lab.element.getByRole("textbox", { name: "The table" }).inputValue(), "");
  },
);

test("a page that the app exported opens on its scenario", long, async (t) => {
  const lab = await open(t);
  const json = JSON.stringify(HOSTILE).replaceAll("<", "\\u003c");
  const firstVersion = `<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n<title>Lab</title>
<regret-lab app view='{"round":3}'>\n  <script type="application/json">${json}</script>\n</regret-lab>
<script id="regret-lab-code">window.harmed = 1</script>`;
  await upload(lab, () => fileMenu(lab, "Open…"), "week 4.html", firstVersion);
  await showsTitle(lab, HOSTILE.title);
  const scenario = await lab.scenario();
  assert.deepEqual([scenario.learners, await lab.element.evaluate(({ round }) => round)], [HOSTILE.learners, 3]);

  const page = await downloaded(t, lab, () => fileMenu(lab, /^Download as one page/));
  await drop(lab, "other.json", JSON.stringify({ ...PINNED, title: "Another" }));
  await showsTitle(lab, "Another");
  await drop(lab, "renamed", page.text);
  await showsTitle(lab, HOSTILE.title);
  assert.deepEqual(await lab.scenario(), scenario);

  await drop(lab, "news.html", "<p>Nothing here</p>");
  await lab.element.getByText("news.html was not opened: it is a web page with no scenario in it").waitFor();
  assert.equal(await lab.page.evaluate(() => window.harmed), undefined);
});
