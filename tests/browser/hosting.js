// Host pages for the element, and the checks that every host must pass.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { root } from "../../tools/shell.js";
import { assertNear } from "./support.js";

export const SCRIPT = '<script src="/regret-lab.js"></script>';

export const TRIANGLE = {
  version: 1,
  title: "Triangle",
  domain: {
    type: "polygon",
    vertices: [
      [0, 0],
      [2, 0],
      [0, 1],
    ],
  },
  rounds: 200,
  losses: { type: "noisy-linear", seed: 7 },
  learners: [{ type: "adagrad" }, { type: "ogd" }],
};

export const inline = (scenario = TRIANGLE) => `<script type="application/json">${JSON.stringify(scenario)}</script>`;

/**
 * Serves a folder, and `files` by path, for one test. A file is its text, or a function that answers the request.
 * Returns the address, and the paths that were asked for.
 */
export async function serve(t, files = {}, folder = join(root, "dist")) {
  const [fromFolder, requests] = [sirv(folder, { dev: true }), []];
  const server = createServer((request, response) => {
    const path = request.url.split("?")[0];
    requests.push(path);
    const file = path === "/favicon.ico" ? "" : files[path];
    if (file === undefined) return fromFolder(request, response);
    response.setHeader("Content-Type", path.endsWith(".css") ? "text/css" : "text/html; charset=utf-8");
    return typeof file === "function" ? file(response) : response.end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/`, requests };
}

/** Drags the domain's rightmost corner inwards, and checks that it lands under the pointer. `shift` is where its frame is. */
export async function dragCorner(lab, mouse = lab.page.mouse, toPage = (point) => point) {
  await lab.element.locator("canvas[data-figure=stage]").scrollIntoViewIfNeeded();
  await lab.settled();
  const rightmost = async () => (await lab.scenario()).domain.vertices.toSorted((a, b) => b[0] - a[0])[0];
  const from = await rightmost();
  const to = [from[0] - 0.2, from[1] - 0.1];
  const [start, end] = [toPage(await lab.locate(from)), toPage(await lab.locate(to))];
  await mouse.move(...start);
  await mouse.down();
  await mouse.move(...end, { steps: 3 });
  await mouse.up();
  await lab.settled();
  assertNear(await rightmost(), to, 0.03);
}

/** Maps client coordinates in an iframe, which may be scaled, to those of the page around it. */
export async function outOfFrame(iframe) {
  const [left, top, scale] = await iframe.evaluate((frame) => {
    frame.scrollIntoView({ block: "nearest" });
    const box = frame.getBoundingClientRect();
    const scale = box.width / frame.offsetWidth;
    return [box.left + frame.clientLeft * scale, box.top + frame.clientTop * scale, scale];
  });
  return ([x, y]) => [left + x * scale, top + y * scale];
}

/** Presses the right arrow, and checks that the lab goes on by one round. */
export async function stepByKey(lab, keyboard = lab.page.keyboard) {
  await keyboard.press("Escape");
  const { round } = await lab.view();
  await keyboard.press("ArrowRight");
  await lab.settled();
  assert.equal((await lab.view()).round, round + 1);
}
