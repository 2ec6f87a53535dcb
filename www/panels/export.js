import { html, nothing } from "lit-html";
import { isTrap, messageOf } from "../engine.js";
import { exportCsv, exportFigure, exportVideo, PNG_RATIO } from "../exports.js";
import { download } from "../files.js";
import { grouped } from "../prose.js";
import { CHARTS } from "./charts.js";
import { checkbox, menu } from "./controls.js";
import { dialog } from "./overlays.js";

/** @import { Core } from "../../build/core.js" */
/** @import { Job } from "../exports.js" */
/** @import { Session } from "../session.js" */

const SHAPES = [
  ["640 480", "Page, 4 : 3"],
  ["400 300", "Column, 4 : 3"],
  ["854 480", "Slide, 16 : 9"],
  ["520 520", "Square"],
];
/** A clip's length in seconds, and how many rounds it has if not all. */
const CLIPS = [
  ["10", "The whole run in 10 s"],
  ["30", "The whole run in 30 s"],
  ["4 1", "This round, step by step"],
  ["15 5", "Five rounds from here"],
];

/** The dialog is modal, so a page has only one. */
const chosen = { figure: "stage", shape: SHAPES[0][0], clip: CLIPS[0][0], isDark: false, isLast: false };
/** What is under way or has failed, by name. @type {Map<string, { stop: AbortController, share: number, fault?: string }>} */
const jobs = new Map();
let preview = "";

const size = () => /** @type {[number, number]} */ (chosen.shape.split(" ").map(Number));

/**
 * Makes a file from a copy of the lab, in place of any job of the same name.
 * @param {Session} session
 * @param {string} name
 * @param {(lab: Core.LabHandle, job: Job) => Promise<Blob>} make
 * @param {(blob: Blob) => unknown} take
 */
async function start(session, name, make, take) {
  jobs.get(name)?.stop.abort();
  const [job, lab] = [{ stop: new AbortController(), share: 0, fault: "" }, session.lab.fork()];
  jobs.set(name, job);
  session.refresh();
  /** Redraws only for a visible change, since the page behind is drawn too. @param {number} share */
  const onProgress = (share) => share > job.share + 0.02 && Object.assign(job, { share }) && session.refresh();
  try {
    lab.configure(chosen.isDark, false, false);
    if (chosen.isLast) lab.setView({ round: session.setup.rounds });
    const blob = await make(lab, { signal: job.stop.signal, onProgress });
    if (!job.stop.signal.aborted) take(blob);
  } catch (error) {
    if (!job.stop.signal.aborted) job.fault = messageOf(error);
    if (isTrap(error)) return session.fail(error);
  }
  if (!job.fault && jobs.get(name) === job) jobs.delete(name);
  session.refresh();
  lab.free();
}

/** @param {Session} session @param {Partial<typeof chosen>} change */
function choose(session, change) {
  Object.assign(chosen, change);
  start(
    session,
    "preview",
    (lab, job) => exportFigure(lab, chosen.figure, size(), "svg", job),
    (svg) => {
      URL.revokeObjectURL(preview);
      preview = URL.createObjectURL(svg);
    },
  );
}

/** A button that makes a file, and becomes its progress meanwhile. @param {Session} session @param {string} name @param {Parameters<typeof start>[2]} make */
function maker(session, name, make, suffix = "", isBarred = false) {
  const job = jobs.get(name);
  const isBusy = job && !job.fault;
  const save = (/** @type {Blob} */ blob) => download(session, `${suffix}.${blob.type.split(/[/+]/)[1]}`, blob);
  return html`
    <button class=${isBusy ? "" : "primary"} aria-disabled=${isBarred} @click=${() => (isBusy ? job.stop.abort() : isBarred || start(session, name, make, save))}>${isBusy ? "Cancel" : `Download ${name}`}</button>
    ${isBusy ? html`<progress aria-label="Making the ${name}" .value=${job.share}></progress>` : nothing}
    ${job?.fault ? html`<p class="fault" role="alert">${job.fault}</p>` : nothing}`;
}

/** @param {Session} session */
function body(session) {
  const { figure, shape, clip, isDark, isLast } = chosen;
  const figures = [["stage", "Stage"], ...(session.now.hasDual ? [["dual", "Dual view"]] : []), ...CHARTS];
  const [drawing, [seconds, count], { round }, last] = [
    jobs.get("preview"),
    clip.split(" ").map(Number),
    session.view,
    session.setup.rounds,
  ];
  const rounds = count ? { first: round, rounds: Math.min(count, last - round + 1) } : { first: 1, rounds: last };
  /** @param {"svg" | "png"} format */
  const still = (format) =>
    maker(
      session,
      format.toUpperCase(),
      (lab, job) => exportFigure(lab, figure, size(), format, job),
      `-${figure}`,
      Boolean(drawing?.fault),
    );
  return html`
    <div class="proof-sheet" aria-busy=${Boolean(drawing && !drawing.fault)}>
      ${drawing?.fault ? html`<p class="note" role="status">${drawing.fault}</p>` : preview ? html`<img src=${preview} alt="Preview of the figure">` : nothing}
    </div>
    <div class="ways">
      <section>
        <h3>A figure at round ${grouped(isLast ? last : round)}</h3>
        <div class="row">
          ${menu("Figure", figure, figures, (figure) => choose(session, { figure }))}
          ${menu("Shape", shape, SHAPES, (shape) => choose(session, { shape }))}
        </div>
        <div class="choices">
          ${checkbox("At the last round", isLast, (isLast) => choose(session, { isLast }))}
          ${checkbox("On a dark ground", isDark, (isDark) => choose(session, { isDark }))}
        </div>
        <div class="choices">${still("svg")}${still("png")}</div>
        <p class="note">Vectors and text, or ${size()[0] * PNG_RATIO} × ${size()[1] * PNG_RATIO} pixels.</p>
      </section>
      <section>
        <h3>A video for slides</h3>
        ${menu("Clip", clip, CLIPS, (clip) => Object.assign(chosen, { clip }) && session.refresh())}
        <div class="choices">${maker(session, "video", (lab, job) => exportVideo(lab, { ...rounds, seconds }, job))}</div>
        <p class="note">The stage beside the page’s chart. Recording takes as long as the clip.</p>
      </section>
      <section>
        <h3>The run as a table</h3>
        <div class="choices">${maker(session, "CSV", exportCsv)}</div>
        <p class="note">Each learner’s point, loss, regret and bound in every round.</p>
      </section>
    </div>`;
}

/** @param {Session} session */
export function exportButton(session) {
  function open() {
    session.command("pause");
    session.toggle("export");
    choose(session, chosen.figure === "dual" && !session.now.hasDual ? { figure: "stage" } : {});
  }
  return html`<button @click=${open}>Export</button>`;
}

/** Closing the dialog cancels its jobs. @param {Session} session */
export function exportDialog(session) {
  function cancel() {
    for (const job of jobs.values()) job.stop.abort();
    jobs.clear();
    URL.revokeObjectURL(preview);
    preview = "";
  }
  return html`<div @close=${{ handleEvent: cancel, capture: true }}>${dialog(session, "export", "Export", () => body(session))}</div>`;
}
