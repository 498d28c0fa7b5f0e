// The Studio's questions and messages.

import { html } from "../page/dom.js";
import { reason } from "../page/link.js";

/** @typedef {import("../page/dom.js").Child} Child */

/**
 * Gives the label of the button that was pressed, or "" after Escape. The first button is the usual one.
 * @param {string} title @param {Child[]} contents @param {string[]} buttons
 * @returns {Promise<string>}
 */
export function ask(title, contents, buttons) {
  const row = buttons.map((value, at) =>
    html("button", { value, class: at === 0 && "primary", formnovalidate: at > 0 }, value),
  );
  const heading = html("h2", {}, title);
  const form = html("form", { method: "dialog" }, heading, ...contents, html("p", { class: "buttons" }, ...row));
  const dialog = html("dialog", { class: "studio", "aria-label": title }, form);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/** Text that has columns or quotes a file keeps its shape. @param {string} text */
export const passage = (text) => html(/^ +\S| {2}/m.test(text) ? "pre" : "p", {}, text);

/** @param {string} title @param {string} text */
export const tell = (title, text) => ask(title, [passage(text)], ["OK"]);

/** @param {string} title @param {string} text @param {string} verb */
export const confirmed = async (title, text, verb) => (await ask(title, [passage(text)], [verb, "Cancel"])) === verb;

let jobs = 0;

/** Shows that something is under way, and says why if it fails. @param {string} title @param {() => unknown} work */
export async function attempt(title, work) {
  document.body.classList.toggle("working", ++jobs > 0);
  try {
    await work();
  } catch (error) {
    void tell(title, reason(error));
  } finally {
    document.body.classList.toggle("working", --jobs > 0);
  }
}
