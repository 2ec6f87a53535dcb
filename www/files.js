import { messageOf } from "./engine.js";

/** @import { Session } from "./session.js" */

const LARGEST_FILE = 200e6;

/** The app's own script, which only the app's page has. */
export const appCode = () => document.getElementById("regret-lab-code");

/** @param {Session} session @param {string} ending @param {Blob} blob */
export function download(session, ending, blob) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: session.lab.fileStem() + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Session} session */
export const saveScenario = (session) =>
  session.act((lab) => download(session, ".json", new Blob([lab.file()], { type: "application/json" })));

/** The whole app, opening on this scenario. @param {Session} session */
export function savePage(session) {
  const head = document.querySelectorAll("head > :is([name=viewport], [name=color-scheme], [rel=icon], style)");
  const start = session.lab.pageStart([...head].map((tag) => tag.outerHTML).join("\n"));
  download(session, ".html", new Blob([start, appCode()?.outerHTML ?? ""], { type: "text/html" }));
}

/** Hands on a file's text. Whatever goes wrong is shown with the file's name. @param {Session} session @param {File} file @param {(text: string, name: string) => unknown} take */
export async function readFile(session, file, take) {
  try {
    if (file.size > LARGEST_FILE) throw new Error("it is larger than 200 MB");
    take(await file.text(), file.name);
  } catch (error) {
    session.fail(error);
    session.notice = `${file.name} was not opened: ${messageOf(error)}`;
  }
}

/** @param {Session} session @param {(text: string, name: string) => unknown} take */
export function chooseFile(session, take) {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && readFile(session, input.files[0], take);
  input.click();
}
