// npm runs this before it packs the package, as it does to install it from git, and then `dist/` must be built.
// It also runs it after installing the checkout's own dependencies, which should stay quick.
import { existsSync, realpathSync } from "node:fs";
import { root } from "./shell.js";

const { npm_command: command = "", npm_config_local_prefix: project = "" } = process.env;
const isOwnProject = existsSync(project) && realpathSync(project) === realpathSync(root);
// npm 10 runs this on packing even when it is told to run no scripts.
const isWanted = process.env.npm_config_ignore_scripts !== "true";

if (isWanted && (!isOwnProject || ["pack", "publish"].includes(command))) await import("./build.js");
