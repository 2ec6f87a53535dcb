import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../../tools/shell.js";

const squeeze = (text) => text.replace(/\s+/g, " ").trim();

test("every snippet in the embedding guide is part of an example", () => {
  const examples = readdirSync(join(root, "examples"), { recursive: true })
    .map((name) => join(root, "examples", name))
    .filter((path) => statSync(path).isFile())
    .map((path) => squeeze(readFileSync(path, "utf8")));
  const guide = readFileSync(join(root, "docs/embedding.md"), "utf8");
  const snippets = [...guide.matchAll(/^```\w*$(.*?)^```$/gms)].map((match) => squeeze(match[1]));
  assert.ok(snippets.length >= 10);
  assert.deepEqual(
    snippets.filter((snippet) => !examples.some((example) => example.includes(snippet))),
    [],
  );
});
