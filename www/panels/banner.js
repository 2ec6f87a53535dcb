import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { icon, iconButton, swatch } from "../icons.js";
import { openLesson, placeInCourse, releaseFocus, stepLesson } from "../lesson.js";
import { prose } from "../prose.js";
import { field } from "./controls.js";

/** @import { LessonControl, LessonStep } from "../regret-lab.js" */
/** @import { Session } from "../session.js" */

/** What a task needs from the set-up, put beside it. @param {Session} session @param {LessonControl} wanted */
function control(session, wanted) {
  const { setup, view } = session;
  if (typeof wanted !== "string")
    return html`<button @click=${() => session.set(wanted.path, wanted.value)}>${prose(wanted.label)}</button>`;
  const learner = setup.learners[view.focus];
  if (wanted === "best-metric")
    return learner.bestMetrics.map(
      (title, choice) => html`<button @click=${() => session.command(wanted, choice)}>${prose(title)}</button>`,
    );
  const shared = [setup.roundsControl, setup.scaleControl, ...setup.losses].find(({ path }) => path === wanted);
  const own = learner.controls.find(({ path }) => path.endsWith(`.${wanted}`));
  if (shared) return field(session, shared, nothing, "task-");
  return own
    ? html`<div class="row" title=${learner.name}>${swatch(learner)}${field(session, own, nothing, "task-")}</div>`
    : nothing;
}

/** @param {Session} session @param {NonNullable<LessonStep["note"]>} note @param {string} [source] */
function slidesNote(session, { text, scenario, view }, source) {
  const load = () => session.open(scenario, view ?? {}, session.lesson) && session.toggle("example", true);
  return html`
    <details class="slides"><summary>Note on the slides</summary>
      <p>${prose(text)}
        ${scenario ? html`<button @click=${load}>Load the example</button>` : nothing}
      </p>
      ${source ? html`<p class="note">The slides: ${source}.</p>` : nothing}
    </details>`;
}

/** @param {Session} session @param {LessonStep} step */
function task(session, step) {
  if (session.opened.has("example"))
    return html`<p><span class="caption">Example</span> This is the example from the note. Reset the step to go back to its task.</p>`;
  const controls = session.options.controls.has("edit") && step.controls?.map((wanted) => control(session, wanted));
  const answer =
    step.answer && html`<details class="answer"><summary>Answer</summary><p>${prose(step.answer)}</p></details>`;
  return html`
    <p><span class="caption">Try it</span> ${prose(step.task)}</p>
    ${controls ? html`<div class="at-hand">${controls}</div>` : nothing}${answer}`;
}

/** The open step of a lesson. @param {Session} session */
export function banner(session) {
  const place = placeInCourse(session);
  // A game has its own instructions.
  if (!place || session.now.game) return nothing;
  const { lesson, number, step, stepIndex, following } = place;
  const isLast = stepIndex === lesson.steps.length - 1;
  const dot = (/** @type {LessonStep} */ { title }, /** @type {number} */ index) => html`
    <button class="dot" title=${title} aria-label="Step ${index + 1}: ${title}" aria-current=${index === stepIndex ? "step" : nothing}
      @click=${() => openLesson(session, lesson.id, index)}></button>`;
  const onward = isLast && following ? `Next lesson: ${following.title}` : "Next step";
  const reset = html`<button class="quiet reset" @click=${() => openLesson(session, lesson.id, stepIndex)}>${icon("reset")}Reset this step</button>`;
  // Keyed, so that each step begins with its answer and its note folded.
  const folded = (/** @type {unknown} */ content) => keyed(step, content);
  return html`
    <section class="banner" aria-label="Lesson" @click=${(/** @type {MouseEvent} */ event) => releaseFocus(session, event)}>
      <div class="course">
        <h2><span class="caption">Lesson ${number}</span> ${lesson.title}</h2>
        ${session.lab.holds(step.scenario) ? nothing : reset}
        <nav aria-label="Steps">
          ${iconButton("back", "Previous step", () => stepLesson(session, -1), stepIndex === 0)}${lesson.steps.map(dot)}
          <button class="next" title=${onward} aria-label=${onward} aria-disabled=${isLast && !following} @click=${() => stepLesson(session, 1)}>
            ${isLast && following ? "Next lesson" : "Next"}${icon("forward")}
          </button>
        </nav>
        ${session.options.show.has("header") ? html`<button class="quiet" aria-label="Leave the lesson" @click=${() => session.leaveLesson()}>${icon("close")}Leave</button>` : nothing}
      </div>
      <div class="words">
        <div aria-live="polite"><h3>${step.title}</h3> <p>${prose(step.text)}</p></div>
        ${folded(step.note ? slidesNote(session, step.note, lesson.slides) : nothing)}
      </div>
      <div class="task">${folded(task(session, step))}</div>
    </section>`;
}
