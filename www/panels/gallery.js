import { html } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { ref } from "lit-html/directives/ref.js";
import { complete, withEngine, yieldToPage } from "../api.js";
import { lessons } from "../engine.js";
import { icon } from "../icons.js";
import { openLesson, releaseFocus } from "../lesson.js";
import { dialog } from "./overlays.js";

/** @import { Lesson } from "../regret-lab.js" */
/** @import { Session } from "../session.js" */

/** A picture's size in the figure's own pixels. CSS shrinks it to its card. */
const [WIDTH, HEIGHT] = [336, 210];

/** Pictures are drawn one after another, each in slices, so that the page stays free. */
let queue = Promise.resolve();

/** @param {Session} session @param {Lesson} lesson @param {HTMLCanvasElement} canvas */
const paintPicture = ({ options }, { steps, picture = {} }, canvas) =>
  withEngine(async (engine) => {
    await yieldToPage();
    if (!canvas.isConnected) return;
    const { scenario, view } = steps[(picture.step ?? 1) - 1];
    const [lab, figure] = [new engine.LabHandle(scenario), picture.chart ?? "stage"];
    lab.configure(options.isDark, true, false);
    lab.setView({ ...view, round: picture.round ?? scenario.rounds, phase: 4, conceal: false });
    lab.setView({ hidden: ["grid", "labels"], chart: picture.chart ?? "regret", second: false, tab: "round" });
    lab.resize(WIDTH, HEIGHT);
    await complete(lab);
    lab.zoom(WIDTH / 2, HEIGHT / 2, 1.12, 0, 0);
    lab.paint(figure, canvas, WIDTH, HEIGHT, devicePixelRatio, false);
    lab.free();
    canvas.classList.add("painted");
  });

/** @param {Session} session @param {Lesson} lesson @param {number} index */
function card(session, lesson, index) {
  /** @param {Element | undefined} canvas */
  function enqueue(canvas) {
    if (canvas instanceof HTMLCanvasElement)
      queue = queue.then(() => paintPicture(session, lesson, canvas)).catch((error) => session.fail(error));
  }
  return html`
    <li><button aria-current=${lesson.id === session.lesson?.id} @click=${() => openLesson(session, lesson.id)}>
      <canvas width=${WIDTH} height=${HEIGHT} aria-hidden="true" ${ref(enqueue)}></canvas>
      <b><span class="number">${index + 1}</span> ${lesson.title}</b><span class="note">${lesson.summary}</span>
    </button></li>`;
}

/** The header's button, and the gallery that it opens. @param {Session} session */
export function gallery(session) {
  const cards = () =>
    html`<form method="dialog" @click=${(/** @type {MouseEvent} */ event) => releaseFocus(session, event)}><ol>${lessons.map((lesson, index) => card(session, lesson, index))}</ol></form>`;
  return html`
    <button class="lessons ${session.lesson ? "" : "inviting"}" aria-haspopup="dialog" @click=${() => session.toggle("gallery")}>${icon("book")}Lessons</button>
    ${dialog(session, "gallery", "Lessons", () => guard([session.options.isDark], cards))}`;
}
