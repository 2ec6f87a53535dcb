/** @import { Session } from "./session.js" */

/** A canvas's size in the figure's own pixels. @param {Session} session @param {Element} canvas @returns {[number, number]} */
export const figureSize = ({ zoom }, canvas) => [canvas.clientWidth / zoom, canvas.clientHeight / zoom];

/**
 * Where an event is, in the figure's own pixels. The bounding rectangle allows for a slide that CSS has scaled.
 * @param {Session} session
 * @param {MouseEvent} event
 * @returns {[number, number]}
 */
export function figurePoint(session, event) {
  const canvas = /** @type {Element} */ (event.currentTarget);
  const [box, [width, height]] = [canvas.getBoundingClientRect(), figureSize(session, canvas)];
  return [((event.clientX - box.left) / box.width) * width, ((event.clientY - box.top) / box.height) * height];
}

/** @param {Session} session */
export const stageCanvas = ({ root }) => root.querySelector("canvas[data-figure=stage]");

/** Tells the lab how large its stage is. Returns whether that has changed. @param {Session} session */
export function fitStage(session) {
  const canvas = stageCanvas(session);
  return canvas?.clientWidth && canvas.clientHeight ? session.lab.resize(...figureSize(session, canvas)) : false;
}

/** The canvases that each session is watching for a change of size. @type {WeakMap<Session, Element[]>} */
const watched = new WeakMap();

/** Paints every canvas that names a figure, at the screen's full density. @param {Session} session */
export function paintFigures(session) {
  const canvases = [...session.root.querySelectorAll("canvas")].filter((canvas) => canvas.dataset.figure);
  const before = watched.get(session) ?? [];
  for (const canvas of before) if (!canvas.isConnected) session.resizes.unobserve(canvas);
  for (const canvas of canvases) {
    if (!before.includes(canvas)) session.resizes.observe(canvas);
    if (!canvas.clientWidth || !canvas.clientHeight) continue;
    const scaledBy = Math.round((8 * canvas.getBoundingClientRect().width) / canvas.clientWidth) / 8;
    const ratio = devicePixelRatio * Math.max(1, scaledBy) * session.zoom;
    session.lab.paint(canvas.dataset.figure ?? "", canvas, ...figureSize(session, canvas), ratio, false);
  }
  watched.set(session, canvases);
}
