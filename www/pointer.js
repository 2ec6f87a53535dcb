import { figurePoint } from "./figures.js";
import { isFramed } from "./options.js";

/** @import { Session } from "./session.js" */

/** Mouse, pen and touch on the stage: one pointer edits or pans, and two fingers pinch. @param {Session} session */
export function stageListeners(session) {
  /** The pointers that are down, and where. @type {Map<number, [number, number]>} */
  const down = new Map();
  let isHolding = false;

  /** @param {[number, number][]} points */
  const span = ([[ax, ay], [bx, by]]) => ({
    x: (ax + bx) / 2,
    y: (ay + by) / 2,
    size: Math.hypot(bx - ax, by - ay) || 1,
  });

  /** @param {PointerEvent} event @param {"release" | "cancel"} how */
  function lift(event, how) {
    if (!down.delete(event.pointerId)) return;
    session.isMidEdit = isHolding = false;
    session.act((lab) => lab[how]());
  }

  return {
    /** @param {PointerEvent} event */
    down(event) {
      if (event.button !== 0) return;
      /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      const point = figurePoint(session, event);
      down.set(event.pointerId, point);
      session.isMidEdit = true;
      if (down.size > 1) session.act((lab) => lab.cancel());
      isHolding = down.size > 1 || Boolean(session.act((lab) => lab.press(...point, event.pointerType === "touch")));
    },
    /** @param {PointerEvent} event */
    move(event) {
      const [point, before] = [figurePoint(session, event), [...down.values()]];
      if (down.has(event.pointerId)) down.set(event.pointerId, point);
      else if (down.size) return;
      if (down.size < 2) return session.act((lab) => lab.glide(...point, event.pointerType === "touch"));
      const [was, is] = [span(before), span([...down.values()])];
      session.act((lab) => lab.zoom(is.x, is.y, is.size / was.size, is.x - was.x, is.y - was.y));
    },
    /** @param {PointerEvent} event */
    up: (event) => lift(event, "release"),
    /** @param {PointerEvent} event */
    cancel: (event) => lift(event, "cancel"),
    leave: () => down.size || session.act((lab) => lab.cancel()),
    // A finger on empty paper scrolls the page; one that holds or draws something does not.
    touch: { passive: false, handleEvent: (/** @type {TouchEvent} */ event) => isHolding && event.preventDefault() },
    wheel: {
      passive: false,
      /** @param {WheelEvent} event */
      handleEvent(event) {
        const pageScrolls = !session.options.isApp || isFramed || document.documentElement.scrollHeight > innerHeight;
        if (pageScrolls && !event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const notches = Math.max(-1, Math.min(1, event.deltaY / (event.deltaMode ? 3 : event.ctrlKey ? 30 : 100)));
        session.act((lab) => lab.zoom(...figurePoint(session, event), 1.2 ** -notches, 0, 0));
      },
    },
  };
}
