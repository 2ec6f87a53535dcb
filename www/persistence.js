// What the app opens on, and autosave. Each thing that is opened and then edited is a draft of its own in storage,
// so nothing that is opened later can overwrite it.
import { messageOf } from "./engine.js";

/** @import { Scenario, View } from "./regret-lab.js" */
/** @import { Session } from "./session.js" */

/**
 * @typedef {object} Draft
 * @property {string} key
 * @property {number} time
 * @property {Scenario} scenario
 * @property {Partial<View>} view
 * @property {Session["lesson"]} lesson
 * @property {boolean} isFramed whether it was made in an iframe, as a figure in someone's notes
 */

const PREFIX = "regret-lab:draft:";

/** The draft that edits go to, and its text in storage as this page last knew it. @type {{ key: string, text: string | null } | undefined} */
let current;
let hasWarned = false;
/** The drafts as they were when their list was opened. @type {Draft[]} */
let listed = [];

/** The autosaved work, newest first. Storage that is barred or damaged holds none. @returns {Draft[]} */
function drafts() {
  const found = [];
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      try {
        found.push({ ...JSON.parse(localStorage[key]), key });
      } catch {}
    }
  } catch {}
  return found.filter((draft) => draft.scenario?.learners && draft.time).sort((a, b) => b.time - a.time);
}

/** Makes edits go to a draft, and a reload come back to it. A link no longer describes the page. @param {string} key */
function adopt(key) {
  current = { key, text: localStorage.getItem(key) };
  if (history.state?.draft !== key || location.hash)
    history.replaceState({ draft: key }, "", location.hash ? location.href.split("#")[0] : undefined);
}

/** Whatever is opened gets a new draft, but leaving a lesson goes back to the one before it. @param {Session} session @param {AbortSignal} signal */
function trackDrafts(session, signal) {
  let [isInLesson, before] = [Boolean(session.lesson), session.lesson ? undefined : current];
  /** @param {typeof current} draft */
  function turnTo(draft) {
    current = draft;
    if (history.state?.draft !== draft?.key) history.replaceState({ draft: draft?.key }, "");
  }
  function onOpen() {
    if (!isInLesson) before = current;
    isInLesson = Boolean(session.lesson);
    turnTo(undefined);
  }
  session.addEventListener("open", onOpen, { signal });
  session.addEventListener("leave", () => turnTo(before), { signal });
}

/** @param {Session} session @param {Draft | undefined} draft */
function openDraft(session, draft) {
  if (!draft || !session.open(draft.scenario, draft.view, draft.lesson)) return false;
  adopt(draft.key);
  return true;
}

/** Whether no other tab has written to the draft since this one did. */
const ownsDraft = () => current && localStorage.getItem(current.key) === current.text;

/** @param {Session} session */
export function autosave(session) {
  const { lab, lesson } = session;
  try {
    const key = (ownsDraft() && current?.key) || PREFIX + crypto.getRandomValues(new Uint32Array(2)).join("");
    const about = JSON.stringify({ time: Date.now(), view: lab.briefView(), lesson, isFramed: window !== top });
    localStorage.setItem(key, `{"scenario":${lab.save()},${about.slice(1)}`);
    adopt(key);
  } catch {
    // A figure in an iframe has no File menu to point to.
    if (!hasWarned && session.options.show.has("header")) session.perform("open unsaved");
    hasWarned = true;
  }
}

/** @param {Draft} draft @param {Draft} other */
const isSame = (draft, other) => JSON.stringify(draft.scenario) === JSON.stringify(other.scenario);

/** @param {Session} session */
export function listDrafts(session) {
  listed = drafts().filter((draft, index, all) => all.findIndex((other) => isSame(draft, other)) === index);
  const rows = listed.map(({ time, scenario: { title, rounds, learners } }) => {
    const when = new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
    return { when, title, rounds, learners };
  });
  session.perform("drafts", rows);
}

/** @param {Session} session @param {string} index in the list */
export const reopenDraft = (session, index) => openDraft(session, listed[Number(index)]) && autosave(session);

/** @param {Session} session @param {string} index in the list */
export function deleteDraft(session, index) {
  for (const other of drafts()) if (isSame(listed[Number(index)], other)) localStorage.removeItem(other.key);
  listDrafts(session);
}

/** Opens what the address asks for: the draft that it was left on, or a link. @param {Session} session */
function followAddress(session) {
  if (!/^#v(\d|$)/.test(location.hash)) {
    const left = drafts().find(({ key }) => key === history.state?.draft);
    return openDraft(session, left);
  }
  try {
    const { scenario, view } = session.engine.readLink(location.hash) ?? {};
    if (session.open(scenario, view ?? {})) return true;
  } catch (error) {
    session.notice = messageOf(error);
  }
  session.fail(new Error(`The link was not opened: ${session.notice}.`));
  return false;
}

/** Opens the app on what its address asks for, or else on the person's last work, and autosaves from then on. @param {Session} session @param {AbortSignal} signal */
export function restore(session, signal) {
  const [host, asked] = [/** @type {ShadowRoot} */ (session.root.getRootNode()).host, session.lesson];
  const hasOwn =
    window !== top || host.matches("[src], :has(script)") || new URLSearchParams(location.search).has("src");
  const last = hasOwn ? undefined : drafts().find((draft) => !draft.isFramed && !draft.lesson);
  // The work goes first, so that a broken link leaves it on show and a lesson leads back to it.
  const isBack = last && session.open(last.scenario, last.view);
  // Undo must not lead to the example, which would then be saved over the work.
  session.lab.forgetHistory();
  if (isBack && asked) session.act((lab) => lab.openStep(asked.id, asked.step));
  // A downloaded page's view belongs to its own scenario.
  if (followAddress(session)) host.removeAttribute("view");
  else if (isBack && !asked) adopt(last.key);
  session.lab.forgetHistory();
  trackDrafts(session, signal);
  session.addEventListener("change", () => autosave(session), { signal });
  addEventListener("hashchange", () => followAddress(session), { signal });
  addEventListener("pagehide", () => ownsDraft() && autosave(session), { signal });
}
