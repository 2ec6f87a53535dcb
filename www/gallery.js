// The picture on each lesson's card.

import { builtInLessons } from "./engine.js";
import { complete, withEngine, yieldToPage } from "./jobs.js";

/** @import { Session } from "./session.js" */

/** Pictures are drawn one after another, each in slices, so that the page stays free. */
let queue = Promise.resolve();
/** @type {ReturnType<typeof builtInLessons> | undefined} */
let lessons;

/** @param {Session} session @param {HTMLCanvasElement} canvas */
const paintPicture = (session, canvas) =>
  withEngine(async (engine) => {
    await yieldToPage();
    if (!canvas.isConnected) return;
    lessons ??= builtInLessons();
    const { steps, picture = {} } = lessons[Number(canvas.dataset.index)];
    const [{ scenario, view, question }, { width, height }] = [steps[(picture.step ?? 1) - 1], canvas];
    const lab = new engine.LabHandle(scenario);
    lab.configure(session.isDark ? "calm dark" : "calm");
    // A picture must not answer its step's question.
    lab.setView({ ...view, round: picture.round ?? scenario.rounds, phase: 4, conceal: Boolean(question) });
    lab.setView({ hidden: ["grid", "labels"], chart: picture.chart ?? "regret", second: false, tab: "round" });
    if (!picture.chart) lab.setView({ seeds: false });
    lab.resize(width, height);
    await complete(lab);
    lab.perform("zoom 1.12", null);
    lab.paint(picture.chart ?? "stage", canvas, width, height, devicePixelRatio, false);
    lab.free();
    canvas.classList.add("painted");
  });

/** @param {Session} session @param {HTMLCanvasElement} canvas */
export function queuePicture(session, canvas) {
  queue = queue.then(() => paintPicture(session, canvas)).catch((error) => session.fail(error));
}
