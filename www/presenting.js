import { focusStage } from "./focus.js";

/** @import { Session } from "./session.js" */

/** On a projector of 1024 by 768, type and strokes are this many times their usual size. */
const HALL_ZOOM = 1.5;

/** The zoom that keeps type the same share of any screen. @param {Session} session */
export const zoomOf = ({ isPresenting }) =>
  isPresenting ? Math.max(1, HALL_ZOOM * Math.min(innerWidth / 1024, innerHeight / 768)) : 1;

/** Where full screen is refused, the lab still fills its window. @param {Session} session */
export function togglePresenting(session) {
  const { root } = session;
  const become = (/** @type {boolean} */ isPresenting) => Object.assign(session, { isPresenting }).configure();
  become(!session.isPresenting);
  root.onfullscreenchange = () => root.matches(":fullscreen") || become(false);
  if (session.isPresenting) root.requestFullscreen?.().catch(() => {});
  else if (root.matches(":fullscreen")) document.exitFullscreen();
  // Space must play, and not press the button again.
  focusStage(session);
}
