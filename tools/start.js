// Builds the page, and serves it on this machine. `PORT` chooses the port.
import { createServer } from "node:http";
import { join } from "node:path";
import { fail, root } from "./shell.js";

await import("./build.js");
const { default: sirv } = await import("sirv");

const port = Number(process.env.PORT ?? 8080);
createServer(sirv(join(root, "dist"), { dev: true }))
  .on("error", (error) => fail(`${error.message}\nSet PORT to use another port, or open dist/index.html directly.`))
  .listen(port, "127.0.0.1", () => console.log(`Regret Lab is at http://localhost:${port}/`));
