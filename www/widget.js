import { SETTINGS } from "./options.js";

/** @import { Widget } from "./regret-lab.js" */

const ATTRIBUTES = SETTINGS.filter((name) => name !== "round");

/** The element as an anywidget. `scenario` and `round` go both ways; other traits become attributes. @type {Widget} */
export const widget = {
  render({ model, el }) {
    const element = document.createElement("regret-lab");
    // JupyterLab leaves the keys of such an element alone.
    element.dataset.lmSuppressShortcuts = "true";
    /** What the two sides last agreed on, as JSON, so that no change is echoed. @type {Record<string, string>} */
    const agreed = {};
    /** @param {string} name @param {unknown} value */
    function isNews(name, value) {
      const before = agreed[name];
      agreed[name] = JSON.stringify(value);
      return agreed[name] !== before;
    }

    function pull() {
      for (const name of [...ATTRIBUTES, "scenario", "round"]) {
        const value = model.get(name) ?? null;
        if (!isNews(name, value)) continue;
        if (value === null) element.removeAttribute(name);
        else if (ATTRIBUTES.includes(name))
          element.setAttribute(name, typeof value === "string" ? value : agreed[name]);
        else Reflect.set(element, name, value);
      }
    }
    /** @param {"scenario" | "round"} name */
    function push(name) {
      if (!isNews(name, element[name])) return;
      model.set(name, element[name]);
      model.save_changes();
    }

    pull();
    model.on("change", pull);
    element.addEventListener("change", () => push("scenario"));
    element.addEventListener("round", () => push("round"));
    el.append(element);
    return () => {
      model.off("change", pull);
      element.remove();
    };
  },
};
