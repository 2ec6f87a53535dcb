import { html, nothing } from "lit-html";
import { classMap } from "lit-html/directives/class-map.js";
import { guard } from "lit-html/directives/guard.js";
import { iconButton } from "../icons.js";
import { sidePanels } from "../lesson.js";
import { isPresenting } from "../presenting.js";
import { banner } from "./banner.js";
import { regretPanel } from "./charts.js";
import { details } from "./details.js";
import { editor } from "./editor.js";
import { exportDialog } from "./export.js";
import { fileOverlays, onDrag } from "./file-menu.js";
import { header } from "./header.js";
import { keysDialog, presentButton } from "./help.js";
import { shareDialog } from "./share.js";
import { stage } from "./stage.js";
import { tableDialog } from "./table.js";
import { timeline } from "./timeline.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
function notice(session) {
  const dismiss = () => {
    session.notice = "";
    session.refresh();
  };
  return session.notice
    ? html`<div class="notice" role="alert"><p>${session.notice}</p>${iconButton("close", "Dismiss", dismiss)}</div>`
    : nothing;
}

/** @param {Session} session */
function side(session) {
  const [shown, { chart, second, tab }] = [sidePanels(session), session.view];
  const unfold = html`<button class="unfold" @click=${() => session.toggle("both")}>${shown.regret ? "Show the update, the proof and tuning" : "Show the chart"}</button>`;
  const panels = () =>
    html`${shown.regret ? regretPanel(session) : nothing}${shown.details ? details(session) : nothing}${shown.isFolded ? unfold : nothing}`;
  return html`<div class="side tab-${second ? "chart" : tab} chart-${chart}">${session.frames.shown.side ? panels() : nothing}</div>`;
}

/** Everything in the element. @param {Session} session */
export function page(session) {
  const { show, controls, isDark, isApp } = session.options;
  /** @param {boolean} isShown @param {(session: Session) => unknown} panel */
  const part = (isShown, panel) => (isShown ? panel(session) : nothing);
  // A teaching figure has nothing to do with the other panels, and only the table has rounds.
  const figure = show.has("stage") && session.view.figure;
  const hasSide = !figure && (show.has("regret") || show.has("details"));
  const [presenting, { game }] = [isPresenting(session), session.now];
  const classes = {
    presenting,
    dark: isDark,
    app: isApp,
    stale: session.now.progress !== null,
    "editor-open": session.opened.has("editor"),
  };
  const drag = (/** @type {DragEvent} */ event) => onDrag(session, event);
  return html`
    <div class="lab ${classMap(classes)}" tabindex="-1" .style=${`--zoom: ${session.zoom}`} @dragover=${drag} @dragleave=${drag} @drop=${drag}>
      ${show.has("header") ? header(session) : part(presenting, presentButton)}
      ${notice(session)}
      ${part(!game && (show.has("lesson") || show.has("header")), () => guard([session.setup], () => banner(session)))}
      <div class="panels" role=${isApp ? "main" : nothing}>
        ${part(!figure && !game && show.has("editor") && controls.has("edit"), () => guard([session.frames.shown.editor], () => editor(session)))}
        ${part(show.has("stage"), stage)}
        ${part(hasSide, side)}
        ${part(controls.has("play") && (!figure || figure === "sparse-table") && (!game || game.isOver), timeline)}
      </div>
      ${fileOverlays(session)}${tableDialog(session)}${exportDialog(session)}${shareDialog(session)}${keysDialog(session)}
    </div>`;
}
