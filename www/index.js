// The page gzips smaller when the packed wasm does not cut the rest of the code in two.
import "../build/assets.js";
import { defineElement } from "./element.js";

export { lessons, readCsv, simulate, toSvg } from "./api.js";
export { widget as default } from "./widget.js";

if (globalThis.customElements && !customElements.get("regret-lab")) defineElement();
