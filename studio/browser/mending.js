// What is shown in the place of a game that will not open: why, and its files, to be put right.

import { html } from "../page/dom.js";
import { reason } from "../page/link.js";
import { leaveFor } from "./address.js";
import { Crash, askProject, tryOpening } from "./alone.js";
import { exportZip } from "./exporting.js";
import { FilesPanel } from "./files/panel.js";
import { answerPlainly } from "./files/plain.js";

/** @typedef {import("./project.js").Project} Project */

/** How long after the last edit the game is tried, so that nobody is taken away in the middle of a word. */
const PAUSE_MS = 1200;
const MENDED = "The game is mended.";
const UNKEPT = `${MENDED} This browser cannot keep it, so export it, and then open the zip.`;

/** Holds the panel of files, as the drawer does for a game that is open. */
class Mending {
  scene = null;
  #pause = 0;
  #status = html("p", { id: "mending-status", role: "status" });

  /** @param {Project} project @param {HTMLElement} why Where it says why the game will not open. */
  constructor(project, why) {
    this.project = project;
    this.why = why;
    const place = html("div", { id: "mending-files" });
    this.element = html("div", {}, place, this.#status);
    this.panel = new FilesPanel(place, this);
    project.addEventListener("edited", () => {
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.#returnIfMended(), PAUSE_MS);
    });
    void this.attempt(this.panel.read());
  }

  /** @param {object} question A `ProjectAsk`, without its opening. */
  async #askWorker(question) {
    const { project } = this;
    const { value, changes } = await askProject({ ...question, opening: project.record.opening }, project.files);
    if (changes.length > 0) await project.change(changes);
    return value;
  }

  /** @param {import("../page/scene").DesignAsk} question @returns {Promise<any>} */
  async ask(question) {
    try {
      return await this.#askWorker({ do: "mend", ask: question });
    } catch (error) {
      if (!(error instanceof Crash) || question.panel !== "files") throw error;
      return answerPlainly(this.project, question, error.message);
    }
  }

  /** Pressing a button has the last typing written, which must be over first. @param {() => Promise<void>} work */
  afterTyping(work) {
    return this.attempt(this.panel.inTurn(work));
  }

  undo() {
    const undone = this.panel.inTurn(() => this.#askWorker({ do: "undo_edit" }));
    return this.attempt(undone.then(() => this.panel.read()));
  }

  /** @param {string} text */
  say(text, isBad = false) {
    this.#status.textContent = text;
    this.#status.classList.toggle("bad", isBad && text !== "");
  }

  /** @template T @param {Promise<T>} work @returns {Promise<T | undefined>} */
  async attempt(work) {
    this.say("");
    try {
      return await work;
    } catch (error) {
      this.say(reason(error), true);
      return undefined;
    }
  }

  async #returnIfMended() {
    const { project, panel } = this;
    const { edits, record } = project;
    try {
      await tryOpening(record.opening, project.files);
    } catch (error) {
      this.why.textContent = reason(error);
      return;
    }
    record.errands = { ...record.errands, message: MENDED, place: panel.place ?? undefined };
    await project.keep();
    if (project.failure) this.why.textContent = UNKEPT;
    else if (edits === project.edits && !panel.isDirty) location.reload();
  }
}

/** @param {Project} project @param {string} text */
export function failureCover(project, text) {
  const { isShared, title } = project.record;
  const why = html("pre", { class: "bad", role: "alert", tabindex: 0 }, text);
  const mending = isShared ? null : new Mending(project, why);
  const retry = () => project.keep().then(() => location.reload());
  const leave = () => project.keep().then(() => leaveFor());
  const contents = html(
    "div",
    { class: "shelves" },
    html("h1", {}, `${title} cannot be opened`),
    why,
    mending?.element ?? null,
    html(
      "p",
      { class: "buttons" },
      html("button", { class: "primary", click: () => mending?.afterTyping(retry) ?? retry() }, "Try again"),
      mending && html("button", { click: () => mending.undo() }, "Undo edit"),
      mending && html("button", { click: () => mending.afterTyping(() => exportZip(project)) }, "Export"),
      mending && html("button", { click: () => mending.afterTyping(leave) }, "Back to the gallery"),
    ),
  );
  return html("div", { id: "failure", class: "cover" }, contents);
}
