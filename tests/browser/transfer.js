// What the tests of sharing, tables and exports have in common.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
export const PINNED = JSON.parse(fixture("version-1.json"));

export const HOSTILE = {
  ...PINNED,
  title: `</script><!--<script></title> <img src=x onerror="window.harmed=1"> $x$ &amp; 'ü'`,
  learners: ["=1+1", "</script>", "<img src=x onerror=harmed=1>", "$x$"].map((label) => ({ type: "ogd", label })),
};

export async function fileMenu(lab, action) {
  await lab.element.locator("summary", { hasText: "File" }).click();
  await lab.press(action);
}

/** Gives a file to the picker that `action` opens. */
export async function upload(lab, action, name, text) {
  const [picker] = await Promise.all([lab.page.waitForEvent("filechooser"), action()]);
  await picker.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });
}

export async function openTable(lab, name, text) {
  await fileMenu(lab, "Bring data…");
  await upload(lab, () => lab.press("Open a table…"), name, text);
}

export async function drop(lab, name, text) {
  const make = ([name, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], name));
    return transfer;
  };
  const [stage, dataTransfer] = [
    lab.element.locator("canvas").first(),
    await lab.page.evaluateHandle(make, [name, text]),
  ];
  await stage.dispatchEvent("dragover", { dataTransfer });
  await lab.element.getByText("Drop a scenario, a table, a lesson or hand-ins").waitFor();
  await stage.dispatchEvent("drop", { dataTransfer });
}

/** The file that `action` downloads, kept until the test ends. */
export async function downloaded(t, lab, action) {
  const [download] = await Promise.all([lab.page.waitForEvent("download", { timeout: 120_000 }), action()]);
  const [folder, name] = [mkdtempSync(join(tmpdir(), "regret-lab-")), download.suggestedFilename()];
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, name);
  await download.saveAs(path);
  return { name, path, bytes: readFileSync(path), text: readFileSync(path, "utf8") };
}

export const showsTitle = (lab, title) => lab.element.locator(".subtitle").getByText(title, { exact: true }).waitFor();
