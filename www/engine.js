import { XzReadableStream } from "xz-decompress";
import { wasm } from "../build/assets.js";
import { bindings } from "../build/core.js";

/** @typedef {ReturnType<typeof bindings>} Engine */

/** MathML, by its TeX source. @type {Record<string, string>} */
let formulas;
/** Like the formulas, they are packed with the core, and empty until an engine has started. @type {import("./regret-lab.js").Lesson[]} */
export let lessons = [];

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Writes the packed core. A Blob's stream would go by way of another process. @param {ReadableStreamDefaultController} stream */
function writePacked(stream) {
  const text = atob(wasm);
  const packed = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) packed[i] = text.charCodeAt(i);
  stream.enqueue(packed);
  stream.close();
}

async function compile() {
  try {
    const unpacked = new XzReadableStream(new ReadableStream({ start: writePacked }));
    const module = await WebAssembly.compile(await new Response(unpacked).arrayBuffer());
    const [texts] = WebAssembly.Module.customSections(module, "texts");
    ({ formulas, lessons } = JSON.parse(new TextDecoder().decode(texts)));
    return module;
  } catch (cause) {
    const advice = "If the page has a Content Security Policy, its script-src needs 'wasm-unsafe-eval'.";
    throw new Error(`WebAssembly cannot run here. ${advice}`, { cause });
  }
}

/** A fresh instance of the core, with a memory of its own. All instances share one compiled module. */
export async function startEngine() {
  compiled ??= compile();
  const engine = bindings();
  await engine({ module_or_path: await compiled });
  engine.useTexts(formulas, lessons);
  return engine;
}

/** Whether an error means that the instance which threw it can no longer be trusted. @param {unknown} error */
export const isTrap = (error) => error instanceof WebAssembly.RuntimeError;

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
