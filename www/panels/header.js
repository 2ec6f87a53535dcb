import { html } from "lit-html";
import { gallery } from "./gallery.js";

/** @import { Session } from "../session.js" */

/** @param {Session} session */
export const header = (session) => html`
  <header>
    <h1>Regret Lab</h1>
    ${gallery(session)}
    <p class="subtitle">${session.setup.title || "online convex optimization, drawn live"}</p>
  </header>`;
