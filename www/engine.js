import { font, lessons, wasm } from "../build/assets.js";
import { bindings } from "../build/core.js";
import { markdown } from "./markdown.js";
import { typeset } from "./typeset.js";

/** Fresh copies. @returns {import("./regret-lab.js").Lesson[]} */
export const builtInLessons = () => JSON.parse(lessons);

/** @typedef {ReturnType<typeof bindings>} Engine */

/** @type {Promise<[WebAssembly.Module, void]> | undefined} */
let loaded;

/** An asset's bytes. `Uint8Array.from` takes ten times as long. @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

async function compile() {
  const unpacked = new Response(bytesOf(wasm)).body?.pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** Chromium ignores `@font-face` in a shadow root. Where the font is refused, the reader's own take its place. */
async function addMathFont() {
  if (!globalThis.document) return;
  await new FontFace("Regret Lab Math", bytesOf(font)).load().then(
    (face) => document.fonts.add(face),
    () => {},
  );
}

/** Why the core did not start. @param {unknown} cause */
function explainStart(cause) {
  const message = messageOf(cause);
  if (!globalThis.WebAssembly) return "WebAssembly is turned off in this browser, as it is in Safari's Lockdown Mode.";
  if (/Content.Security|CSP|unsafe-eval/i.test(message))
    return "This page's Content Security Policy bars WebAssembly: its script-src needs 'wasm-unsafe-eval'.";
  if (/out of memory|allocate/i.test(message))
    return "The browser has no memory to spare. Close some tabs, and reload.";
  return `The numerical core did not load. The browser says: ${message}`;
}

/** A fresh instance of the core, with a memory of its own. All instances share one compiled module. */
export async function startEngine() {
  try {
    loaded ??= Promise.all([compile(), addMathFont()]);
    const [module] = await loaded;
    const engine = bindings();
    await engine({ module_or_path: module });
    engine.useTexts(typeset, markdown, lessons);
    return engine;
  } catch (cause) {
    throw new Error(explainStart(cause), { cause });
  }
}

/** Whether an error means that the instance which threw it can no longer be trusted. @param {unknown} error */
export const isTrap = (error) => error instanceof WebAssembly.RuntimeError;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
