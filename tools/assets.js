// What the script carries besides code, as `build/assets.js`.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import subsetFont from "subset-font";
import { root } from "./shell.js";

const FONT = join(root, "node_modules/@fontsource/stix-two-math/files/stix-two-math-latin-400-normal.woff2");
/** The first and last of each run of characters to keep. Any other falls back to the reader's own fonts. */
const FONT_RANGES = [
  [0x20, 0x7e], // ASCII
  [0xa0, 0xb7], // ¬ ¯ ° ± ·
  [0x2c6, 0x2dc], // accents
  [0x391, 0x3c9], // Greek
  [0x2032, 0x2034], // primes
  [0x2190, 0x2195], // arrows
  [0x2200, 0x222b], // ∀ to ∫
  [0x2308, 0x230b], // floor and ceiling
  [0x1d400, 0x1d467], // bold and italic letters
  [0x1d49c, 0x1d4b5], // script capitals
  [0x1d538, 0x1d550], // double-struck capitals
  [0x1d6e2, 0x1d71b], // italic Greek
];
const FONT_SYMBOLS =
  "×÷ıȷϑϕϖϱϵ‖†…‾ℂℋℍℎℐℒℓℕℙℚℛℝℤℬℰℱℳ↦⇐⇒⇔∼≃≈≔≜≠≡≤≥≪≫≲≳≺≻⊂⊃⊆⊇⊕⊗⊙⊤⊥⋂⋃⋅⋆⋮⋯⋱⏞⏟□⟨⟩⟹⟺⪯⪰𝟏𝟙\u0302\u0303\u0305\u20d7";

export const FONT_CHARACTERS =
  FONT_RANGES.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index)),
  ).join("") + FONT_SYMBOLS;

/** In the order of the course's map. Those that are not on it come last. @returns {import("../www/regret-lab.js").Lesson[]} */
export function readLessons() {
  const folder = join(root, "www/lessons");
  const names = readdirSync(folder).filter((name) => name.endsWith(".json"));
  const read = (/** @type {string} */ path) => JSON.parse(readFileSync(path, "utf8"));
  const lessons = names.sort().map((name) => read(join(folder, name)));
  /** @type {{ lessons: string[] }[]} */
  const units = read(join(root, "src/app/lessons/units.json"));
  const order = [...units.flatMap((unit) => unit.lessons), ...lessons.map((lesson) => lesson.id)];
  return lessons.sort((a, b) => order.indexOf(a.id) - order.indexOf(b.id));
}

async function bundleStyles() {
  const entryPoints = [join(root, "www/styles/index.css")];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, external: ["*.woff2"], write: false });
  // Temml's sheet would fetch a font.
  return outputFiles[0].text.replace(/@font-face\{[^}]*\}/g, "");
}

export async function writeAssets() {
  const assets = {
    wasm: gzipSync(readFileSync(join(root, "build/core_bg.wasm")), { level: 9 }).toString("base64"),
    font: (await subsetFont(readFileSync(FONT), FONT_CHARACTERS, { targetFormat: "woff2" })).toString("base64"),
    styles: await bundleStyles(),
    lessons: JSON.stringify(readLessons()),
  };
  const lines = Object.entries(assets).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`);
  writeFileSync(join(root, "build/assets.js"), lines.join("\n"));
  copyFileSync(join(root, "www/assets.d.ts"), join(root, "build/assets.d.ts"));
}
