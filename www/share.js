// The browser's part in the Share dialog.

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function makeLink(session) {
  const [page] = location.href.split(/[?#]/);
  // A downloaded page has no script beside it.
  const hasScript = page.startsWith("http") && !document.querySelector("regret-lab[app] > script");
  session.act((lab) => lab.offerLink(page, hasScript ? new URL("regret-lab.js", page).href : undefined));
}

/** @param {Session} session @param {string} title */
export async function copySnippet(session, title) {
  const box = /** @type {HTMLTextAreaElement} */ (session.root.querySelector(`textarea[aria-label="${title}"]`));
  box.select();
  // A sandbox has no clipboard, but the text is selected for the keys.
  const done = await navigator.clipboard?.writeText(box.value).then(
    () => "Copied",
    () => {},
  );
  session.perform(`share copied ${title}`, done ?? "Press Ctrl+C");
}

/** Puts what is on show into the dialog's preview. @param {Session} session @param {Element} element */
export function fillPreview({ lab, lesson, text }, element) {
  if (element.firstChild) return;
  const view = lab.briefView();
  if (!lesson) return Object.assign(element, { scenario: lab.scenario(), view });
  const script = Object.assign(document.createElement("script"), { type: "application/json" });
  Object.assign(script.dataset, { lesson: lesson.id, step: lesson.step + 1 });
  script.append(text.whole());
  Object.assign(element, { view }).append(script);
}
