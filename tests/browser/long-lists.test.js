// Lists of losses too long to be read, or written for autosave, in one go.
import assert from "node:assert/strict";
import test from "node:test";
import { BOX, long, useBrowser } from "./support.js";
import { fileMenu, openTable } from "./transfer.js";

const open = useBrowser();
const gradients = (count) => Array.from({ length: count }, (_, i) => [Math.sin(i + 1), Math.cos(3 * i)]);
const asItems = (rows) => rows.map((g) => ({ type: "linear", g }));
const listed = async (lab) => (await lab.scenario()).losses.items;
const drafts = (lab) =>
  lab.page.evaluate(() =>
    Object.keys(localStorage).flatMap((key) => (key.includes(":draft:") ? JSON.parse(localStorage[key]).scenario : [])),
  );

async function bring(lab, rows) {
  await openTable(lab, "long.csv", `g1,g2\n${rows.join("\n")}`);
  await lab.press(`Use ${rows.length.toLocaleString("en")} rows as losses`);
}

test("a long table that is pasted under a typed header is read whole, and autosaved", async (t) => {
  const [lab, rows] = [await open(t, { permissions: ["clipboard-read", "clipboard-write"] }), gradients(20_001)];
  await fileMenu(lab, "Bring data…");
  await lab.page.keyboard.insertText("g1,g2\n");
  await lab.page.evaluate((text) => navigator.clipboard.writeText(text), rows.join("\r\n"));
  await lab.keys("ControlOrMeta+v");
  await lab.element.getByRole("columnheader", { name: "g2" }).first().waitFor();
  await lab.keys("Enter", "1");
  await lab.press("Use 20,001 rows as losses");
  await lab.page.waitForFunction(() => JSON.stringify(localStorage).length > 1e6);
  assert.deepEqual((await drafts(lab))[0].losses.items, asItems(rows));
});

test("autosave follows a long list through edits and Undo, whatever its title", long, async (t) => {
  const lab = await open(t);
  const title = '"losses":{"type":"list","items":[ $& $1';
  const losses = { type: "list", items: asItems(gradients(8000)) };
  await lab.load({ version: 1, title, domain: BOX, rounds: 10, losses, learners: [{ type: "ogd" }] });
  const edits = [
    () => lab.type("rounds", "11"),
    () =>
      lab.element
        .locator('[data-is="chip"]')
        .first()
        .click()
        .then(() => lab.keys("Delete")),
    () => lab.press("Undo"),
  ];
  const lengths = [];
  for (const edit of edits) {
    await edit();
    assert.deepEqual(await drafts(lab), [await lab.scenario()]);
    lengths.push((await listed(lab)).length);
  }
  assert.deepEqual(lengths, [8000, 7999, 8000]);
});

test("a reload just as a long table is taken comes back to it", long, async (t) => {
  const [lab, rows] = [await open(t), gradients(60_000)];
  await openTable(lab, "long.csv", `g1,g2\n${rows.join("\n")}`);
  const reloaded = lab.page.waitForEvent("load");
  await lab.element.getByRole("button", { name: "Use 60,000 rows as losses" }).evaluate((button) => {
    button.click();
    location.reload();
  });
  await reloaded;
  await lab.ready();
  assert.deepEqual(await listed(lab), asItems(rows));
});

test("a list that no storage has room for is said to be unsaved, and the work before it stays", long, async (t) => {
  const lab = await open(t);
  await lab.type("rounds", "77");
  const before = await drafts(lab);
  await bring(lab, gradients(100_000));
  await lab.element.getByText("cannot autosave").waitFor();
  assert.deepEqual([before[0].rounds, await drafts(lab)], [77, before]);
  await bring(lab, gradients(5000));
  await lab.element.getByText("cannot autosave").waitFor({ state: "detached" });
  await bring(lab, gradients(100_001));
  await lab.element.getByText("cannot autosave").waitFor();
});

test("a long table gives way to a short one that is pasted, or typed after Clear", long, async (t) => {
  const lab = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  async function paste(rows) {
    await lab.page.evaluate((text) => navigator.clipboard.writeText(text), rows.join("\n"));
    await lab.keys("ControlOrMeta+a", "ControlOrMeta+v");
    await lab.element.getByText(`Use ${rows.length.toLocaleString("en")} rows`).waitFor();
  }
  await fileMenu(lab, "Bring data…");
  for (const count of [9000, 3, 9001]) await paste(gradients(count));
  await lab.element.getByRole("dialog").getByRole("button", { name: "Clear" }).click().then(lab.settled);
  await lab.element.getByRole("textbox", { name: "The table" }).pressSequentially("1,2\n3,4");
  await lab.press("Use 2 rows as losses");
  assert.deepEqual(
    (await listed(lab)).flatMap((item) => item.g),
    [1, 2, 3, 4],
  );
});

test("a wide table's menus list all its columns by the time that a pointer or a key opens them", async (t) => {
  const lab = await open(t);
  const row = (cell) => Array.from({ length: 600 }, (_, column) => cell(column)).join();
  await openTable(lab, "wide.csv", [row((i) => `T${i}`), row((i) => i), row((i) => -i - 1)].join("\n"));
  const [first, second] = [0, 1].map((index) => lab.element.locator("[data-is=long-menu] select").nth(index));
  await first.waitFor();
  assert.deepEqual(await first.locator("option").allTextContents(), ["T0"]);

  await first.evaluate((menu) => menu.addEventListener("mousedown", () => (globalThis.listed = menu.length)));
  await first.click();
  assert.equal(await lab.page.evaluate(() => globalThis.listed), 601);
  await lab.keys("End", "Enter");
  await lab.element.locator(".first-rounds").getByText("T599").waitFor();
  await lab.keys("Tab", "ArrowDown");
  await lab.element.locator(".first-rounds").getByText("T2").waitFor();
  assert.deepEqual([await first.inputValue(), await second.inputValue()], ["599", "2"]);

  await lab.press("Use 2 rows as losses");
  assert.deepEqual(
    await listed(lab),
    asItems([
      [599, 2],
      [-600, -3],
    ]),
  );
});
