import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, fail, root } from "./shell.js";

/**
 * The first of these programs that is installed: by name on PATH, or by full path.
 * @param {(string | undefined)[]} candidates
 */
export function findProgram(candidates) {
  const folders = ["", ...(process.env.PATH ?? "").split(delimiter)];
  return candidates.flatMap((name) => (name ? folders.map((folder) => join(folder, name)) : [])).find(existsSync);
}

/** Installs Debian packages, where that needs no password. @param {string[]} packages */
export function installWithApt(packages) {
  const canInstall = process.getuid?.() === 0 && findProgram(["apt-get"]);
  return (
    canInstall && attempt("apt-get", ["update", "-qq"]) && attempt("apt-get", ["install", "-y", "-qq", ...packages])
  );
}

/** The path of a Chromium, installed first if there is none. `CHROMIUM` names one of your choice. */
export async function ensureChromium() {
  const { chromium } = await import("playwright-core");
  const find = () =>
    findProgram([
      process.env.CHROMIUM,
      "chromium",
      "chromium-browser",
      "google-chrome",
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      chromium.executablePath(),
    ]);
  if (!find()) installWithApt(["chromium", "fonts-stix"]);
  if (!find()) attempt(process.execPath, [join(root, "node_modules/playwright-core/cli.js"), "install", "chromium"]);
  return find() ?? fail("The browser tests need Chromium. Install it, or set CHROMIUM to its path.");
}

/** The path of a Firefox, installed first if that is possible. `FIREFOX` names one of your choice. */
export function findFirefox() {
  const find = () =>
    findProgram([process.env.FIREFOX, "firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox"]);
  if (!find()) installWithApt(["firefox-esr"]);
  return find();
}
