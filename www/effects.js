// What the core asks of the browser.
import { autosaveOf } from "./autosave.js";
import { focusSoon } from "./desk.js";
import { deleteDraft, listDrafts, reopenDraft, undeleteDraft } from "./earlier-work.js";
import { example } from "./example.js";
import { startExport, stopExports } from "./exports.js";
import { chooseFile, closeDialogs, openFile, openTable, savePage, saveScenario, saveText, startOn } from "./files.js";
import { focusStage } from "./focus.js";
import { drawHandout, giveLesson } from "./giving.js";
import { chooseHandIns } from "./hand-ins.js";
import { autosave } from "./persistence.js";
import { togglePresenting } from "./presenting.js";
import { copySnippet, makeLink } from "./share.js";
import { setLessonDeleted, storeLesson } from "./shelf.js";
import { placeCaret } from "./typing.js";

/** @import { Session } from "./session.js" */

/** @type {Record<string, (session: Session, argument: string) => unknown>} */
const EFFECTS = {
  open: (session) => session.noteOpened(),
  keep: autosave,
  dismiss: (session) => Object.assign(session, { notice: "" }),
  "focus-stage": focusStage,
  "show-stage"({ root, frames }) {
    // What is about to appear under the stage must come into view with it.
    frames.showWords();
    root.querySelector(".stage")?.scrollIntoView({ block: "nearest" });
  },
  focus: focusSoon,
  "place-caret": placeCaret,
  "close-dialog": closeDialogs,
  present: togglePresenting,
  "switch-theme": (session) => Object.assign(session, { prefersDark: !session.isDark }).configure(),
  "open-file": (session) => chooseFile(session, openFile),
  "open-table": (session) => chooseFile(session, openTable),
  "open-hand-ins": chooseHandIns,
  save: saveScenario,
  "save-text": saveText,
  "save-page": savePage,
  "store-lesson": storeLesson,
  "delete-lesson": (session, key) => setLessonDeleted(session, key, true),
  "undelete-lesson": (session, key) => setLessonDeleted(session, key, false),
  "forget-steps": (session, key) => autosaveOf(session)?.forgetSteps(key),
  give: giveLesson,
  "draw-handout": drawHandout,
  print: () => print(),
  "start-over": (session) => startOn(session, example.scenario, example.view),
  "list-drafts": listDrafts,
  "open-draft": reopenDraft,
  "delete-draft": deleteDraft,
  "undelete-draft": undeleteDraft,
  export: startExport,
  "stop-exports": stopExports,
  link: makeLink,
  copy: copySnippet,
};

/** @param {Session} session @param {string} effect a name, and perhaps a space and an argument */
export async function runEffect(session, effect) {
  const [name, ...rest] = effect.split(" ");
  try {
    await EFFECTS[name](session, rest.join(" "));
  } catch (error) {
    session.fail(error);
  }
}
