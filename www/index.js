import { defineElement } from "./element.js";

export { lessons, simulate } from "./api.js";

if (globalThis.customElements && !customElements.get("regret-lab")) defineElement();
