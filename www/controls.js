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

/** The listener that performs an element's `data-do`. @param {Session} session @param {HTMLElement} node @returns {Props} */
export function actionListener(session, node) {
  const action = node.dataset.do;
  if (!action || node.ariaDisabled === "true") return {};
  if (node.matches("button")) return { onclick: () => session.perform(action) };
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
  /** @param {Event} event */
  function hold(event) {
    session.isScrubbing = event.type === "pointerdown";
    session.refresh();
  }
  /** Play would write over a round that is being typed. @param {KeyboardEvent} event */
  const pause = ({ key }) => key !== "Tab" && key !== "Shift" && session.perform("pause");
  /** @param {DragEvent} event */
  function carryChip(event) {
    const [index, from] = [ownerOf(event).dataset.index ?? "", event.dataTransfer?.getData("application/x-loss")];
    if (event.type === "dragstart") return event.dataTransfer?.setData("application/x-loss", index);
    event.preventDefault();
    if (event.type === "drop" && from && session.perform("move-loss", [from, index].map(Number)))
      ownerOf(event).focus();
  }
  const light = (/** @type {Event} */ event) => session.act((lab) => lab.light(Number(ownerOf(event).dataset.spot)));
  const dim = () => session.act((lab) => lab.light(undefined));
  return {
    cells: { onchange: sendCells },
    slider: { oninput: slide, onchange: slide, onpointerup: slide },
    scrubber: { onpointerdown: hold, onpointerup: hold, onpointercancel: hold },
    round: { onpointerdown: pause, onkeydown: pause },
    chip: { ondragstart: carryChip, ondragover: carryChip, ondrop: carryChip },
    spot: { onpointerenter: light, onfocus: light, onpointerleave: dim, onblur: dim },
  };
}
