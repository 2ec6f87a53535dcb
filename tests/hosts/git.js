// Installs the last commit from git. Each test compiles from scratch, so only `npm run test:hosts` runs them.
import assert from "node:assert/strict";
import { appendFileSync, copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { root } from "../../tools/shell.js";
import { useBrowser } from "../browser/support.js";
import { checkInstall, makeFolder, PRINTED, runIn } from "./consumer.js";

const open = useBrowser();
const [url, commit] = [pathToFileURL(root).href.replace(/\/$/, ""), runIn(root, "git", ["rev-parse", "HEAD"]).trim()];

test("the package builds itself from a git URL", (t) => checkInstall(t, open, `git+${url}#${commit}`));

test("the crate works as a git dependency", (t) => {
  const folder = makeFolder(t);
  runIn(folder, "cargo", ["init", "--name", "consumer", "--vcs", "none"]);
  appendFileSync(join(folder, "Cargo.toml"), `regret-lab = { git = "${url}", rev = "${commit}" }\n`);
  copyFileSync(join(root, "examples/regret.rs"), join(folder, "src/main.rs"));
  assert.equal(runIn(folder, "cargo", ["run", "--quiet"]), PRINTED);
});
