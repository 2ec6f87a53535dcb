import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { until } from "lit-html/directives/until.js";
import { appCode, savePage, saveScenario } from "../files.js";
import { icon } from "../icons.js";
import { checkbox, inputOf, menu } from "./controls.js";
import { dialog } from "./overlays.js";

/** @import { Session } from "../session.js" */

const PANELS = [
  ["stage regret details", "Stage, chart and details"],
  ["stage regret", "Stage and chart"],
  ["stage", "Stage alone"],
  ["regret", "Chart alone"],
  ["editor stage regret details", "Everything, with the set-up"],
];
const THEMES = [
  ["light", "Light"],
  ["dark", "Dark"],
  ["auto", "The reader’s theme"],
];

let embedding = { show: PANELS[1][0], theme: "light", canEdit: true, autoplay: false };
/** The snippet that was last copied, and what its button says. */
let copied = ["", ""];

/** @param {Session} session @param {string[]} snippet */
function snippet(session, [title, hint, text]) {
  /** @param {Event} event */
  async function copy(event) {
    inputOf(event).closest(".snippet")?.querySelector("textarea")?.select();
    // A sandbox has no clipboard, but the text is selected for the keys.
    const done = await navigator.clipboard?.writeText(text).then(
      () => "Copied",
      () => {},
    );
    copied = [text, done ?? "Press Ctrl+C"];
    session.refresh();
  }
  return html`
    <div class="snippet">
      <div class="row">
        <h3>${title}</h3><span class="note">${hint}</span>
        <button class="row" aria-live="polite" @click=${copy}>${icon("copy")}${copied[0] === text ? copied[1] : "Copy"}<span class="unseen">: ${title}</span></button>
      </div>
      <textarea readonly spellcheck="false" aria-label=${title} rows=${title === "Element" ? 5 : 3} .value=${text}></textarea>
    </div>`;
}

/** @param {string} text */
async function compress(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** @param {Session} session */
async function body(session) {
  const text = session.lab.linkText();
  const zlib = text ? await compress(text) : undefined;
  const { show, theme, canEdit, autoplay } = embedding;
  const [page, controls] = [location.href.split(/[?#]/)[0], canEdit ? "play edit" : "play"];
  const settings = new URLSearchParams({ show, controls, theme, ...(autoplay && { autoplay: "" }) });
  // A downloaded page has no script beside it.
  const hasScript = page.startsWith("http") && !document.querySelector("regret-lab[app] > script");
  const script = hasScript ? new URL("regret-lab.js", page).href : undefined;
  const { warnings, snippets } = session.lab.sharePanel(page, script, String(settings), zlib);
  /** @param {Partial<typeof embedding>} change */
  function choose(change) {
    embedding = { ...embedding, ...change };
    session.refresh();
  }
  const preview = html`<regret-lab show=${show} controls=${controls} theme=${theme} ?autoplay=${autoplay} .scenario=${guard([session.lab.edits()], () => session.lab.scenario())} .view=${guard([session.view.round], () => session.lab.briefView())}></regret-lab>`;
  return html`
    <div class="ways">
      ${warnings.map((text) => html`<p class="warning">${text}</p>`)}
      ${snippets.map((parts) => snippet(session, parts))}
      <div class="row">
        ${appCode() ? html`<button @click=${() => savePage(session)}>Download as one page</button>` : nothing}
        <button @click=${() => saveScenario(session)}>Save the scenario</button>
      </div>
    </div>
    <div class="ways">
      <h3>How the iframe and the element will look</h3>
      <div class="choices">
        ${menu("Panels", show, PANELS, (show) => choose({ show, canEdit: canEdit || show.includes("editor") }))}
        ${menu("Theme", theme, THEMES, (theme) => choose({ theme }))}
        ${checkbox("Editable", canEdit, (canEdit) => choose({ canEdit }))}
        ${checkbox("Autoplay", autoplay, (autoplay) => choose({ autoplay }))}
      </div>
      <div class="preview" role="group" aria-label="Preview" @keydown=${(/** @type {Event} */ event) => event.stopPropagation()}>${keyed(autoplay, preview)}</div>
    </div>`;
}

/** @param {Session} session */
export function shareButton(session) {
  function open() {
    session.command("pause");
    copied = ["", ""];
    session.toggle("share");
  }
  return session.options.isApp ? html`<button @click=${open}>Share</button>` : nothing;
}

/** @param {Session} session */
export const shareDialog = (session) =>
  dialog(session, "share", "Share", () =>
    guard([embedding, copied, session.lab.edits(), session.view.round], () =>
      until(body(session).catch((error) => session.fail(error))),
    ),
  );
