// The Export dialog's jobs: `preview`, `SVG`, `PNG`, `video` and `CSV`. The dialog is modal, so a page has only one.
import { isTrap, messageOf } from "./engine.js";
import { download } from "./files.js";
import { makeCsv, makeFigure, makeVideo } from "./makers.js";

/** @import { Session } from "./session.js" */

/** Each that is under way, with the share of it that is done, or that has failed, with why. @type {Map<string, { stop: AbortController, state: number | string }>} */
const jobs = new Map();
let preview = "";

/** @param {Session} session */
const report = (session) =>
  session.perform("export jobs", Object.fromEntries([...jobs].map(([name, { state }]) => [name, state])));

/** @param {Session} session @param {Blob} svg */
function showPreview(session, svg) {
  URL.revokeObjectURL(preview);
  preview = URL.createObjectURL(svg);
  session.perform("export preview", preview);
}

/** Makes a file from a copy of the lab, in place of any job of the same name. @param {Session} session @param {string} name */
export async function startExport(session, name) {
  jobs.get(name)?.stop.abort();
  const job = { stop: new AbortController(), state: /** @type {number | string} */ (0) };
  const [lab, choice, { signal }] = [session.lab.fork(), session.lab.exportChoice(), job.stop];
  const make = { CSV: makeCsv, video: makeVideo }[name] ?? makeFigure;
  /** Redraws only for a visible change, since the page behind is drawn too. @param {number} state */
  const onProgress = (state) => state > Number(job.state) + 0.02 && Object.assign(job, { state }) && report(session);
  jobs.set(name, job);
  report(session);
  try {
    const blob = await make(lab, { name, signal, onProgress }, choice);
    signal.throwIfAborted();
    const suffix = make === makeFigure ? `-${choice.figure}` : "";
    if (name === "preview") showPreview(session, blob);
    else download(session, `${suffix}.${blob.type.split(/[/+]/)[1]}`, blob);
    jobs.delete(name);
  } catch (error) {
    job.state = messageOf(error);
    if (isTrap(error)) return session.fail(error);
  }
  report(session);
  lab.free();
}

/** Cancels one job, or without a name all of them. @param {Session} session @param {string} name */
export function stopExports(session, name) {
  for (const other of name ? [name] : [...jobs.keys()]) {
    jobs.get(other)?.stop.abort();
    jobs.delete(other);
  }
  if (!name) URL.revokeObjectURL(preview);
  report(session);
}
