import { html } from "lit-html";
import { formulas } from "./engine.js";

const SLOT = /<m[io][^>]*>□<\/m[io]>/g;
const NUMBER = "<mn>□</mn>";

/** Templates by their markup, so that new numbers change only text, which the browser need not restyle. @type {Map<string, TemplateStringsArray>} */
const templates = new Map();

/** MathML with a gap for each number of a value. Brackets are drawn in CSS, which needs no mathematics font. @param {string[][]} rows */
function gaps(rows) {
  if (rows.length === 1) return NUMBER;
  return `<mtable class="bracketed">${rows.map((row) => `<mtr>${`<mtd>${NUMBER}</mtd>`.repeat(row.length)}</mtr>`).join("")}</mtable>`;
}

/** @param {string} markup @param {string[]} numbers */
function fill(markup, numbers) {
  const parts = templates.get(markup) ?? Object.assign(markup.split("□"), { raw: [] });
  templates.set(markup, parts);
  return html(parts, ...numbers);
}

/**
 * The program's own text, with the TeX between its dollar signs typeset and each slot filled from `values`.
 * Only MathML made at build time becomes markup. A person's text must not come here.
 * @param {string} text
 * @param {string[][][]} [values]
 */
export function prose(text, values = []) {
  let slot = 0;
  // Words, TeX, and the punctuation after it, which must not wrap away from its formula.
  return text.split(/\$([^$]*)\$([.,:;?]?)/).map((piece, index, pieces) => {
    if (index % 3 !== 1) return index % 3 ? "" : piece;
    const [first, punctuation] = [slot, pieces[index + 1]];
    if (!Object.hasOwn(formulas, piece)) return piece + punctuation;
    const math = formulas[piece].replace(SLOT, () => gaps(values[slot++]));
    return fill(
      punctuation ? `<span class="unbroken">${math}${punctuation}</span>` : math,
      values.slice(first, slot).flat(2),
    );
  });
}

/** A count with commas. `toLocaleString` would load its locale data before the first frame. @param {number} count */
export const grouped = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
