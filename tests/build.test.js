import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";

test("the wasm names no source file, and so no folder of whoever built it", () => {
  const wasm = readFileSync(new URL("../build/core_bg.wasm", import.meta.url), "latin1");
  assert.match(wasm, /Online Newton Step/);
  assert.deepEqual(wasm.match(/[\w/\\.-]{8,}\.rs\0/g), null);
});
