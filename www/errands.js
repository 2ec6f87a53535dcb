// What the core asks of the browser.
import { example } from "./example.js";
import { startExport, stopExports } from "./exports.js";
import { chooseFile, closeDialogs, openFile, openTable, savePage, saveScenario, startOn } from "./files.js";
import { focusStage } from "./focus.js";
import { deleteDraft, listDrafts, reopenDraft } from "./persistence.js";
import { togglePresenting } from "./presenting.js";
import { copySnippet, makeLink } from "./share.js";

/** @import { Session } from "./session.js" */

/** @type {Record<string, (session: Session, argument: string) => unknown>} */
const ERRANDS = {
  open: (session) => session.noteOpened(),
  leave: (session) => session.dispatchEvent(new Event("leave")),
  dismiss: (session) => Object.assign(session, { notice: "" }),
  // A game is a piece of work of its own, and must not be autosaved over the scenario that it began from.
  "new-work": (session) => session.dispatchEvent(new Event("open")),
  "focus-stage": focusStage,
  "close-dialog": closeDialogs,
  present: togglePresenting,
  "switch-theme": (session) => Object.assign(session, { prefersDark: !session.isDark }).configure(),
  "open-file": (session) => chooseFile(session, openFile),
  "open-table": (session) => chooseFile(session, openTable),
  save: saveScenario,
  "save-page": savePage,
  "start-over": (session) => startOn(session, example.scenario, example.view),
  "list-drafts": listDrafts,
  "open-draft": reopenDraft,
  "delete-draft": deleteDraft,
  export: startExport,
  "stop-exports": stopExports,
  link: makeLink,
  copy: copySnippet,
};

/** @param {Session} session @param {string} errand a name, and perhaps a space and an argument */
export async function runErrand(session, errand) {
  const [name, ...rest] = errand.split(" ");
  try {
    await ERRANDS[name](session, rest.join(" "));
  } catch (error) {
    session.fail(error);
  }
}
