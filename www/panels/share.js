import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { keyed } from "lit-html/directives/keyed.js";
import { isTrap } from "../engine.js";
import { fileName, savePage, saveScenario } from "../files.js";
import { icon } from "../icons.js";
import { appCode, elementMarkup, iframeMarkup } from "../markup.js";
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
/** In characters: Firefox opens no longer address, and mail and chat programs cut far shorter ones. */
const [LONGEST_LINK, LONG_LINK] = [1_000_000, 4000];

let embedding = { show: PANELS[1][0], theme: "light", canEdit: true, autoplay: false };
/** The snippet that was last copied, and what its button says. */
let copied = ["", ""];

/** The link's fragment, or nothing if the scenario is too large for one. @param {Session} session */
function fragment(session) {
  try {
    const link = session.lab.link();
    return link.length <= LONGEST_LINK ? link : "";
  } catch (error) {
    if (isTrap(error)) throw error;
    return "";
  }
}

/** @param {Session} session @param {string} title @param {string} hint @param {string} text */
function snippet(session, title, hint, text, rows = 3) {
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
      <textarea readonly spellcheck="false" aria-label=${title} rows=${rows} .value=${text}></textarea>
    </div>`;
}

/** @param {Session} session */
function body(session) {
  const { show, theme, canEdit, autoplay } = embedding;
  const [page, link, isLocal] = [location.href.split(/[?#]/)[0], fragment(session), !/^http/.test(location.protocol)];
  const options = { show, controls: canEdit ? "play edit" : "play", theme, ...(autoplay && { autoplay: "" }) };
  // A downloaded page has no script beside it.
  const isBeside = !isLocal && !document.querySelector("regret-lab[app] > script");
  const script = `<script src="${isBeside ? new URL("regret-lab.js", page) : "regret-lab.js"}"></script>`;
  const element = `${script}\n${elementMarkup(session, link ? options : { ...options, src: fileName(session, ".json") })}`;
  /** @param {Partial<typeof embedding>} change */
  function choose(change) {
    embedding = { ...embedding, ...change };
    session.refresh();
  }
  const warnings = [
    !link &&
      "This scenario is too large for a link. Send it as one page, or save it and put the file beside the element’s page.",
    link &&
      isLocal &&
      "This page is a file on your computer, so the link and the iframe will not work for others. Put it on a web server, or send it as one page.",
    link.length > LONG_LINK &&
      `The link has ${link.length.toLocaleString("en")} characters, and mail or chat may cut it short. One page is safer.`,
  ];
  const preview = html`<regret-lab show=${show} controls=${options.controls} theme=${theme} ?autoplay=${autoplay} .scenario=${guard([session.lab.edits()], () => session.lab.scenario())} .view=${guard([session.view.round], () => session.lab.briefView())}></regret-lab>`;
  return html`
    <div class="ways">
      ${warnings.map((text) => (text ? html`<p class="warning">${text}</p>` : nothing))}
      ${link ? snippet(session, "Link", "opens the app on this round and view", `${page}#${link}`, 2) : nothing}
      ${link ? snippet(session, "Iframe", "for a learning platform", iframeMarkup(session, `${page}?${new URLSearchParams(options)}#${link}`)) : nothing}
      ${snippet(session, "Element", isBeside ? "for notes and slides" : "needs regret-lab.js beside the page", element, 5)}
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
    guard([embedding, copied, session.lab.edits(), session.view.round], () => body(session)),
  );
