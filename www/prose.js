import { unsafeHTML } from "lit-html/directives/unsafe-html.js";
import { formulas } from "../build/assets.js";

/** @param {string} digits */
const number = (digits) => `<mn>${digits}</mn>`;

/** A number, vector or matrix as MathML. Brackets are drawn in CSS, which needs no mathematics font. @param {string[][]} rows */
function value(rows) {
  if (rows.length === 1) return number(rows[0][0]);
  const cells = rows.map((row) => `<mtr>${row.map((cell) => `<mtd>${number(cell)}</mtd>`).join("")}</mtr>`);
  return `<mtable class="bracketed">${cells.join("")}</mtable>`;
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
    if (!Object.hasOwn(formulas, piece)) return piece + pieces[index + 1];
    const math = formulas[piece].replace(/<m[io][^>]*>□<\/m[io]>/g, () => value(values[slot++]));
    return unsafeHTML(pieces[index + 1] ? `<span class="unbroken">${math}${pieces[index + 1]}</span>` : math);
  });
}
