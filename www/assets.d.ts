// The types of `build/assets.js`, which the build writes.
import type { Lesson } from "../www/regret-lab.js";

/** MathML, by its TeX source. */
export const formulas: Record<string, string>;
export const lessons: Lesson[];
export const styles: string;
/** The core: packed with xz, then in base64. */
export const wasm: string;
