import { lessons } from "./engine.js";

/** @import { Session } from "./session.js" */

/** The open lesson and step, and the lesson that follows if the page leads on to it. @param {Session} session */
export function placeInCourse({ lesson: place, options }) {
  const index = lessons.findIndex(({ id }) => id === place?.id);
  // Saved work can name a step that has since been taken out.
  if (!place || !lessons[index]?.steps[place.step]) return undefined;
  const [lesson, following] = [lessons[index], options.isApp ? lessons.at(index + 1) : undefined];
  return { lesson, number: index + 1, stepIndex: place.step, step: lesson.steps[place.step], following };
}

/**
 * Which of the two side panels to show. A step leaves out the one that its view does not name, until it is asked for.
 * @param {Session} session
 */
export function sidePanels(session) {
  const { view, options, opened } = session;
  const step = placeInCourse(session)?.step;
  const named = (opened.has("example") ? step?.note : step)?.view ?? {};
  const offered = { regret: options.show.has("regret"), details: options.show.has("details"), isFolded: false };
  const regret = Boolean(named.chart) || view.chart !== "regret";
  const details = Boolean(named.tab || view.second) || view.tab !== "round";
  const isFolded =
    session.lesson &&
    !session.now.game &&
    options.show.has("stage") &&
    regret !== details &&
    offered.regret &&
    offered.details &&
    !opened.has("both");
  return isFolded ? { regret, details, isFolded: true } : offered;
}

/** Loads a step afresh. The person's own work is set aside until they leave. @param {Session} session @param {string} id */
export function openLesson(session, id, stepIndex = 0) {
  const lesson = lessons.find((other) => other.id === id);
  if (!lesson) throw new Error(`there is no lesson "${id}"; there are ${lessons.map(({ id }) => id).join(", ")}`);
  const step = lesson.steps[stepIndex];
  if (!step) throw new Error(`the lesson "${id}" has steps 1 to ${lesson.steps.length}, and no step ${stepIndex + 1}`);
  if (!session.lesson) session.opened.delete("editor");
  for (const name of ["both", "example"]) session.opened.delete(name);
  session.open(step.scenario, step.view ?? {}, { id, step: stepIndex });
}

/** Goes so many steps on or back. Returns whether it moved. @param {Session} session @param {number} by */
export function stepLesson(session, by) {
  const place = placeInCourse(session);
  if (!place) return false;
  const { lesson, stepIndex, following } = place;
  if (lesson.steps[stepIndex + by]) openLesson(session, lesson.id, stepIndex + by);
  else if (by > 0 && following) openLesson(session, following.id);
  else return false;
  return true;
}

/** After a click by pointer, Space should play and not press the same button again. @param {Session} session @param {MouseEvent} event */
export function releaseFocus({ root }, event) {
  const lab = /** @type {HTMLElement} */ (root.querySelector(".lab"));
  // A closing dialog hands the focus back first.
  if (event.detail && /** @type {Element} */ (event.target).closest("button, summary"))
    requestAnimationFrame(() => lab.focus({ preventScroll: true }));
}
