// What buttons, boxes and sliders send to the core.

/** @import { Props } from "./dom.js" */
/** @import { Session } from "./session.js" */

/** The element that is listening. @param {Event} event */
export const ownerOf = (event) => /** @type {HTMLInputElement} */ (event.currentTarget);

/** Once text is sent, the box shows whatever the core makes of it. @param {HTMLInputElement} box */
function takeText(box) {
  if (box.matches("input:not([type=range])")) box.defaultValue = box.value;
  return box.value;
}

/** Sends what is typed but not yet entered, as leaving its box would. @param {Session} session */
export function finishTyping({ root }) {
  const box = /** @type {HTMLInputElement | null} */ (root.querySelector("input:focus:is([type=text], [type=number])"));
  if (box && box.value !== box.defaultValue) box.blur();
}

/** Actions that take something away, by their names. The next of its kind then slides into the same place. */
const REMOVES = /\b(remove|delete)\b/;
/** The verb of the button that the last single click was on. */
let clickedVerb = "";

/**
 * The second half of a double click counts only on the same button again, and never removes a second thing.
 * Nor does a key that is held down.
 * @param {Session} session
 * @param {string} action
 * @returns {Props}
 */
function buttonListeners(session, action) {
  const [[verb], removes] = [action.split(" "), REMOVES.test(action)];
  return {
    /** @param {MouseEvent} event */
    onclick(event) {
      if (event.detail > 1 && (removes || verb !== clickedVerb)) return;
      clickedVerb = verb;
      finishTyping(session);
      session.perform(action);
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      if (removes && event.repeat && event.key === "Enter") event.preventDefault();
    },
  };
}

/** A closed menu reports each option that a key passes over as a choice. This one waits for Enter. @param {Session} session @returns {Props} */
function adderListeners(session) {
  let isBrowsing = false;
  /** @param {Event} event */
  function reset(event) {
    ownerOf(event).value = "";
  }
  /** @param {Event} event */
  function add(event) {
    session.perform(ownerOf(event).dataset.do ?? "", ownerOf(event).value);
    reset(event);
  }
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.key === "Enter" && ownerOf(event).value) {
      event.preventDefault();
      add(event);
    } else if (event.key === "Escape") {
      reset(event);
    } else if (event.key !== "Enter") {
      // Only for this key's own change: keys in an open list do not come here.
      isBrowsing = true;
      setTimeout(() => {
        isBrowsing = false;
      });
    }
  }
  /** @param {Event} event */
  function onchange(event) {
    if (!isBrowsing) add(event);
  }
  return { onkeydown: onKey, onkeypress: onKey, onchange, onblur: reset, onpointerdown: reset };
}

/** The listener that performs an element's `data-do`. @param {Session} session @param {HTMLElement} node @returns {Props} */
export function actionListener(session, node) {
  const action = node.dataset.do;
  if (!action || node.ariaDisabled === "true") return {};
  if (node.matches("button")) return buttonListeners(session, action);
  /** @param {Event} event */
  function send(event) {
    const control = ownerOf(event);
    session.perform(action ?? "", control.type === "checkbox" ? control.checked : takeText(control));
  }
  return node.matches("[type=range], textarea") ? { oninput: send } : { onchange: send };
}

/** Controls that send more than one action or value, by their `data-is`. @param {Session} session @returns {Record<string, Props>} */
export function controlBehaviours(session) {
  /** @param {Event} event */
  function sendCells(event) {
    const [boxes, changed] = [ownerOf(event).querySelectorAll("input"), /** @type {HTMLInputElement} */ (event.target)];
    if (changed.dataset.twin) boxes[Number(changed.dataset.twin)].value = changed.value;
    session.perform(ownerOf(event).dataset.sends ?? "", [...boxes].map(takeText));
  }
  /** A whole drag is one step to undo. @param {Event} event */
  function slide(event) {
    const { dataset, value } = ownerOf(event);
    // A drag that ends where it began fires no `change`.
    if (event.type === "pointerup" && !session.isMidEdit) return;
    session.isMidEdit = event.type === "input";
    session.perform(`${session.isMidEdit ? "slide" : "let-go"} ${dataset.sets}`, value);
  }
  /** A slider may have slid under the second half of a double click on a button. @param {MouseEvent} event */
  function guardSlider(event) {
    if (event.detail < 2) clickedVerb = "";
    else if (clickedVerb) event.preventDefault();
  }
  /** @param {Event} event */
  function hold(event) {
    session.isScrubbing = event.type === "pointerdown";
    session.refresh();
  }
  /** Play would write over a round that is being typed. @param {KeyboardEvent} event */
  const pause = ({ key }) => key !== "Tab" && key !== "Shift" && session.perform("pause");
  /** The menu opens before the next frame, and must be full by then. @param {Event} event */
  function unfoldMenu(event) {
    session.perform(ownerOf(event).dataset.sends ?? "");
    session.frames.showWords();
  }
  /** @param {DragEvent} event */
  function carryChip(event) {
    const [index, from] = [ownerOf(event).dataset.index ?? "", event.dataTransfer?.getData("application/x-loss")];
    if (event.type === "dragstart") return event.dataTransfer?.setData("application/x-loss", index);
    event.preventDefault();
    if (event.type === "drop" && from && session.perform("move-loss", [from, index].map(Number)))
      ownerOf(event).focus();
  }
  /** Enter in a question's box commits to what it holds. @param {KeyboardEvent} event */
  function commitOnEnter(event) {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    session.perform("guess", takeText(event.target));
    session.perform("commit");
  }
  /** @param {Event} event */
  const keepGuess = ({ target }) => session.perform("guessing", /** @type {HTMLInputElement} */ (target).value);
  const light = (/** @type {Event} */ event) => session.act((lab) => lab.light(Number(ownerOf(event).dataset.spot)));
  const dim = () => session.act((lab) => lab.light(undefined));
  return {
    cells: { onchange: sendCells },
    slider: { oninput: slide, onchange: slide, onpointerup: slide, onmousedown: guardSlider },
    adder: adderListeners(session),
    "long-menu": { onpointerdown: unfoldMenu, onfocusin: unfoldMenu },
    scrubber: { onpointerdown: hold, onpointerup: hold, onpointercancel: hold },
    round: { onpointerdown: pause, onkeydown: pause },
    question: { onkeydown: commitOnEnter, oninput: keepGuess },
    chip: { ondragstart: carryChip, ondragover: carryChip, ondrop: carryChip },
    spot: { onpointerenter: light, onfocus: light, onpointerleave: dim, onblur: dim },
  };
}
