// The lab as HTML for other pages. Every piece of a person's text passes through one of the two escapes.

/** @import { Session } from "./session.js" */

/** @param {string} text */
const escapeHtml = (text) => text.replace(/[&<']/g, (mark) => `&#${mark.charCodeAt(0)};`).replaceAll('"', "&quot;");

/** With no `<` in it, JSON can neither end its script nor open a comment. @param {string} json */
const jsonScript = (json) => `<script type="application/json">${json.replaceAll("<", "\\u003c")}</script>`;

/** The view's attribute is in single quotes, so that its JSON stays legible. @param {Record<string, string>} attributes */
const spell = (attributes) =>
  Object.entries(attributes)
    .map(([name, value]) =>
      name === "view"
        ? ` view='${escapeHtml(value).replaceAll("&quot;", '"')}'`
        : ` ${name}${value && `="${escapeHtml(value)}"`}`,
    )
    .join("");

/** @param {Session} session */
export const titleOf = (session) => session.setup.title || "Regret Lab";

/** A `<regret-lab>` on this view, with the scenario inside it unless it has a `src`. @param {Session} session @param {Record<string, string>} attributes */
export function elementMarkup({ lab }, attributes) {
  const inside = attributes.src ? "" : `\n  ${jsonScript(lab.save())}\n`;
  return `<regret-lab${spell({ ...attributes, view: JSON.stringify(lab.briefView()) })}>${inside}</regret-lab>`;
}

/** @param {Session} session @param {string} src */
export const iframeMarkup = (session, src) =>
  `<iframe${spell({ src, title: titleOf(session), width: "100%", height: "580", style: "border: 0", loading: "lazy" })}></iframe>`;

/** The app's own script, which only the app's page has. */
export const appCode = () => document.getElementById("regret-lab-code");

/** The whole app, opening on this scenario. @param {Session} session */
export const pageMarkup = (session) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>${escapeHtml(titleOf(session))}</title>
${[...document.querySelectorAll("meta[name=viewport], meta[name=color-scheme], link[rel=icon], head > style:first-of-type")].map((tag) => tag.outerHTML).join("\n")}
${elementMarkup(session, { app: "" })}
<noscript>Regret Lab needs JavaScript.</noscript>
${appCode()?.outerHTML}
</html>
`;
