import { focusStage } from "./focus.js";
import { stepLesson } from "./lesson.js";

/** @import { Session } from "./session.js" */

/** On a projector of 1024 by 768, type and strokes are this many times their usual size. */
const HALL_ZOOM = 1.5;
const LAST_PHASE = 4;

/** @param {Session} session */
export const isPresenting = (session) => session.opened.has("presenting");

/** The zoom that keeps type the same share of any screen. @param {Session} session */
export const zoomOf = (session) =>
  isPresenting(session) ? Math.max(1, HALL_ZOOM * Math.min(innerWidth / 1024, innerHeight / 768)) : 1;

/** Starts or stops presenting. Where full screen is refused, the lab still fills its window. @param {Session} session */
export function present(session, isOn = !isPresenting(session)) {
  const { root } = session;
  session.toggle("presenting", isOn);
  root.onfullscreenchange = () => root.matches(":fullscreen") || session.toggle("presenting", false);
  if (isOn) root.requestFullscreen?.().catch(() => {});
  else if (root.matches(":fullscreen")) document.exitFullscreen();
  // Space must play, and not press the button again.
  focusStage(session);
  return true;
}

/** A clicker's step: through the phases of the round, and in a lesson from its ends to the neighbouring step. @param {Session} session @param {1 | -1} by */
export function walk(session, by) {
  const view = session.act((lab) => lab.view());
  const canPlay = session.options.controls.has("play");
  const isWalked = !canPlay || view?.figure || view?.phase === (by > 0 ? LAST_PHASE : 0);
  if (!(isWalked && !session.now.game && stepLesson(session, by)) && canPlay) session.command("phase", by);
  return true;
}
