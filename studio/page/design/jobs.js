// What the Lab and Print panels share: their fields, and the bar that follows a task and can cancel it.

import { fill, html } from "../dom.js";
import { reason } from "../link.js";
import { bytesOf, download } from "./carried.js";

/** @typedef {import("../scene").TaskProgress} TaskProgress */
/** @typedef {{signal: AbortSignal, onProgress: (progress: TaskProgress) => void}} Watch */

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => html("label", { class: "job-field" }, html("span", {}, label), control);

/** Gives a list its choices, as values with their words. What was chosen stays so if it is still there.
 * @param {HTMLSelectElement} select @param {string[][]} choices */
export function offer(select, choices) {
  const present = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) === JSON.stringify(choices)) return select;
  const chosen = select.value;
  fill(select, ...choices.map(([value, words]) => html("option", { value, selected: value === chosen }, words)));
  return select;
}

/** @param {string} id @param {string[][]} choices */
export const list = (id, choices = []) => offer(html("select", { id }), choices);

/** @param {string} path */
export const fileName = (path) => path.slice(path.lastIndexOf("/") + 1);

/** @param {import("../scene").CarriedFile} file @param {string} words @param {string} name */
export function downloadButton(file, words, name = fileName(file.path)) {
  return html("button", { type: "button", click: () => download(name, bytesOf(file)) }, words);
}

/** A task's warnings, which may point into a line of a file. @param {string[]} notes */
export const warningsOf = (notes) => notes.map((note) => html("pre", { class: "caution" }, note.trimEnd()));

/** Runs one job at a time, and shows how far it has got or why it failed. */
export class JobBar {
  /** @type {AbortController | null} */
  #running = null;
  #words = html("span", {});
  #meter = html("progress", { "aria-label": "Progress" });
  #cancel = html("button", { type: "button", click: () => this.#running?.abort() }, "Cancel");
  #bar = html("div", { class: "job-bar", hidden: true }, this.#meter, this.#words, this.#cancel);
  #ending = html("pre", { role: "status" });
  element = html("div", { class: "job" }, this.#bar, this.#ending);

  /** @param {string} doing @param {(watch: Watch) => Promise<void>} job */
  async run(doing, job) {
    if (this.#running) return this.#cancel.focus();
    const running = new AbortController();
    const starter = document.activeElement;
    this.#running = running;
    this.say("");
    this.goOnTo(doing);
    this.#bar.hidden = false;
    this.#bar.scrollIntoView({ block: "nearest" });
    try {
      await job({ signal: running.signal, onProgress: (progress) => this.#advance(progress) });
    } catch (error) {
      if (running.signal.aborted) this.say("Cancelled.");
      else this.say(reason(error), true);
    }
    if (document.activeElement === this.#cancel && starter instanceof HTMLElement) starter.focus();
    this.#bar.hidden = true;
    this.#running = null;
  }

  /** Starts the bar afresh, for the next part of a job. @param {string} doing */
  goOnTo(doing) {
    this.#meter.removeAttribute("value");
    this.#words.textContent = doing;
  }

  /** @param {string} text */
  say(text, isBad = false) {
    this.#ending.textContent = text;
    this.#ending.classList.toggle("bad", isBad);
  }

  /** @param {TaskProgress} progress */
  #advance({ done, total, what }) {
    if (total === 0) return;
    this.#meter.value = done / total;
    this.#words.textContent = `${done} of ${total} ${what}`;
  }
}
