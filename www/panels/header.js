import { html } from "lit-html";
import { exportButton } from "./export.js";
import { fileMenu } from "./file-menu.js";
import { gallery } from "./gallery.js";
import { gameMenu } from "./game.js";
import { helpButtons, presentButton } from "./help.js";
import { shareButton } from "./share.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export const header = (session) => html`
  <header>
    <h1>Regret Lab</h1>
    ${gallery(session)}
    <p class="subtitle">${session.setup.title || "online convex optimization, drawn live"}</p>
    ${gameMenu(session)}${presentButton(session)}${fileMenu(session)}${exportButton(session)}${shareButton(session)}
    ${helpButtons(session)}
  </header>`;
