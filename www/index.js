import { defineElement } from "./element.js";

export { lessons, readCsv, simulate, toSvg } from "./api.js";

if (globalThis.customElements && !customElements.get("regret-lab")) defineElement();
