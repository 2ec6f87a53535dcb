import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** npm is a batch file on Windows, which only a shell can start. @param {string} command */
const needsShell = (command) => process.platform === "win32" && command === "npm";

/**
 * Runs a command in the project's folder, and returns whether it succeeded.
 * @param {string} command
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 */
export function attempt(command, args, options = {}) {
  return spawnSync(command, args, { cwd: root, stdio: "inherit", shell: needsShell(command), ...options }).status === 0;
}

/**
 * Runs a command, and ends this process if it fails.
 * @param {string} command
 * @param {string[]} args
 */
export function run(command, args) {
  if (!attempt(command, args)) fail(`Failed: ${command} ${args.join(" ")}`);
}

/**
 * What a command prints, or nothing if it cannot run.
 * @param {string} command
 * @param {string[]} args
 */
export function output(command, args) {
  const result = spawnSync(command, args, { cwd: root, encoding: "utf8" });
  return result.status === 0 ? result.stdout.trim() : "";
}

/** @param {string} message @returns {never} */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a script of an installed npm package.
 * @param {string} script
 * @param {string[]} args
 */
export function runPackage(script, args) {
  run(process.execPath, [join(root, "node_modules", script), ...args]);
}

/** Installs the npm packages, unless they are there. */
export function ensurePackages() {
  const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  if (!Object.keys(devDependencies).every((name) => existsSync(join(root, "node_modules", name)))) {
    run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
  }
}
