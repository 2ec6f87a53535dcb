import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { output, root, run, runPackage } from "./shell.js";
import { ensureRust, WASM } from "./toolchain.js";

/**
 * Compiles the Rust core into `build/`: `core.js`, its types, and the compressed wasm.
 * @param {boolean} isQuick skips the slow optimisations
 */
export function buildCore(isQuick) {
  ensureRust();
  run("cargo", ["fetch", "--locked", "--quiet", "--target", WASM]);
  const profile = isQuick ? "web-quick" : "web";
  // Source paths end up in the wasm, and those of dependencies would name the builder's home folder.
  const registry = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry", "src");
  const sources = existsSync(registry) ? readdirSync(registry) : [];
  const remaps = isQuick ? [] : sources.map((name) => `--remap-path-prefix=${join(registry, name)}=`);
  const config = `target.${WASM}.rustflags=${JSON.stringify(remaps)}`;
  run("cargo", ["build", "--locked", "--lib", "--target", WASM, "--profile", profile, "--config", config]);
  const metadata = JSON.parse(output("cargo", ["metadata", "--no-deps", "--format-version", "1"]));
  const compiled = join(metadata.target_directory, WASM, profile, "regret_lab.wasm");
  const folder = join(root, "build");
  /** @param {string} name */
  const file = (name) => join(folder, name);
  const stamp = [profile, ...[compiled, fileURLToPath(import.meta.url)].map((path) => statSync(path).mtimeMs)].join(
    " ",
  );
  if (existsSync(file("core.stamp")) && readFileSync(file("core.stamp"), "utf8") === stamp) return;

  mkdirSync(folder, { recursive: true });
  /** @param {string[]} args */
  const tool = (...args) =>
    run("cargo", ["run", "--locked", "--quiet", "--package", "regret-lab-bindgen", "--", ...args]);
  tool("bind", compiled, folder);
  if (!isQuick) {
    // Inlining and reordering make the wasm a little smaller, and its packed form a twentieth larger.
    const flags = [
      "-Os",
      "--skip-pass=inlining-optimizing",
      "--skip-pass=reorder-functions",
      "--reorder-functions-by-name",
    ];
    runPackage("binaryen/bin/wasm-opt", [...flags, file("core_bg.wasm"), "-o", file("core_bg.wasm")]);
  }
  tool("pack", file("core_bg.wasm"), file("core.xz"));

  // The bindings hold one instance. Inside a function they can be made again: for each element, and after a trap.
  // `document` is hidden from them because they would look for their own script's address, and there is none.
  const glue = readFileSync(file("core.js"), "utf8");
  writeFileSync(file("core.js"), `export function bindings(document) {\n${glue}\nreturn wasm_bindgen;\n}\n`);
  const types = readFileSync(file("core.d.ts"), "utf8");
  const exports = "export { wasm_bindgen as Core };\nexport function bindings(): typeof wasm_bindgen;\n";
  writeFileSync(file("core.d.ts"), `${types}\n${exports}`);
  writeFileSync(file("core.stamp"), stamp);
}
