// The types of `build/assets.js`, which the build writes.
export const styles: string;
/** The core: gzipped, then in base64. */
export const wasm: string;
/** A subset of STIX Two Math: WOFF2, in base64. */
export const font: string;
/** A JSON list in course order. As a text it costs the opening nothing to parse. */
export const lessons: string;
